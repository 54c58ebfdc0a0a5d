"""Patterns for names, in which `*` stands for any text and `?` for one character."""

from fnmatch import fnmatchcase


def matches(name: str, pattern: str) -> bool:
    # C++ and pytest names are full of brackets, which must stand for themselves.
    return fnmatchcase(name, pattern.replace("[", "[[]"))
