"""Schemathesis sends every route valid and invalid requests. FUZZ_EXAMPLES and FUZZ_SEED dig on."""

import os
import socket

import hypothesis
import pytest
import schemathesis
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.support import sample
from tests.support.servers import Server

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 5))
SEED = int(os.environ.get("FUZZ_SEED", 0))


@pytest.fixture
def servers(postgres, tmp_path, monkeypatch):
    """One on each database. The fuzzer invents URLs, so deliveries are off and so is DNS."""
    resolve, asked = socket.getaddrinfo, []

    def loopback_only(host, *arguments, **options):
        if host != "127.0.0.1":
            asked.append(host)
            raise socket.gaierror(socket.EAI_NONAME, "no name is resolved in this test")
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    with (
        Server(tmp_path / "a", deliveries=False) as first,
        Server(tmp_path / "b", deliveries=False, database_url=postgres.new_database()) as second,
    ):
        yield first, second
    assert asked == []


@pytest.mark.timeout(120 * EXAMPLES)
def test_no_request_makes_the_server_fail_or_break_its_own_schema(servers):
    known = {server: sample.fill(server) for server in servers}
    schema = schemathesis.openapi.from_dict(servers[0].app.openapi())
    operations = sorted(
        (found.ok() for found in schema.get_all_operations()),
        key=lambda operation: operation.method.upper() == "DELETE",  # They would empty the server.
    )
    failures = {}

    def send(server, case):
        headers = {"Authorization": f"Bearer {server.token}"}
        response = case.call(base_url=server.url, headers=headers, timeout=60)
        try:
            assert response.status_code < 500, response.text
            case.validate_response(response, checks=[response_schema_conformance])
        except (AssertionError, BaseExceptionGroup) as failure:
            failures[case.operation.label] = f"{failure!r}\n{case.as_curl_command()}"[:2000]

    for operation in operations:
        for case in cases_for(operation):
            for server in servers:
                send(server, case)
            # Invented ids seldom exist, so each case also goes to the ones that do.
            for server in servers if case.path_parameters else ():
                case.path_parameters = {n: known[server].get(n, 1) for n in case.path_parameters}
                send(server, case)

    assert len(operations) > 70
    assert not failures, "\n\n".join(f"{label}: {text}" for label, text in failures.items())


def cases_for(operation):
    cases = []
    modes = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]

    @hypothesis.seed(SEED)
    @hypothesis.settings(
        max_examples=EXAMPLES,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(hypothesis.strategies.one_of(modes))
    def collect(case):
        for values in (case.query, case.body):
            if isinstance(values, dict):
                values.pop("wait_seconds", None)  # A long poll would only wait.
        cases.append(case)

    collect()
    return cases
