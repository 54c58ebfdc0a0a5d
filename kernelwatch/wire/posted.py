"""A run as it is posted: by a client of any version, or written by hand."""

import difflib
from collections.abc import Collection
from itertools import islice
from typing import Any, Literal

from pydantic import model_validator

from kernelwatch.errors import InvalidInputError
from kernelwatch.wire.results import Result
from kernelwatch.wire.runs import Run

_MIN_LIKENESS = 0.8
_MAX_COMPARED = 1000
_RESULT_KEYS = frozenset(Result.model_fields)


class PostedRun(Run):
    purpose: Literal["track", "compare", "bisect"] = "track"
    """Only a `track` run enters history. Any other can be read and compared by its id."""

    @model_validator(mode="before")
    @classmethod
    def _refuse_misleading_keys(cls, body: Any) -> Any:
        """Unknown keys pass, for a newer client's sake; but not those whose loss would mislead."""
        if not isinstance(body, dict):
            return body
        if "commit" not in body and (strays := body.keys() & {"sha", "branch"}):
            raise InvalidInputError(min(strays), "belongs inside `commit`")
        _refuse_misspelt(body, body.keys(), frozenset(cls.model_fields), "")
        results, compared = body.get("results"), set[str]()
        for index, result in enumerate(results if isinstance(results, list) else ()):
            if not isinstance(result, dict):
                continue
            if isinstance(result.get("value"), bool):
                raise InvalidInputError(f"results.{index}.value", "must be a number or null")
            if _RESULT_KEYS.issuperset(result) or len(compared) >= _MAX_COMPARED:
                continue
            if new := result.keys() - _RESULT_KEYS - compared:
                compared |= new
                _refuse_misspelt(result, new, _RESULT_KEYS, f"results.{index}.")
        return body


def _refuse_misspelt(
    given: dict[str, Any], keys: Collection[str], known: frozenset[str], path: str
) -> None:
    left_out = known - given.keys()
    for key in islice((key[:80] for key in keys if key not in known), _MAX_COMPARED):
        if close := difflib.get_close_matches(key.lower(), left_out, 1, _MIN_LIKENESS):
            raise InvalidInputError(path + key, f"is not a known key; did you mean {close[0]!r}?")
