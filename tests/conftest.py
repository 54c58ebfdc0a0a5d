"""Fixtures for every test. They import the app only when asked for, as most tests need none."""

import os
import signal
from contextlib import ExitStack

import pytest


def pytest_configure():
    # A background job ignores Ctrl-C, and so would every command that a test interrupts.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    needing_gpu = [item for item in items if item.get_closest_marker("gpu")]
    if needing_gpu:
        from kernelwatch_worker.devices.discovery import find_gpus

        if not find_gpus():
            for item in needing_gpu:
                item.add_marker(pytest.mark.skip(reason="there is no NVIDIA GPU"))


@pytest.fixture(autouse=True, scope="session")
def _apart_from_the_developers_server(tmp_path_factory):
    """No test may find a real server, database or token through the environment."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("KERNELWATCH_")]:
            patch.delenv(name)
        # Parallel workers inherit a width, at which a command's lines would wrap.
        patch.delenv("COLUMNS", raising=False)
        patch.setenv("KERNELWATCH_DATA", str(tmp_path_factory.mktemp("data")))
        patch.setenv("KERNELWATCH_LOCK_DIR", str(tmp_path_factory.mktemp("locks")))
        yield


@pytest.fixture(scope="session")
def _shared_postgres():
    from tests.support.postgres import Postgres

    with Postgres() as server:
        yield server


@pytest.fixture
def postgres(_shared_postgres):
    """The one Postgres of this test run. A test may stop it: it is started again afterwards."""
    yield _shared_postgres
    _shared_postgres.start()
    _shared_postgres.thaw()


@pytest.fixture
def redis_server():
    from tests.support.redis_server import RedisServer

    with RedisServer() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    """An empty database of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'test.db'}"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def start_server(tmp_path):
    """`start_server(process=False, **settings)`. Servers of one test share a data folder."""
    from tests.support.servers import Server, ServerProcess

    with ExitStack() as stack:

        def start(*, process=False, data=tmp_path / "data", **settings):
            return stack.enter_context((ServerProcess if process else Server)(data, **settings))

        yield start


@pytest.fixture
def server(start_server):
    """A server on SQLite. `server.api` is an httpx client with the admin token."""
    return start_server()


@pytest.fixture(params=["sqlite", "postgres"])
def each_server(request, start_server):
    """As `server`, on SQLite and then on Postgres."""
    from tests.support.migrated import new_postgres_database

    if request.param == "sqlite":
        return start_server()
    return start_server(database_url=new_postgres_database(request.getfixturevalue("postgres")))
