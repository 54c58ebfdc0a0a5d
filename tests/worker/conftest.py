from contextlib import ExitStack

import pytest

from tests.support.commands import Command
from tests.support.python_kernels import HeldJob
from tests.support.two_cards import two_cards_environment


@pytest.fixture
def start_worker(tmp_path):
    """`start_worker(server, *flags)`. The workers of one test share a device and a data folder."""
    tokens = {}
    with ExitStack() as stack:

        def start(server, *flags, env=None):
            token = tokens.get(server) or tokens.setdefault(server, server.new_token("worker"))
            address = {"KERNELWATCH_SERVER": server.url, "KERNELWATCH_TOKEN": token}
            worker = Command(tmp_path / "worker", "worker", *flags, env=address | (env or {}))
            return stack.enter_context(worker)

        yield start


@pytest.fixture
def held(tmp_path):
    return HeldJob(tmp_path)


@pytest.fixture(scope="session")
def two_cards(tmp_path_factory):
    return two_cards_environment(tmp_path_factory.mktemp("nvml"))
