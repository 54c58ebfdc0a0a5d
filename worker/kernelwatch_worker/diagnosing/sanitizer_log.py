"""Parses compute-sanitizer's log into one sentence per report."""

import re
from collections.abc import Mapping

from kernelwatch.wire.diagnosis import Hazard

_PREFIX = re.compile(r"^=========[ \t]?", re.MULTILINE)
_REPORT = re.compile(
    r"^(?:Invalid |Out-of-range |Misaligned |(?:Error|Warning|ERROR|WARN): Race reported )"
    r".*(?:\n[ \t]+\S.*)*",
    re.MULTILINE,
)
_PLACE = re.compile(r" in (\S+?):(\d+)")
_ACCESS = re.compile(r"Invalid __(\w+?)__ (\w+) of size (\d+)")
_THREAD = re.compile(r"by thread (\(.*?\)) in block (\(.*?\))")
_NEAREST = re.compile(r"is ([\d,]+) bytes? (after|before) the nearest allocation at (0x[0-9a-f]+)")
_FAILURE = re.compile(
    r"^(?:Error: |Internal Sanitizer Error: |(?=Unable to))"
    r"(?!Race|process didn't terminate)(.{1,300})",
    re.MULTILINE,
)
_MAX_HAZARDS = 8


def reports_in(log: str) -> list[str]:
    return _REPORT.findall(_PREFIX.sub("", log))


def is_complete(log: str) -> bool:
    return " SUMMARY: " in log


def failure_in(log: str) -> str | None:
    """An error of the tool itself, such as an unsupported device."""
    found = _FAILURE.search(_PREFIX.sub("", log))
    return found[1].rstrip(". ") if found else None


def hazards_of(reports: list[str], buffers: Mapping[int, str]) -> list[Hazard]:
    """One hazard per source location, although the tool reports every thread."""
    hazards: dict[tuple[str, ...], Hazard] = {}
    for report in reports:
        hazard = _race(report) if "Race reported" in report else _access(report, buffers)
        hazards.setdefault(tuple(sorted(hazard.places)), hazard)
    return list(hazards.values())[:_MAX_HAZARDS]


def _race(report: str) -> Hazard:
    sides = [
        (found[1].lower(), _place(line))
        for line in report.splitlines()
        if (found := re.search(r"(\w+) access at", line))
    ][:2]
    between = " and ".join(f"a {way} at {place or 'an unknown line'}" for way, place in sides)
    return Hazard(
        description=f"Shared memory has a race between {between}",
        places=list(dict.fromkeys(place for _, place in sides if place)),
    )


def _access(report: str, buffers: Mapping[int, str]) -> Hazard:
    access, thread, nearest = (each.search(report) for each in (_ACCESS, _THREAD, _NEAREST))
    place = _place(report)
    what = f"A {access[3]}-byte {access[1]} {access[2]}" if access else "An access"
    where = "is misaligned" if "isaligned" in report else "is out of bounds"
    if nearest and (name := buffers.get(int(nearest[3], 16))):
        side = "past the end" if nearest[2] == "after" else "before the start"
        where += f", {side} of `{name}`"
    who = f", in thread {thread[1]} of block {thread[2]}" if thread else ""
    return Hazard(
        description=f"{what} at {place or 'an unknown line'} {where}{who}"[:1000],
        places=[place] if place else [],
    )


def _place(text: str) -> str | None:
    found = _PLACE.search(text)
    if found is None:
        return None
    # Sources are compiled in a scratch folder of this name.
    return f"{found[1].rpartition('kernelwatch-src/')[2][-200:]}:{found[2]}"
