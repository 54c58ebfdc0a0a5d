"""Results, gathered into runs and placed on testbeds and commits."""

from collections import defaultdict
from collections.abc import Iterable
from operator import attrgetter

from kernelwatch.formats.measurements import Origin
from kernelwatch.wire.imports import ImportOptions
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import DEFAULT_PROJECT, Commit, Run

UNNAMED_TESTBED = "(no testbed)"

_Gpu = tuple[str | None, str | None]


def _gpu(origin: Origin) -> _Gpu:
    return origin.testbed or origin.gpu, origin.gpu_index


def _testbeds(gpus: list[_Gpu], given: str | None) -> dict[_Gpu, str]:
    """A name for each gpu. Those of one file never share a testbed, as their times differ."""
    names: dict[_Gpu, str] = {}
    taken: set[str] = set()
    several_models = len({model for model, _ in gpus}) > 1
    for model, index in sorted(gpus, key=lambda gpu: (len(gpu[1] or ""), gpu[1] or "")):
        name = given or model or UNNAMED_TESTBED
        if given and model and several_models:
            name = f"{given} {model}"
        names[model, index] = f"{name} #{index}" if name in taken else name
        taken.add(name)
    return names


def _commit(origin: Origin, options: ImportOptions) -> Commit | None:
    sha = origin.sha or options.commit
    if not sha:
        return None
    return Commit(
        sha=sha,
        branch=options.branch or origin.branch,
        time=origin.committed_at,
        subject=origin.subject,
        dirty=origin.dirty,
    )


def group_into_runs(
    results: Iterable[tuple[Origin, Result]], method: str, options: ImportOptions
) -> list[Run]:
    by_origin: dict[Origin, list[Result]] = defaultdict(list)
    for origin, result in results:
        by_origin[origin].append(result)
    testbeds = _testbeds(list(dict.fromkeys(map(_gpu, by_origin))), options.testbed)
    is_history = len({(origin.sha, origin.started_at) for origin in by_origin}) > 1
    origins = list(by_origin)
    if all(o.started_at and o.entry is None and o.committed_at is None for o in origins):
        origins.sort(key=attrgetter("started_at"))  # A sheet may list the newest first.
    return [
        Run(
            testbed=testbeds[_gpu(origin)],
            project=options.project or origin.project or DEFAULT_PROJECT,
            method=origin.method or method,
            started_at=origin.started_at or options.date,
            commit=_commit(origin, options),
            environment={**origin.environment, **({"gpu": origin.gpu} if origin.gpu else {})},
            backfill=is_history or origin.entry is not None,
            results=by_origin[origin],
        )
        for origin in origins
    ]
