"""Keep, beside a share of the limit, why it cannot be taken as it reads."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

_RESULTS = sa.table("results", *map(sa.column, ("id", "series_id", "share", "share_caveat")))
_SERIES = sa.table("series", sa.column("id"), sa.column("builtin", sa.Boolean()))
_EVIDENCE = sa.table("evidence", sa.column("result_id"), sa.column("content", sa.JSON()))
_BATCH = 1000


def upgrade() -> None:
    for table in ("results", "trends"):
        op.add_column(table, sa.Column("share_caveat", sa.String(), nullable=True))
    connection, result = op.get_bind(), _RESULTS.c
    with_share = (
        sa.select(result.id, result.share, _SERIES.c.builtin, _EVIDENCE.c.content)
        .join_from(_RESULTS, _SERIES, _SERIES.c.id == result.series_id)
        .join(_EVIDENCE, _EVIDENCE.c.result_id == result.id)
        .where(result.share.is_not(None))
        .order_by(result.id)
        .limit(_BATCH)
    )
    last_id = 0
    while rows := connection.execute(with_share.where(result.id > last_id)).all():
        last_id = rows[-1].id
        caveats = {row.id: _caveat(row.share, row.builtin, row.content) for row in rows}
        for caveat in filter(None, set(caveats.values())):
            ids = [each for each, its in caveats.items() if its == caveat]
            connection.execute(
                _RESULTS.update().where(result.id.in_(ids)).values(share_caveat=caveat)
            )
    op.execute(
        "UPDATE trends SET share_caveat ="
        " (SELECT share_caveat FROM results WHERE results.id = trends.result_id)"
    )


def _caveat(share: float, builtin: bool, evidence: dict[str, Any]) -> str | None:
    """`share_caveat` as it is at this revision, which must not change when that does."""
    counts, timing = evidence.get("counts"), evidence.get("timing")
    if any(finding["kind"] == "wrong_counts" for finding in evidence.get("findings", ())):
        return "implausible"
    bound, reached = evidence.get("rates", {}).get("bound"), share
    if bound == "memory" and counts and counts.get("bytes"):
        reached *= 1 - min(counts.get("written_bytes") or 0, 128 * 2**20) / counts["bytes"]
    on_cpu = timing is not None and not timing.get("floor_s")
    if not builtin and reached > ((2 if bound == "compute" else 8) if on_cpu else 1.2):
        return "implausible"
    is_uncounted = counts is not None and counts.get("flops") is None
    return "lower_bound" if is_uncounted and share < 1 else None
