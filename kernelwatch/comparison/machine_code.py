"""How the machine code of two results differs: in a phrase, by instruction, and line by line."""

import re
from collections import Counter
from difflib import unified_diff

from kernelwatch.comparison.source_diffs import ReadSources
from kernelwatch.wire.comparisons import SourceDiff
from kernelwatch.wire.diagnosis import Figure
from kernelwatch.wire.evidence import Build, MachineCode
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Environment

_TOOLS = {
    "triton": "Triton",
    "torch": "PyTorch",
    "jax": "JAX",
    "cupy": "CuPy",
    "nvrtc": "NVRTC",
    "driver": "driver",
}
_MAX_SETTINGS = 4
_MAX_OPCODES = 40
# Diffing takes time that grows with the square of the length, at worst.
_MAX_LINES = 10_000
_MAX_DIFFS = 4
_OPCODE = re.compile(r"^(?:@\S+ )?([A-Z][A-Z0-9_]*)(\.(?:E\.)?(?:64|128)\b)?", re.MULTILINE)
# One more instruction renumbers every register and label after it.
_NUMBERED = re.compile(r"\b(U?[RP]|B|L_x_)\d+(\.reuse)?")


def code_hash(result: Result) -> str | None:
    hashes = sorted(each.hash for each in result.build.code) if result.build else []
    return ", ".join(each[:8] for each in hashes) or None


def code_phrases(before: Result, after: Result, old: Environment, new: Environment) -> list[str]:
    """As `BLOCK_M 64 to 32` and `now spills 40 bytes`. The environments are the runs'."""
    was, now = before.build or Build(), after.build or Build()
    phrases = [
        f"{name} {was.tuning[name]} to {value}"
        for name, value in now.tuning.items()
        if was.tuning.get(name, value) != value
    ][:_MAX_SETTINGS]
    if not (was.code and now.code) or code_hash(before) == code_hash(after):
        return phrases
    tools = _tool_changes(was, now, old, new)
    if not phrases and was.source_hash is not None and was.source_hash == now.source_hash:
        phrases.append("same source, other machine code" + f": {tools}" * bool(tools))
    elif tools:
        phrases.append(tools)
    spilled, spills = (max(each.local_bytes or 0 for each in b.code) for b in (was, now))
    held, holds = (max(each.registers or 0 for each in b.code) for b in (was, now))
    if spills > spilled:
        phrases.append(f"now spills {spills:,} bytes" + f", from {spilled:,}" * bool(spilled))
    if held != holds:
        phrases.append(f"registers {held} to {holds}")
    return phrases or ["its instructions differ"]


def _tool_changes(was: Build, now: Build, old: Environment, new: Environment) -> str:
    if was.compiler and now.compiler and was.compiler != now.compiler:
        name = was.compiler.partition(" ")[0]
        return f"{was.compiler} to {now.compiler.removeprefix(f'{name} ')}"
    changed = (key for key in _TOOLS if key in old and old[key] != new.get(key, old[key]))
    return ", ".join(f"{_TOOLS[key]} {old[key]} to {new[key]}" for key in changed)


def sass_between(
    before: Result, after: Result, read: ReadSources
) -> tuple[list[Figure], list[SourceDiff]]:
    """The instruction mix, and the diffs. Neither is given unless all listings are known."""
    old, new = (each.build.code if each.build else [] for each in (before, after))
    texts = read({each.listing for each in (*old, *new) if each.listing})
    if not (old and new) or any(each.listing not in texts for each in (*old, *new)):
        return [], []

    def text_of(code: MachineCode | None) -> str:
        return texts[code.listing or ""] if code else ""

    mixes = [
        Counter("".join(found) for each in side for found in _OPCODE.findall(text_of(each)))
        for side in (old, new)
    ]
    opcodes = sorted(
        mixes[0] | mixes[1], key=lambda op: (-abs(mixes[1][op] - mixes[0][op]), -mixes[1][op], op)
    )
    mix = [Figure(name="all", unit="count", before=mixes[0].total(), after=mixes[1].total())]
    mix += [
        Figure(name=op, unit="count", before=mixes[0][op], after=mixes[1][op])
        for op in opcodes[:_MAX_OPCODES]
    ]
    diffs = [
        SourceDiff(path=name, diff=_diff(name, text_of(was), text_of(now)))
        for name, was, now in _changed(old, new)[:_MAX_DIFFS]
    ]
    return mix, diffs


def _changed(
    old: list[MachineCode], new: list[MachineCode]
) -> list[tuple[str, MachineCode | None, MachineCode | None]]:
    """Paired by name, and then in their order."""
    gone = [each for each in old if each.hash not in {other.hash for other in new}]
    come = [each for each in new if each.hash not in {other.hash for other in old}]
    pairs: list[tuple[str, MachineCode | None, MachineCode | None]] = []
    for now in sorted(come, key=lambda each: each.name not in {other.name for other in gone}):
        was = next((each for each in gone if each.name == now.name), gone[0] if gone else None)
        gone = [each for each in gone if each is not was]
        pairs.append((now.name, was, now))
    return pairs + [(was.name, was, None) for was in gone]


def _diff(name: str, old: str, new: str) -> str:
    sides = [_NUMBERED.sub(r"\1", text).splitlines() for text in (old, new)]
    if max(map(len, sides)) > _MAX_LINES:
        return f"With over {_MAX_LINES:,} instructions it is too long to compare."
    lines = unified_diff(sides[0], sides[1], f"a/{name}", f"b/{name}", lineterm="")
    return "\n".join(lines) or "The instructions differ only in their registers or scheduling."
