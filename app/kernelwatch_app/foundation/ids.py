"""Row ids as requests may give them."""

from typing import Annotated

from fastapi import Path, Query
from pydantic import Field

LARGEST_ID = 2**53 - 1
"""The largest whole number that JavaScript holds exactly."""


PathId = Annotated[int, Path(ge=0, le=LARGEST_ID)]
QueryId = Annotated[int | None, Query(ge=0, le=LARGEST_ID)]
BodyId = Annotated[int, Field(ge=0, le=LARGEST_ID)]
