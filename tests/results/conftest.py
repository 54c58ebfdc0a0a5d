import itertools

import pytest

from tests.support.servers import Server

_NUMBERS = itertools.count()


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def _shared_server(request, tmp_path_factory):
    url = None
    if request.param == "postgres":
        url = request.getfixturevalue("_shared_postgres").new_database()
    with Server(tmp_path_factory.mktemp("data"), database_url=url, deliveries=False) as server:
        yield server


@pytest.fixture
def store(_shared_server):
    """A server on each database in turn. Tests share it, and each has a project of its own."""
    _shared_server.project = f"project-{next(_NUMBERS)}"
    return _shared_server
