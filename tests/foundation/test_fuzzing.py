"""Schemathesis sends every route valid and invalid requests. FUZZ_EXAMPLES and FUZZ_SEED dig on."""

import json
import os
import socket

import hypothesis
import pytest
import schemathesis
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.support import sample
from tests.support.servers import Server

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 4))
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
    operations = sorted((found.ok() for found in schema.get_all_operations()), key=harm)
    failures = {}

    def send(server, case):
        headers = {"Authorization": f"Bearer {server.token}"}
        response = case.call(base_url=server.url, headers=headers, timeout=60)
        try:
            assert response.status_code < 500, response.text
            case.validate_response(response, checks=[response_schema_conformance])
        except (AssertionError, BaseExceptionGroup) as failure:
            failures[case.operation.label] = f"{failure!r}\n{case.as_curl_command()}"[:2000]

    def send_grafts(server, case):
        """Invented requests seldom get past validation, so their parts go into a valid one."""
        ids = {name: known[server].get(name, 1) for name in case.path_parameters or {}}
        valid = sample.REQUESTS.get(sample.short_name(case.path), {})
        if not ids and not valid:
            return
        url = server.url + case.path.format_map(ids)
        for request in grafts(valid, case):
            reply = server.api.request(case.method, url, **request)
            if reply.is_server_error:
                failures[case.operation.label] = f"{reply.status_code} for {request!r}"[:2000]

    for operation in operations:
        for case in cases_for(operation):
            for server in servers:
                send(server, case)
            for server in servers:
                send_grafts(server, case)

    assert len(operations) > 70
    assert not failures, "\n\n".join(f"{label}: {text}" for label, text in failures.items())


def harm(operation):
    """Those that take things away go last, and parts before their wholes."""
    takes_away = operation.method.upper() == "DELETE" or operation.path.endswith(
        ("/merge", "/cancel", "/report", "/retire")
    )
    return (takes_away, -len(operation.path) if takes_away else 0)


def grafts(valid, case):
    """The valid request with one invented key at a time."""
    query, body = (part if isinstance(part, dict) else {} for part in (case.query, case.body))
    for name, value in query.items():
        sendable = str(value).encode(errors="replace").decode()
        yield valid | {"params": valid.get("params", {}) | {name: sendable}}
    for name, value in body.items():
        content = json.dumps(valid.get("json", {}) | {name: value}, default=repr)
        yield {"params": valid.get("params"), "content": content}
    if not query and not body:
        yield valid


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
                values.pop("wait_s", None)  # A long poll would only wait.
        cases.append(case)

    collect()
    return cases
