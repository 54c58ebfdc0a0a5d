import os

import pytest

from tests.alerts.watching import add_channel
from tests.support.receivers import HttpReceiver
from tests.support.servers import Server


@pytest.fixture(scope="module")
def _servers(tmp_path_factory, request):
    """One for each kind of database, started when it is first needed."""
    started = {}

    def server_on(kind):
        if kind not in started:
            postgres = request.getfixturevalue("_shared_postgres") if kind == "postgres" else None
            url = postgres and postgres.new_database()
            # With a long lease, no stand-in of an earlier test is reported silent to a later one.
            server = Server(tmp_path_factory.mktemp(kind), database_url=url, lease_seconds=3600)
            started[kind] = server.__enter__()
            request.addfinalizer(started[kind].__exit__)
        started[kind].project = os.urandom(4).hex()
        return started[kind]

    return server_on


@pytest.fixture
def app(_servers, request):
    """A shared server, with a project of the test's own. On SQLite unless `on_both` is used."""
    return _servers(getattr(request, "param", "sqlite"))


@pytest.fixture
def hook(app):
    """A receiver that is a channel of the test's project."""
    with HttpReceiver() as receiver:
        receiver.channel = add_channel(app, receiver.url)
        yield receiver
        app.api.delete(f"/channels/{receiver.channel['id']}")
