"""Drafts a manifest's tables from the functions of a Python file."""

import ast
import posixpath
import re
import warnings
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from kernelwatch.errors import InvalidInputError
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.manifest.python.imports import imported_modules
from kernelwatch_kernels.manifest.python.packages import top_names
from kernelwatch_kernels.manifest.writing import toml_value

_REFERENCE = re.compile(r"(^|_)(ref|reference|eager|naive|torch|pytorch|numpy|baseline)(_|$)")
_NOT_A_KERNEL = re.compile(r"_|(test|bench|benchmark|main|plot|check|get|is)(_|$)")
_SETUP = re.compile(r"(^|_)(setup|prepack|pack|prepare)(_|$)")
_SIZE = re.compile(r"[mnkMNK]|rows|cols|(n|num)_\w+|\w*(size|dim|len)")
_SWITCH = re.compile(r"causal|(is|use|has|with)_\w+")
_OUTPUT = re.compile(r"out|output|dst|result")
_OFFERED = ("device", "dtype", "seed", "forward", "backward")


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    takes: dict[str, str]
    """The parameters that have no default, with their annotations."""
    gives: frozenset[str]
    """The keys of the dict that it returns, if that is written out."""
    needs_gradients: bool


def functions_in(path: str, text: str) -> list[Function]:
    """Those that can be called from Python, which a `@triton.jit` kernel cannot."""
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(text).body
    except (SyntaxError, ValueError, MemoryError, RecursionError) as error:
        raise InvalidInputError(path, f"cannot be read as Python: {error}") from None
    found = []
    for node in (node for node in body if isinstance(node, ast.FunctionDef)):
        if any(re.search(r"\bjit\b", ast.unparse(each)) for each in node.decorator_list):
            continue
        positional = [*node.args.posonlyargs, *node.args.args]
        required = positional[: len(positional) - len(node.args.defaults)]
        takes = {
            each.arg: ast.unparse(each.annotation) if each.annotation else "" for each in required
        }
        gradients = "requires_grad" in ast.unparse(node)
        found.append(Function(node.name, takes, frozenset(_returned_keys(node)), gradients))
    return found


def candidates(functions: Sequence[Function]) -> list[Function]:
    """The functions that may be kernels. A reference counts if nothing else does."""
    plain = [f for f in functions if f.takes and not f.gives and not _NOT_A_KERNEL.match(f.name)]
    return [f for f in plain if not _REFERENCE.search(f.name)] or plain


def draft_problem(path: str) -> str:
    name = posixpath.basename(path).removesuffix(".py")
    return f'[operations.{toml_value(name)}]\nproblem = "{path}"\n# kernels.mine = "solution.py"\n'


def draft(path: str, text: str, kernels: Sequence[Function], taken: Collection[str]) -> str:
    functions = functions_in(path, text)
    uses_torch = bool(top_names(imported_modules(text)) & {"torch", "triton"})
    makers = [f for f in functions if f.gives and not _SETUP.search(f.name) and uses_torch]
    setups = [f for f in functions if f.gives and _SETUP.search(f.name)]
    references = [f for f in functions if _REFERENCE.search(f.name) and not f.gives]
    groups: dict[Function, list[Function]] = {}
    for kernel in kernels:
        prepared = {key for setup in setups for key in setup.gives}
        fitting = [m for m in makers if kernel.takes.keys() <= {*m.gives, *m.takes, *prepared}]
        groups.setdefault(_nearest(kernel, fitting) or kernel, []).append(kernel)
    tables, names = [], {*taken, *OPERATIONS}
    for source, members in groups.items():
        name = re.sub(r"^(make|get)_?|_?inputs?$", "", source.name) or _named_for(path)
        while name in names:
            name += "_2"
        names.add(name)
        offered = {*source.takes, *source.gives}
        fitting = [f for f in references if f not in members and f.takes.keys() <= offered]
        reference = _nearest(members[0], fitting)
        lines = [f"[operations.{name}]"]
        lines += _with_inputs(path, source) if source.gives else _with_buffers(source, uses_torch)
        entry = f'reference = "{path}:{reference.name if reference else "NAME"}"'
        lines.append(f"{entry}  # check" if reference else f"# {entry}  # unchecked without one")
        lines += ['baseline = "reference"'] * bool(reference and source.gives)
        for kernel in members:
            keys = [f'entry = "{path}:{kernel.name}"']
            keys += [f"args = {toml_value(list(kernel.takes))}"] * (not source.gives)
            needed = [each for each in setups if each.gives & kernel.takes.keys() - offered]
            setup = _setup_for(kernel, offered, needed)
            keys += [f'setup = "{path}:{setup.name}"'] if setup else []
            value = f"{{ {', '.join(keys)} }}" if keys[1:] else f'"{path}:{kernel.name}"'
            lines.append(f"kernels.{kernel.name} = {value}" + "  # check" * (len(needed) > 1))
        tables.append("\n".join(lines) + "\n")
    return "\n".join(tables)


def _named_for(path: str) -> str:
    return re.sub(r"\W", "_", posixpath.basename(path).removesuffix(".py"), flags=re.ASCII)


def _setup_for(kernel: Function, offered: set[str], setups: Sequence[Function]) -> Function | None:
    """The one that gives most of what the kernel lacks, and least besides."""
    lacking = kernel.takes.keys() - offered
    misfits = {each: (len(lacking - each.gives), len(each.gives - lacking)) for each in setups}
    return _nearest(kernel, [each for each in setups if misfits[each] == min(misfits.values())])


def _with_inputs(path: str, maker: Function) -> Iterator[str]:
    yield f'inputs = "{path}:{maker.name}"'
    params = [f"{n} = {_guess(n, kind)}" for n, kind in maker.takes.items() if n not in _OFFERED]
    if params:
        yield f"shapes = [{{ {', '.join(params)} }}]  # check"
    if "dtype" in maker.takes:
        yield 'dtype = "bf16"  # check'
    if maker.needs_gradients:
        yield 'passes = ["forward", "backward"]'


def _with_buffers(kernel: Function, uses_torch: bool) -> Iterator[str]:
    takes = kernel.takes
    numbers = [
        n for n, kind in takes.items() if kind in ("int", "float", "bool") or _SIZE.fullmatch(n)
    ]
    buffers = [name for name in takes if name not in numbers]
    for name in buffers if any(map(_OUTPUT.fullmatch, buffers)) else [*buffers, "out"]:
        role = ', role = "out"' if _OUTPUT.fullmatch(name) else ""
        yield f'buffers.{name} = {{ shape = ["rows", "cols"]{role} }}  # check'
    params = dict.fromkeys(["rows", "cols", *numbers])
    values = ", ".join(f"{name} = {_guess(name, takes.get(name, ''))}" for name in params)
    yield f"shapes = [{{ {values} }}]  # check"
    if uses_torch:
        yield 'arrays = "torch"'


def _guess(name: str, annotation: str) -> str:
    if annotation == "bool" or _SWITCH.fullmatch(name):
        return "true"
    if annotation == "float" or name.startswith("eps"):
        return "1e-5"
    return "8" if re.search(r"batch|heads", name) else "64" if "head" in name else "1024"


def _nearest(function: Function, others: Sequence[Function]) -> Function | None:
    words = set(function.name.split("_"))
    return max(others, key=lambda other: len(words & set(other.name.split("_"))), default=None)


def _returned_keys(function: ast.FunctionDef) -> Iterator[str]:
    for node in ast.walk(function):
        match node:
            case ast.Return(value=ast.Dict(keys=keys)):
                yield from (str(key.value) for key in keys if isinstance(key, ast.Constant))
            case ast.Return(value=ast.Call(func=ast.Name(id="dict"), keywords=keywords)):
                yield from (each.arg for each in keywords if each.arg)
