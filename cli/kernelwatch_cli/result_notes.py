"""Which sentences a terminal shows under a case and under a run, each said once."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kernelwatch.wire.diagnosis import Finding
from kernelwatch.wire.params import describe_params
from kernelwatch.wire.results import Result

# These speak of the machine, and wait for the end.
_ONCE_PER_RUN = ("unfit", "shared_gpu", "throttled", "unlocked_clocks", "not_checked")
# These speak of the case, and the table has each kernel's figure, so one says it for all.
_ONCE_PER_CASE = (
    "launch_bound",
    "host_bound",
    "over_limit",
    "near_limit",
    "cache_flattered",
    "weak_inputs",
    "wrong_counts",
)
# Once for an operation: its later tables have these as the share of the limit and the first call.
_ONCE_PER_OPERATION = ("memory_bound", "compute_bound", "first_call")
_MAX_NAMES = 4


class Note(NamedTuple):
    who: str
    text: str
    next_step: str = ""


class Notes:
    def __init__(self) -> None:
        self._said: set[object] = set()

    def of_case(self, case: Sequence[Result], name: Callable[[Result], str]) -> Iterator[Note]:
        for result in case:
            yield from (Note(name(result), text) for text in _remarks(result))
            for finding in result.findings:
                if finding.kind in (*_ONCE_PER_RUN, "answer"):
                    continue
                alike = [each for each in case if _has(each, finding.kind)]
                if finding.kind in _ONCE_PER_OPERATION:
                    if self._is_new((finding.kind, result.operation)):
                        yield self._note(name(result), finding)
                elif finding.kind not in _ONCE_PER_CASE:
                    yield self._note(name(result), finding)
                elif result is alike[0]:
                    others = _listed([name(each) for each in alike[1:]])
                    yield self._note(name(result) + f" (likewise {others})" * bool(others), finding)

    def of_run(self, results: Sequence[Result]) -> Iterator[Note]:
        groups: dict[object, list[tuple[Result, Finding]]] = {}
        for result in results:
            for each in (each for each in result.findings if each.kind in _ONCE_PER_RUN):
                key = each.message if each.kind == "not_checked" else each.kind
                groups.setdefault(key, []).append((result, each))
        for group in groups.values():
            affected = [result for result, _ in group]
            names = list(dict.fromkeys(result.kernel for result in affected))
            counted = f"{len(affected)} of {len(results)} results"
            who = _listed(names) if len(names) <= _MAX_NAMES else counted
            yield self._note(who + _where(affected, results), group[0][1])
        yield from _sanitizer_passes(results)

    def _note(self, who: str, finding: Finding) -> Note:
        return Note(who, finding.message, finding.next_step * self._is_new(finding.next_step))

    def _is_new(self, key: object) -> bool:
        is_new = key not in self._said
        self._said.add(key)
        return is_new


def _where(affected: Sequence[Result], results: Sequence[Result]) -> str:
    """Which cases to distrust, unless it is all of them."""
    cases = list(dict.fromkeys(describe_params(each.params) for each in affected))
    total = len({describe_params(each.params) for each in results if each.value})
    if len(cases) >= total:
        return ""
    more = "; --json has the rest" * (len(cases) > _MAX_NAMES)
    return f", in {len(cases)} of {total} cases ({'; '.join(cases[:_MAX_NAMES])}{more})"


def _remarks(result: Result) -> Iterator[str]:
    if result.message and not any(result.message in each.message for each in result.findings):
        yield result.message
    if (
        result.build
        and result.build.tuning
        and result.value
        and result.unit == "s"
        and not result.traced
    ):
        how = "fastest at" if result.build.sweep else "ran with"
        yield f"{how} {describe_params(result.build.tuning)}"


def _sanitizer_passes(results: Sequence[Result]) -> Iterator[Note]:
    for tool, fault in (("memcheck", "bad access"), ("racecheck", "race in shared memory")):
        checks = [getattr(result.diagnosis, tool, None) for result in results]
        if clean := [check for check in checks if check and check.ran and not check.hazards]:
            limits = [check.note for check in clean if check.note]
            partly = f"; in {len(limits)} of those, {limits[0]}" if limits else ""
            yield Note(tool, f"No {fault} in {len(clean)} of {len(results)} results{partly}.")


def _has(result: Result, kind: str) -> bool:
    return any(finding.kind == kind for finding in result.findings)


def _listed(names: list[str]) -> str:
    return ", ".join(names) if len(names) <= _MAX_NAMES else f"{len(names)} others"
