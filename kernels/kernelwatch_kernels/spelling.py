"""The "did you mean" message for an unknown name."""

import difflib
from collections.abc import Collection, Iterable

from kernelwatch.errors import InvalidInputError


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    choices = list(dict.fromkeys(known))
    name = name[:80]
    close = [choice for choice in choices if choice.lower() == name.lower()]
    close = close or difflib.get_close_matches(name, choices, n=1)
    if close:
        return f"unknown {what} {name!r}; did you mean {close[0]!r}?"
    if not choices:
        return f"unknown {what} {name!r}; there is none to choose from"
    return f"unknown {what} {name!r}; choose from {', '.join(choices[:30])}"


def require_known(field: str, what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise InvalidInputError(field, unknown(what, name, known))
