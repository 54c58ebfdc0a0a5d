"""Faulty kernels are flagged, their twins are not, and each suite answers its question.

With KERNELWATCH_TEST_KEEP=tests/findings/recorded, the evidence that CI replays is written anew.
"""

import os
from functools import cache

import pytest

from tests.findings import promises
from tests.findings.recordings import record
from tests.support.measuring import measured

pytestmark = pytest.mark.gpu

# Read now: the tests themselves run with no KERNELWATCH_ variable.
KEEP = os.environ.get("KERNELWATCH_TEST_KEEP")


@cache
def run_of(name):
    diagnosed = promises.DIAGNOSED.get(name)
    run = measured(*diagnosed, "--diagnose") if diagnosed else measured(name)
    if KEEP:
        record(run, name, KEEP)
    return run


@pytest.mark.parametrize(("name", "kind", "faulty", "mended"), promises.PAIRS)
def test_a_fault_is_flagged_and_its_mended_twin_is_not(name, kind, faulty, mended):
    promises.check_pair(run_of(name), kind, faulty, mended)


def test_a_bad_access_and_a_race_are_found_with_their_line():
    promises.check_lines(run_of("twins"))


def test_cublas_is_named_and_a_tuned_kernel_is_not_blamed():
    promises.check_tuned_gemm(run_of("tuned-gemm"))


@pytest.mark.parametrize("suite", promises.ANSWERS)
def test_a_suite_answers_its_question(suite):
    print(promises.check_suite(run_of(suite), suite))
