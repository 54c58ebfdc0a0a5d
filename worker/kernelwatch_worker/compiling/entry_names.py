"""A manifest's `entry`: a name, with any template arguments, and the parameters of an overload."""

import re


def qualified_name(entry: str) -> str:
    return re.split(r"[<(]", entry)[0].strip(": ")


def address_of(entry: str) -> str:
    """A C++ constant expression."""
    name, bracket, parameters = entry.partition("(")
    return f"static_cast<void (*)({parameters}>(&{name})" if bracket else f"&{name}"
