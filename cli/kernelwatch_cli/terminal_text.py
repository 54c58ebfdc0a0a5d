"""Words from files and servers, made safe to print."""

import sys

from kernelwatch.wire.runs import Commit

_IN_ASCII = str.maketrans({"\u00b5": "u", "\u00b1": "+-"})


def printable(text: str, longest: int = 2000) -> str:
    """On one line, with nothing that a terminal would obey or could not encode."""
    shown = "".join(mark if mark.isprintable() else " " for mark in text[:longest])
    if not shown.isascii():
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        spelled = shown if encoding.lower().startswith("utf") else shown.translate(_IN_ASCII)
        shown = spelled.encode(encoding, "backslashreplace").decode(encoding)
    return shown if len(text) <= longest else f"{shown}..."


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def describe_commit(commit: Commit) -> str:
    return f"{commit.sha[:10]} {commit.subject or ''}".strip()
