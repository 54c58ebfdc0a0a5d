"""The CUTLASS profiler's CSV. `Runtime` is a mean in milliseconds, though it does not say so."""

import re
import unicodedata

from kernelwatch.formats.columns import NOTES
from kernelwatch.formats.measurements import STRAY_LINE, Items, LeftOutItem, Measurement
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, Table, find_tables
from kernelwatch.wire.results import Status

_NOT_ARGUMENTS = re.compile(
    r"|problem|provider|operation(kind)?|disposition|status|bytes|flops(/byte)?|runtime\d*|gb/s"
    r"|gflops"
)
# These describe the kernel, which its name does already.
_OF_THE_KERNEL = re.compile(r"opclass|stages|(cta|warps|inst)[mnk]|m(in|ax)cc")
_STATUS: dict[str, Status] = {"passed": "ok", "incorrect": "incorrect", "failed": "error"}


def _keyword(row: Row, key: str) -> str:
    return unicodedata.normalize("NFKC", row.get(key)).lower().rstrip(".")


def _table_items(table: Table) -> Items:
    columns = [column for column in table.columns if column.key not in NOTES]
    arguments = [column for column in columns if not _NOT_ARGUMENTS.fullmatch(column.key)]
    problem, runtime = table.find("problem"), table.need("runtime")
    # Tags stand before `Problem`, which otherwise leads the header.
    tagged = problem.index if problem and problem.index < table.need("provider").index else 0
    details = [c for c in arguments if c.index < tagged or _OF_THE_KERNEL.fullmatch(c.key)]
    params = [column for column in arguments if column not in details]
    for row in table.rows():
        if table.is_stray(row):
            yield LeftOutItem(row.where, STRAY_LINE)
            continue
        name, provider = row.get("operation"), _keyword(row, "provider")
        value, unit = row.quantity(runtime)
        disposition, outcome = _keyword(row, "disposition"), _keyword(row, "status")
        status = _STATUS.get(disposition, "unchecked")
        if disposition in ("not_supported", "invalid_problem", "not_run") and not value:
            status = "skipped"
        elif outcome not in ("success", "") and not value:
            status = "error"
        yield Measurement(
            row.where,
            name,
            value,
            unit or "ms",
            kernel=name if provider == "cutlass" else f"{provider} {name}",
            # Not plain `gemm`, whose defaults would be filled in.
            operation=f"cutlass_{_keyword(row, 'operationkind')}",
            params={c.param_name: row.param(c) for c in params if row.text(c)},
            details={c.param_name: row.param(c) for c in details if row.text(c)},
            status=status,
            message=f"disposition {disposition}, status {outcome}",
        )


def read(source: Source) -> Items:
    is_header = {"provider", "operation", "disposition"}.issubset
    for table in find_tables(source, "disposition", is_header):
        yield from _table_items(table)
