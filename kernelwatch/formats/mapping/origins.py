"""Where and when each row of a table was measured."""

from datetime import datetime

from kernelwatch.formats.columns import Column
from kernelwatch.formats.dates import infer_date_order, read_date
from kernelwatch.formats.mapping.verdicts import truth_of
from kernelwatch.formats.measurements import Origin
from kernelwatch.formats.numbers import is_absent
from kernelwatch.formats.runs import checked_sha
from kernelwatch.formats.tables import Row, Table
from kernelwatch.formula_guard import unguard
from kernelwatch.wire.mappings import ColumnRole

_ROLES: tuple[ColumnRole, ...] = (
    *("testbed", "gpu", "gpu_index", "project", "method", "date"),
    *("commit", "commit_time", "branch", "subject", "dirty"),
)
_MAIN_BRANCHES = ("main", "master")


class Origins:
    def __init__(self, table: Table, roles: dict[ColumnRole, Column]) -> None:
        self._columns = {role: roles[role] for role in _ROLES if role in roles}
        self._table = table
        self._last: tuple[list[str], Origin] = [], Origin()
        dated = [roles[role] for role in ("date", "commit_time") if role in roles]
        dates = (row.text(column) for column in dated for row in table.scan())
        self._order = table.source.options.date_order or infer_date_order(dates)
        self._has_many_branches = (
            "branch" in roles and len({row.text(roles["branch"]) for row in table.scan()}) > 1
        )

    def _date(self, row: Row, text: str | None) -> datetime | None:
        return None if not text or is_absent(text) else read_date(text, row.where, self._order)

    def of(self, row: Row) -> Origin:
        cells = [row.text(column) for column in self._columns.values()]
        if cells != self._last[0]:
            texts = (unguard(cell).strip() or None for cell in cells)
            self._last = cells, self._origin(row, dict(zip(self._columns, texts, strict=True)))
        return self._last[1]

    def _origin(self, row: Row, said: dict[ColumnRole, str | None]) -> Origin:
        sha = said.get("commit")
        known = sha and not is_absent(sha) and sha.lower() != "unknown"
        return Origin(
            gpu=said.get("gpu"),
            gpu_index=said.get("gpu_index"),
            testbed=said.get("testbed"),
            project=said.get("project"),
            method=said.get("method"),
            started_at=self._date(row, said.get("date")),
            sha=checked_sha(sha, row.where) if sha and known else None,
            branch=said.get("branch"),
            committed_at=self._date(row, said.get("commit_time")),
            subject=said.get("subject"),
            dirty=truth_of(said.get("dirty") or "") is True,
        )

    def branch_param(self, origin: Origin) -> dict[str, str]:
        """Only a commit has a branch. Without one, a param keeps the branches of a file apart."""
        if origin.sha or self._table.source.options.commit:
            return {}
        if origin.branch is None or origin.branch in _MAIN_BRANCHES:
            return {}
        if self._has_many_branches:
            return {"branch": origin.branch}
        self._table.source.notes.warn(
            "the file names a branch and no commit, so its results join the main history: "
            "give --commit"
        )
        return {}
