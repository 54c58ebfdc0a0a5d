"""Findings about the diagnose pass itself: which library kernels ran, and what was not checked."""

from kernelwatch.findings.subject import Subject
from kernelwatch.findings.wording import short_name
from kernelwatch.wire.diagnosis import Finding

_MAX_NAMES = 4


def library_kernel(subject: Subject) -> Finding | None:
    """Names the kernels behind a library call or launcher, which the manifest does not list."""
    launches, main = subject.diagnosis.launches, subject.main_counters
    if subject.result.launches or not main:
        return None
    names = list(dict.fromkeys(f"`{short_name(each.name)}`" for each in launches))
    listed = ", then ".join(names[:_MAX_NAMES]) + ", and more" * (len(names) > _MAX_NAMES)
    units = ""
    if main.tensor_share is not None:
        units = f", {'on' if any(e.tensor_share for e in launches) else 'without'} tensor cores"
    return Finding(
        kind="library_kernel",
        message=f"It ran {listed}{units}.",
        next_step="A library picks its kernel by shape, alignment and version, so when the time "
        "jumps, see whether this name changed.",
    )


def not_checked(subject: Subject) -> list[Finding]:
    diagnosis = subject.diagnosis
    checks = {
        "access patterns": diagnosis.profile,
        "bad accesses": diagnosis.memcheck,
        "races": diagnosis.racecheck,
    }
    lacking: dict[tuple[str | None, str | None], list[str]] = {}
    for topic, check in checks.items():
        if check and not check.ran:
            lacking.setdefault((check.note, check.cure), []).append(topic)
    return [
        Finding(
            kind="not_checked",
            message=f"Not checked for {', '.join(topics)}: {reason}"[:1900] + ".",
            next_step=cure or "",
        )
        for (reason, cure), topics in lacking.items()
    ]
