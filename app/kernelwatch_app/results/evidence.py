"""What lies beside a result's narrow row: its evidence, and its samples."""

from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter
from typing import Any

import numpy as np
from sqlmodel import Session, col, select

from kernelwatch.wire.results import Result
from kernelwatch_app.foundation.columns import now
from kernelwatch_app.foundation.statements import among, insert_rows
from kernelwatch_app.results.tables import EvidenceRow, ResultRow, SamplesRow

_SAMPLE_TYPE = "<f8"
_ON_SERIES = {"operation", "kernel", "params", "builtin", "unit", "metric", "direction"}
_ON_ROW = {"status", "value", "variant", "vs_baseline"}
_EVIDENCE = Result.model_fields.keys() - _ON_SERIES - _ON_ROW - {"samples"}
_evidence_of = attrgetter(*_EVIDENCE)


def store_evidence(session: Session, run_id: int, results: Sequence[Result]) -> None:
    """`results` are those of the run, in the order in which they were inserted."""
    contents = [_content_of(result) for result in results]
    if not any(contents) and not any(result.samples for result in results):
        return
    of_run = select(ResultRow.id).where(ResultRow.run_id == run_id).order_by(col(ResultRow.id))
    evidence, samples, stored_at = [], [], now()
    for result_id, result, content in zip(session.exec(of_run), results, contents, strict=True):
        if content:
            evidence.append({"result_id": result_id, "content": content})
        if result.samples:
            packed = np.asarray(result.samples, _SAMPLE_TYPE).tobytes()
            samples.append({"result_id": result_id, "packed": packed, "stored_at": stored_at})
    insert_rows(session, EvidenceRow, evidence)
    insert_rows(session, SamplesRow, samples)


def read_evidence(session: Session, result_ids: Collection[int]) -> dict[int, Mapping[str, Any]]:
    if not result_ids:
        return {}
    found = select(EvidenceRow.result_id, EvidenceRow.content)
    return dict(session.exec(found.where(among(session, EvidenceRow.result_id, result_ids))).all())


def read_samples(session: Session, result_ids: Collection[int]) -> dict[int, list[float]]:
    if not result_ids:
        return {}
    found = select(SamplesRow.result_id, SamplesRow.packed)
    return {
        result_id: np.frombuffer(packed, _SAMPLE_TYPE).tolist()
        for result_id, packed in session.exec(
            found.where(among(session, SamplesRow.result_id, result_ids))
        )
    }


def _content_of(result: Result) -> dict[str, Any]:
    if not any(_evidence_of(result)):
        return {}
    return result.model_dump(mode="json", include=_EVIDENCE, exclude_defaults=True)
