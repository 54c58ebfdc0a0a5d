"""A case: params with their defaults filled in, and what a built-in operation counts for them."""

import json
from functools import lru_cache
from typing import NamedTuple

from kernelwatch.wire.evidence import Counts
from kernelwatch.wire.params import Params, params_key
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_kernels.catalogue import counts_of, fill_defaults

_LONGEST_BUILTIN_PARAMS = 1000


class Case(NamedTuple):
    params: Params
    key: str
    counts: Counts | None


def case_of(operation: str | None, params: Params) -> Case:
    if operation in OPERATIONS and len(written := json.dumps(params)) <= _LONGEST_BUILTIN_PARAMS:
        return _builtin_case(operation, written)
    return Case(params, params_key(params), None)


@lru_cache(maxsize=8192)
def _builtin_case(operation: str, written: str) -> Case:
    """Remembered: each run repeats its cases, and working one out costs more than storing it."""
    params = fill_defaults(operation, json.loads(written))
    return Case(params, params_key(params), counts_of(operation, params))
