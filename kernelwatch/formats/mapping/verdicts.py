"""The words and marks by which a table says that a row passed or failed."""

import re

from kernelwatch.formats.columns import Column, words_of
from kernelwatch.formats.numbers import is_absent
from kernelwatch.wire.mappings import ColumnRole
from kernelwatch.wire.results import Status

_WORDS: dict[Status, str] = {
    "ok": "ok okay pass passed success successful succeeded correct valid verified match matched "
    "optimal solved converged \u2713 \u2714 \u2705",
    "incorrect": "incorrect wrong mismatch invalid \u2717 \u2718 \u274c",
    "error": "fail failed failure error err timeout timedout timelimit oom outofmemory crash "
    "crashed",
    "skipped": "skip skipped unsupported notsupported",
    "unchecked": "unchecked unverified notchecked notverified done complete completed finished "
    "measured reference baseline",
}
_STATUS_OF = {word: status for status, words in _WORDS.items() for word in words.split()}
_TRUTH = {
    **dict.fromkeys(("true", "yes", "y", "t", "1", "1.0", "1,0"), True),
    **dict.fromkeys(("false", "no", "n", "f", "0", "0.0", "0,0"), False),
    # As a spreadsheet writes them in German, French, Spanish and Italian.
    **dict.fromkeys(("wahr", "vrai", "verdadero", "vero"), True),
    **dict.fromkeys(("falsch", "faux", "falso"), False),
}


def truth_of(text: str) -> bool | None:
    return _TRUTH.get(text.lower())


def status_word(text: str) -> Status | None:
    """Of `PASS`, `not_supported` or `FAIL (off by 0.3)`."""
    head = re.split(r"[(:\[]| - ", text.lower(), maxsplit=1)[0]
    letters = re.sub(r"[\W_]", "", head) or head.strip()[:1]
    return _STATUS_OF.get(letters)


def verdict(role: ColumnRole, text: str) -> Status | None:
    """What a cell under a column of that role says. None if it cannot be understood."""
    truth, word = truth_of(text), status_word(text)
    if is_absent(text):
        return "unchecked"
    if role == "failed":  # a flag, or the error's own words
        return "unchecked" if truth is False or word == "ok" else "error"
    if role == "status":
        # A number here may be a truth or an exit code, which mean the opposite.
        return word if truth is None or text[0].isdecimal() else "ok" if truth else "error"
    if truth is not None:
        return "ok" if truth else "incorrect"
    if word == "skipped":
        return "unchecked"  # The check was skipped, and not the benchmark.
    return "incorrect" if word == "error" and text.lower().startswith("fail") else word


def verdicts_by_value(values: list[Column], verdicts: list[Column]) -> dict[Column, list[Column]]:
    """Each judges every value, but beside `fused_status`, `eager_status` judges only `eager_ms`."""
    named = {}
    for column in verdicts:
        if stem := words_of(column.label)[:-1]:
            named[column] = [each for each in values if words_of(each.label)[: len(stem)] == stem]
    has_own = {value for judged in named.values() for value in judged}
    return {
        value: [c for c in verdicts if value not in has_own or value in (named.get(c) or values)]
        for value in values
    }
