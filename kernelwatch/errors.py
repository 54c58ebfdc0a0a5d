"""Errors whose message is written for the person who caused them."""


class KernelwatchError(Exception):
    """A failure that is shown as its message, with no traceback."""


class InvalidInputError(KernelwatchError):
    """Input that cannot be used. `field` is the path to the key at fault, as `shapes.0.m`."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(f"{field}: {reason}" if field else reason)
        self.field = field
        self.reason = reason


class RefusedError(KernelwatchError):
    """The server answered, and the answer was no. `field` is the input at fault, if one is.

    `reached_api` is false if no route saw the request: a proxy answered, or sent it astray.
    """

    def __init__(
        self, message: str, status: int, field: str | None = None, *, reached_api: bool = True
    ) -> None:
        super().__init__(message)
        self.status = status
        self.reached_api = reached_api
        self.field = field


class UnreachableError(KernelwatchError):
    """The server did not answer, or is out of service. The same request may work later."""
