"""Errors whose message is written for the person who caused them."""


class KernelwatchError(Exception):
    """A failure that is shown as its message, with no traceback."""


class InvalidInputError(KernelwatchError):
    """Input that cannot be used. `field` is the path to the key at fault, as `shapes.0.m`."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}" if field else reason)
        self.field = field
        self.reason = reason
