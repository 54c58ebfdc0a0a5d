"""Words from files and servers, made safe to print."""


def printable(text: str, longest: int = 2000) -> str:
    """On one line, with nothing that a terminal would obey."""
    shown = "".join(mark if mark.isprintable() else " " for mark in text[:longest])
    return shown if len(text) <= longest else f"{shown}..."


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
