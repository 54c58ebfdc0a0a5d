"""A job's request is kept with its texts by hash, so that any job can be run again."""

from collections.abc import Callable
from typing import Any

from sqlmodel import Session

from kernelwatch.wire.requests import JobRequest, Variant
from kernelwatch_app.foundation.errors import NotFoundError
from kernelwatch_app.jobs.tables import JobRow
from kernelwatch_app.projects import ensure_project
from kernelwatch_app.results import RunRow, read_sources, store_sources


def store_request(session: Session, request: JobRequest) -> dict[str, Any]:
    """The value for `JobRow.request`."""
    whole = request.model_dump(mode="json")
    texts = _texts(whole)
    hashes = store_sources(session, ensure_project(session, request.project).id, texts)
    return _with_texts(whole, dict(zip(texts, hashes, strict=True)).__getitem__)


def request_of(session: Session, job_id: int) -> JobRequest:
    """As it was submitted, sources included."""
    job = session.get(JobRow, job_id)
    if job is None:
        raise NotFoundError("job", job_id)
    texts = read_sources(session, _texts(job.request))
    return JobRequest.model_validate(_with_texts(job.request, texts.__getitem__))


def variant_of_run(session: Session, run_id: int) -> Variant | None:
    """The code that a run measured. None for a run that was posted or imported."""
    run = session.get(RunRow, run_id)
    if run is None or run.job_id is None:
        return None
    found = request_of(session, run.job_id)
    return Variant(**{name: getattr(found, name) for name in Variant.model_fields})


def _texts(variant: dict[str, Any]) -> list[str]:
    manifest = [] if variant["manifest"] is None else [variant["manifest"]]
    of_base = _texts(variant["against"]) if variant.get("against") else []
    of_tree = [file["content"] for file in variant.get("tree", {}).values()]
    return list(dict.fromkeys([*manifest, *variant["sources"].values(), *of_tree, *of_base]))


def _with_texts(variant: dict[str, Any], swap: Callable[[str], str]) -> dict[str, Any]:
    swapped = variant | {"sources": {path: swap(text) for path, text in variant["sources"].items()}}
    swapped["tree"] = {
        path: file | {"content": swap(file["content"])}
        for path, file in variant.get("tree", {}).items()
    }
    if variant["manifest"] is not None:
        swapped["manifest"] = swap(variant["manifest"])
    if variant.get("against"):
        swapped["against"] = _with_texts(variant["against"], swap)
    return swapped
