"""A program that was written against an earlier release still works."""

import json
import tomllib
from copy import deepcopy

import pytest

from kernelwatch_app.openapi import Api
from kernelwatch_kernels.manifest import schema
from tests.release import RELEASES, interfaces, story
from tests.release.answers import losses, metrics_of
from tests.release.contracts import breaches
from tests.release.plans import plan_of
from tests.support.receivers import HttpReceiver
from tests.support.stand_in import StandIn, submit

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def frozen(release, name):
    return json.loads((release / f"{name}.json").read_bytes())


def test_there_is_a_release_to_honour():
    assert RELEASES


@each_release
def test_its_routes_are_honoured(release):
    promised = interfaces.routes_in(frozen(release, "openapi"))
    assert breaches(promised, interfaces.routes_in(Api().openapi())) == []


@each_release
@pytest.mark.parametrize("name", ["commands", "settings", "python"])
def test_its_commands_settings_and_python_are_honoured(release, name):
    assert breaches(frozen(release, name), getattr(interfaces, name)()) == []


@each_release
def test_its_manifest_makes_the_same_series_and_launches(release):
    today = plan_of(frozen(release, "manifest"))
    assert list(losses(frozen(release, "plan"), today)) == []


def test_its_webhooks_and_metrics_keep_their_shape(server):
    with HttpReceiver() as hook:
        today = {"webhooks": story.live(server, hook), "metrics": metrics_of(server)}
    for release in RELEASES:
        promised = {name: frozen(release, name) for name in today}
        assert list(losses(promised, today, release.name, shape_only=True)) == []


def test_its_workers_are_sent_no_key_that_a_job_leaves_unused(server):
    request = {"operation": "gemv", "commit": {"sha": "9f2c1e7"}}
    submit(server, request)
    worker = StandIn(server, protocol=1).join()
    reply = server.api.post(f"/workers/{worker.id}/claim", json={"lease": "the-lease"})
    assert reply.json()["request"] == request


def test_the_manifest_to_be_frozen_next_uses_every_key():
    manifest = tomllib.loads(story.EVERY_KEY["manifest"])
    kernels, operations = manifest["kernel"], manifest["operations"].values()

    def inside(tables, key):
        return [each for table in tables for each in table.get(key, {}).values()]

    for model, tables in {
        schema.Manifest: [manifest],
        schema.BuildTable: [manifest["build"]],
        schema.PythonTable: [manifest["python"]],
        schema.KernelTable: [*kernels, manifest["defaults"]],
        schema.StepTable: [step for kernel in kernels for step in kernel.get("steps", [])],
        schema.ScratchTable: inside(kernels, "scratch"),
        schema.TensorMapTable: inside(kernels, "tensor_maps"),
        schema.OperationTable: operations,
        schema.ProgramTable: manifest["program"],
        schema.BufferTable: inside(operations, "buffers"),
    }.items():
        assert set().union(*tables) == model.model_fields.keys()


def edited(document, path, value):
    """A copy with `value` at `path`, whose steps have commas between. None deletes."""
    copy = part = deepcopy(document)
    *steps, last = path.split(",")
    for step in steps:
        part = part[step]
    if value is None:
        del part[last]
    else:
        part[last] = value
    return copy


def breaches_after(name, path, value):
    before = frozen(RELEASES[0], name)
    read = interfaces.routes_in if name == "openapi" else dict
    return breaches(read(before), read(edited(before, path, value)))


JOB, REQUEST = "components,schemas,Job", "components,schemas,JobRequest"
SUBMIT, PORT = "kernelwatch submit,takes", "variables,takes,properties,KERNELWATCH_PORT"
TEXT_OR_NULL = {"anyOf": [{"type": "string"}, {"type": "null"}]}


@pytest.mark.parametrize(
    ("name", "path", "value", "breach"),
    [
        ("openapi", "paths,/api/v1/jobs,post", None, "POST /api/v1/jobs is gone"),
        ("openapi", "paths,/api/v1/jobs,post,responses,202", None, "202 application/json is gone"),
        ("openapi", "paths,/api/v1/jobs,post,operationId", "queue", "has lost 'submit_job'"),
        ("openapi", "paths,/api/v1/jobs,get,parameters", [], "query status is gone"),
        ("openapi", f"{JOB},properties,project", None, "project is gone"),
        ("openapi", f"{JOB},properties,project", TEXT_OR_NULL, "is string or null"),
        ("openapi", f"{JOB},properties,id,type", "string", "was integer, and is string"),
        ("openapi", f"{JOB},properties,status,enum", ["queued"], "has lost 'running'"),
        ("openapi", f"{JOB},properties,created_at,format", None, "has another format"),
        ("openapi", f"{JOB},required", [], "id may now be absent"),
        ("openapi", f"{REQUEST},required", ["project"], "project is now required"),
        ("openapi", f"{REQUEST},properties,shapes,maxItems", 2, "shapes is narrower"),
        ("openapi", f"{REQUEST},properties,priority,default", "low", "another default"),
        ("openapi", f"{REQUEST},properties,kernels,items,type", "integer", "kernels[] was"),
        ("commands", "kernelwatch token create", None, "token create is gone"),
        ("commands", f"{SUBMIT},properties,--wait", None, "--wait is gone"),
        ("commands", f"{SUBMIT},properties,--wait,type", "string", "--wait was boolean"),
        ("commands", f"{SUBMIT},required", ["--project"], "--project is now required"),
        ("settings", PORT, None, "KERNELWATCH_PORT is gone"),
        ("settings", f"{PORT},default", 80, "has another default"),
        ("python", "RefusedError,gives,properties,base KernelwatchError", None, "Error is gone"),
    ],
)
def test_a_breach_is_noticed(name, path, value, breach):
    assert any(breach in each for each in breaches_after(name, path, value))


@pytest.mark.parametrize(
    ("name", "path", "value"),
    [
        ("openapi", f"{JOB},properties,cost", {"type": "number"}),
        ("openapi", f"{JOB},properties,placement,enum", ["any", "each", "two"]),
        ("openapi", f"{REQUEST},properties,repeats", {"type": "integer"}),
        ("openapi", f"{REQUEST},properties,shapes,maxItems", 10**6),
        ("commands", f"{SUBMIT},properties,--quiet", {"type": "boolean"}),
    ],
)
def test_an_addition_is_no_breach(name, path, value):
    assert breaches_after(name, path, value) == []


def test_a_changed_signature_is_noticed():
    def promised(self, job_id: int, timeout_s: float = 1) -> str: ...
    def widened(self, job_id: int | str, timeout_s: float = 1, *, quiet: bool = False) -> str: ...
    def changed(self, quiet: bool, job_id: str, *, timeout_s: float = 2) -> str | None: ...

    def breaches_of(later):
        return breaches(*({"wait": interfaces.signature_of(each)} for each in (promised, later)))

    assert breaches_of(widened) == []
    assert breaches_of(changed) == [
        "wait gives.return was str, and is str or NoneType",
        "wait takes.job_id in place 1 is gone",
        "wait takes.job_id was int, and is str",
        "wait takes.quiet is now required",
        "wait takes.timeout_s has another default",
        "wait takes.timeout_s in place 2 is gone",
    ]


def test_a_changed_webhook_or_plan_is_noticed():
    bodies, opened = frozen(RELEASES[0], "webhooks"), "regression.opened"
    for path, value in ((opened, None), (f"{opened},url", None), (f"{opened},regression,id", "1")):
        assert list(losses(bodies, edited(bodies, path, value), shape_only=True))
    request = frozen(RELEASES[0], "manifest")
    request["manifest"] = request["manifest"].replace("alpha = 1.5", "alpha = 2.5")
    assert list(losses(frozen(RELEASES[0], "plan"), plan_of(request)))
