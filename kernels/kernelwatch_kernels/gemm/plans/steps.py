"""Writing the parts of a launch as a manifest would."""


def cdiv(count: int, size: int) -> int:
    return -(-count // size)


def instance(template: str, *arguments: object) -> str:
    """A C++ template with its arguments."""
    spelt = (str(each).lower() if isinstance(each, bool) else str(each) for each in arguments)
    return f"{template}<{', '.join(spelt)}>"


def integers(*values: int) -> list[str]:
    return [f"i32:{value}" for value in values]
