"""Copying an operand first, when a kernel cannot read its layout or its alignment."""

from typing import NamedTuple

from kernelwatch.dtypes import DTYPES
from kernelwatch_kernels.gemm.plans.product import Operand
from kernelwatch_kernels.gemm.plans.steps import cdiv, integers
from kernelwatch_kernels.manifest.schema import ScratchTable, StepTable
from kernelwatch_kernels.planned import Launches

_CACHE_LINE_BYTES = 128


class Needs(NamedTuple):
    """What a kernel asks of an operand."""

    k_major: bool | None = None
    """None if it takes either layout."""
    alignment: int = 1
    """What the length of a line must be a multiple of."""

    def transposes(self, operand: Operand) -> bool:
        return self.k_major not in (None, operand.k_major)

    def copies(self, operand: Operand) -> bool:
        return self.transposes(operand) or operand.length % self.alignment > 0


def repack(
    launches: Launches, operands: list[tuple[Operand, Needs]], element_bytes: int
) -> list[Operand]:
    """Adds the copies that are needed, and returns the operands that the kernel is to read."""
    results, transpositions, realignments = [], [], []
    bits = DTYPES[f"u{8 * element_bytes}"].c_type
    for source, needs in operands:
        if not needs.copies(source):
            results.append(source)
            continue
        results.append(target := _target(source, needs, element_bytes))
        shape: list[int | str] = [target.lines, target.length]
        launches.scratch[target.buffer] = ScratchTable(shape=shape)
        sizes = integers(source.lines, source.length, target.length)
        args = [source.buffer, target.buffer, *sizes]
        if needs.transposes(source):
            transpositions.append((args, target))
        else:
            realignments.append((args, target))
    for number, (args, target) in enumerate(transpositions, 1):
        copy_follows = number < len(transpositions) or bool(realignments)
        launches.add(_transposition([*args, *integers(int(copy_follows))], target, bits))
    if realignments:
        launches.add(_realignment(realignments, bits))
    return results


def _target(source: Operand, needs: Needs, element_bytes: int) -> Operand:
    """Its lines are padded with zeros: long ones to whole cache lines, which load faster."""
    k_major = source.k_major != needs.transposes(source)
    target = source._replace(buffer=f"{source.buffer}_packed", k_major=k_major, column_major=False)
    multiple = needs.alignment
    if multiple > 1 and target.length > 256:
        multiple = _CACHE_LINE_BYTES // element_bytes
    length = cdiv(target.length, multiple) * multiple
    return target._replace(k=length) if k_major else target._replace(extent=length)


def _transposition(args: list[str], target: Operand, bits: str) -> StepTable:
    return StepTable(
        source="gemm/transpose_operand.cu",
        entry=f"gemm_transpose_operand<{bits}>",
        args=args,
        block=[32, 8],
        grid=[cdiv(target.lines, 64) * cdiv(target.length, 64)],
    )


def _realignment(jobs: list[tuple[list[str], Operand]], bits: str) -> StepTable:
    warps = max(target.lines * cdiv(target.length, 256) for _, target in jobs)
    return StepTable(
        source="gemm/align_rows.cu",
        entry=f"gemm_align_rows<{bits}>",
        # With one job, the second argument is not read.
        args=[f"{{{', '.join(args)}}}" for args, _ in (jobs[0], jobs[-1])],
        block=[256],
        grid=[cdiv(warps, 8), len(jobs)],
    )
