import pytest

from tests.support.receivers import HttpReceiver
from tests.support.repositories import Remote


@pytest.fixture
def remote(tmp_path):
    return Remote(tmp_path / "solver")


@pytest.fixture
def receiver():
    with HttpReceiver() as receiver:
        yield receiver
