"""The routes, commands, settings and Python of this version, as contracts."""

import inspect
import re
from pathlib import Path
from types import UnionType
from typing import Union, get_args, get_origin, get_type_hints

import typer.main
from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_jsonable_python

import kernelwatch
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_cli.main import app
from tests.release import HERE

_BUILT_BY_USERS = ("Commit", "JobRequest", "Result", "Run")
_PROSE = ("title", "description")


def routes_in(spec):
    contracts = {}
    for path, operations in _inlined(spec["paths"], spec).items():
        for method, operation in operations.items():
            inputs = {
                f"{each['in']} {each['name']}": (each["schema"], each.get("required"))
                for each in operation.get("parameters", [])
            }
            if body := operation.get("requestBody"):
                inputs |= {
                    kind: (content["schema"], body.get("required"))
                    for kind, content in body["content"].items()
                }
            outputs = {
                f"{status} {kind}".strip(): content["schema"]
                for status, reply in operation["responses"].items()
                for kind, content in reply.get("content", {"": {"schema": {}}}).items()
            }
            # Generated clients name their methods after it.
            outputs["operationId"] = {"type": "string", "const": operation["operationId"]}
            contracts[f"{method.upper()} {path}"] = _contract(inputs, outputs)
    return contracts


def commands(command=None, name="kernelwatch"):
    command = command or typer.main.get_command(app)
    hints = get_type_hints(command.callback) if command.callback else {}
    inputs = {}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    for each in command.params:
        kind = Path if hints[each.name] is typer.FileBinaryRead else hints[each.name]
        schema = _schema_of(kind) | {"default": to_jsonable_python(each.default)}
        if each in arguments:
            inputs[f"argument {arguments.index(each) + 1}"] = schema, each.required
        elif not each.hidden:
            inputs |= dict.fromkeys([*each.opts, *each.secondary_opts], (schema, each.required))
    contracts = {name: _contract(inputs)}
    for word, subcommand in getattr(command, "commands", {}).items():
        contracts |= commands(subcommand, f"{name} {word}")
    return contracts


def settings():
    """Another test holds the manual's rows to the variables that the source reads."""
    manual = (HERE.parents[1] / "docs" / "settings.md").read_text()
    variables = dict.fromkeys(re.findall(r"^\| `(KERNELWATCH_\w+)` \|", manual, re.M), ({}, False))
    schema = _schema_of(Settings)
    for name, setting in schema["properties"].items():
        variables[f"KERNELWATCH_{name.upper()}"] = setting, name in schema.get("required", ())
    return {"variables": _contract(variables)}


def python():
    contracts = {}
    for name in kernelwatch.__all__:
        exported = getattr(kernelwatch, name)
        if issubclass(exported, BaseModel):
            # The routes' contracts have the fields' types.
            fields = {key: ({}, each.is_required()) for key, each in exported.model_fields.items()}
            sides = ("takes", "gives") if name in _BUILT_BY_USERS else ("gives",)
            contracts[name] = dict.fromkeys(sides, _contract(fields)["takes"])
            members = {k: v for k, v in vars(exported).items() if isinstance(v, property)}
        else:
            bases = [each.__name__ for each in exported.__mro__]
            contracts[name] = _contract({}, {f"base {each}": {} for each in bases})
            members = {k: v for k, v in vars(exported).items() if inspect.isfunction(v)}
        for word, member in members.items():
            if word.startswith("__") or not word.startswith("_"):
                contracts[f"{name}.{word}"] = signature_of(getattr(member, "fget", member))
    return contracts


def signature_of(function):
    """A parameter that can be given by its place has a second entry, which pins that place."""
    signature, inputs = inspect.signature(function), {}
    for place, each in enumerate(list(signature.parameters.values())[1:], start=1):
        schema = _python_type(each.annotation)
        if each.default is not each.empty:
            schema["default"] = each.default
        stars = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind)
        inputs[stars or each.name] = schema, not stars and each.default is each.empty
        if each.kind is each.POSITIONAL_OR_KEYWORD:
            inputs[f"{each.name} in place {place}"] = {}, False
    return _contract(inputs, {"return": _python_type(signature.return_annotation)})


def _contract(inputs, outputs=None):
    """`inputs` has a schema, and whether it is required, by name."""
    takes = {
        "type": "object",
        "properties": {name: schema for name, (schema, _) in inputs.items()},
        "required": [name for name, (_, is_required) in inputs.items() if is_required],
    }
    gives = {"gives": {"type": "object", "properties": outputs}} if outputs else {}
    return {"takes": takes} | gives


def _python_type(annotation):
    """Without the modules' names, which are not public."""
    is_union = get_origin(annotation) in (Union, UnionType)
    members = get_args(annotation) if is_union else [annotation]
    names = [re.sub(r"(\w+\.)+", "", inspect.formatannotation(each)) for each in members]
    return {"anyOf": [{"type": name} for name in names]}


def _schema_of(kind):
    schema = TypeAdapter(kind).json_schema()
    return _inlined({key: part for key, part in schema.items() if key != "$defs"}, schema)


def _inlined(part, root):
    """With each `$ref` replaced by what it names, and without the prose."""
    if isinstance(part, list):
        return [_inlined(each, root) for each in part]
    if not isinstance(part, dict):
        return part
    target = {}
    if "$ref" in part:
        target = root
        for step in part["$ref"].split("/")[1:]:
            target = target[step]
    return {
        key: _inlined(each, root)
        for key, each in (target | part).items()
        if key != "$ref" and not (key in _PROSE and isinstance(each, str))
    }
