"""The CUTLASS profiler's CSV. `Runtime` is a mean in milliseconds, though it does not say so."""

import re
import unicodedata
from dataclasses import replace

from kernelwatch.formats.columns import NOTES, Column
from kernelwatch.formats.mapping.table_reader import Outcome, TableReader
from kernelwatch.formats.mapping.uses import DETAIL, FACT, PARAM, Use, Uses
from kernelwatch.formats.measurements import Items, Measurement
from kernelwatch.formats.source import Source
from kernelwatch.formats.tables import Row, find_tables
from kernelwatch.wire.results import Status

_NOT_ARGUMENTS = re.compile(r"problem|provider|status|bytes|flops(/byte)?|runtime\d+|gb/s|gflops")
# These describe the kernel, which its name does already.
_OF_THE_KERNEL = re.compile(r"opclass|stages|(cta|warps|inst)[mnk]|m(in|ax)cc")
_STATUS: dict[str, Status] = {"passed": "ok", "incorrect": "incorrect", "failed": "error"}
_ROLES = {
    "operation": Use("kernel"),
    "operationkind": Use("operation"),
    "disposition": Use("status"),
}


def _keyword(row: Row, key: str) -> str:
    return unicodedata.normalize("NFKC", row.get(key)).lower().rstrip(".")


class _Reader(TableReader):
    format_id = "cutlass"

    def work_out_uses(self) -> Uses:
        table, uses = self.table, Uses()
        problem, runtime = table.find("problem"), table.need("runtime")
        # Tags stand before `Problem`, which otherwise leads the header.
        tagged = problem.index if problem and problem.index < table.need("provider").index else 0
        for column in filter(lambda column: column.label, table.columns):
            if column.key in NOTES or _NOT_ARGUMENTS.fullmatch(column.key):
                uses[column] = FACT
            elif column.index < tagged or _OF_THE_KERNEL.fullmatch(column.key):
                uses[column] = DETAIL
            else:
                uses[column] = _ROLES.get(column.key, PARAM)
        return uses | {runtime: Use("value", runtime.unit or "ms")}

    def outcome(self, row: Row, column: Column) -> Outcome:
        disposition, outcome = _keyword(row, "disposition"), _keyword(row, "status")
        status, ran = _STATUS.get(disposition, "unchecked"), row.quantity(column)[0]
        if disposition in ("not_supported", "invalid_problem", "not_run") and not ran:
            status = "skipped"
        elif outcome not in ("success", "") and not ran:
            status = "error"
        return status, f"disposition {disposition}, status {outcome}"

    def finish(self, row: Row, column: Column, item: Measurement) -> Measurement:
        provider = _keyword(row, "provider")
        return replace(
            item,
            kernel=item.name if provider == "cutlass" else f"{provider} {item.name}",
            # Not plain `gemm`, whose defaults would be filled in.
            operation=f"cutlass_{_keyword(row, 'operationkind')}",
        )


def read(source: Source) -> Items:
    is_header = {"provider", "operation", "disposition"}.issubset
    for table in find_tables(source, "disposition", is_header):
        yield from _Reader(table).items()
