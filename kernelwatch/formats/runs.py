"""Results, gathered into runs and placed on testbeds and commits."""

import re
from collections.abc import Iterator
from operator import attrgetter

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.measurements import GpuKey, Origin
from kernelwatch.formats.pooling import Pool
from kernelwatch.formats.text import quoted
from kernelwatch.wire.imports import ImportOptions
from kernelwatch.wire.runs import DEFAULT_PROJECT, Commit, Run

UNNAMED_TESTBED = "(no testbed)"

_NUMBER_FROM_A_HASH = re.compile(r"\d([.,]\d+)?[eE]\+\d+")
_MOVING_NAME = re.compile(r"(?i:(\w+_)?head)|@|main|master|(refs|origin)/.*|.*([~^]\d*|@\{.*)")


def _testbeds(gpus: list[GpuKey], given: str | None) -> dict[GpuKey, str]:
    """A name for each gpu. Those of one file never share a testbed, as their times differ."""
    names: dict[GpuKey, str] = {}
    taken: set[str] = set()
    several_models = len({model for model, _ in gpus}) > 1
    for model, index in sorted(gpus, key=lambda gpu: (len(gpu[1] or ""), gpu[1] or "")):
        name = given or model or UNNAMED_TESTBED
        if given and model and several_models:
            name = f"{given} {model}"
        names[model, index] = f"{name} #{index}" if name in taken else name
        taken.add(name)
    return names


def checked_sha(sha: str, where: str) -> str:
    if _NUMBER_FROM_A_HASH.fullmatch(sha):
        reason = "is a number that a spreadsheet made of a hash: type the hash in again, as text"
    elif _MOVING_NAME.fullmatch(sha):
        reason = "names another commit from day to day: give its hash, from `git rev-parse`"
    else:
        return sha
    raise InvalidInputError(where, f"the commit {quoted(sha)} {reason}")


def _commit(origin: Origin, options: ImportOptions) -> Commit | None:
    sha = origin.sha or options.commit
    if not sha:
        return None
    return Commit(
        sha=checked_sha(sha, ""),
        branch=options.branch or origin.branch,
        time=origin.committed_at,
        subject=origin.subject,
        dirty=origin.dirty,
    )


def runs_of(pool: Pool, method: str, options: ImportOptions) -> Iterator[Run]:
    origins = pool.log.origins
    testbeds = _testbeds(list(dict.fromkeys(o.gpu_key for o in origins)), options.testbed)
    is_history = any(
        (o.sha, o.started_at) != (origins[0].sha, origins[0].started_at) for o in origins
    )
    if all(o.started_at and o.entry is None and o.committed_at is None for o in origins):
        origins.sort(key=attrgetter("started_at"))  # A sheet may list the newest first.
    for origin, results in pool.results(origins):
        yield Run(
            testbed=testbeds[origin.gpu_key],
            project=options.project or origin.project or DEFAULT_PROJECT,
            method=origin.method or method,
            started_at=origin.started_at or options.date,
            commit=_commit(origin, options),
            environment={
                **(origin.environment or {}),
                **({"gpu": origin.gpu} if origin.gpu else {}),
            },
            backfill=is_history or origin.entry is not None,
            results=results,
        )
        results.clear()
