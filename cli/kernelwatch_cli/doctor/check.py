"""One line of the report."""

from typing import Literal, NamedTuple


class Check(NamedTuple):
    verdict: Literal["ok", "absent", "BROKEN"]
    subject: str
    detail: str
