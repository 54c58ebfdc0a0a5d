"""Who may call what. A new route fails here until it is put in the table."""

from collections import defaultdict

import pytest

from kernelwatch_app.openapi import Api
from tests.support import sample
from tests.support.sample import PRIVATE, REQUESTS, short_name
from tests.support.servers import Server

ADMINS = {"admin"}
WORKERS = ADMINS | {"worker"}
EDITORS = ADMINS | {"submit"}
SUBMITTERS = EDITORS | {"compare"}
READERS = SUBMITTERS | {"read", "visitor"}
EVERYONE = READERS | WORKERS | {"stranger"}

TABLE = [
    (EVERYONE, "GET", "/healthz /readyz session"),
    (EVERYONE, "POST", "session"),
    (EVERYONE, "DELETE", "session"),
    (READERS, "GET", "/metrics catalogue projects facets testbeds detection rules schedules"),
    (READERS, "GET", "runs runs/{} runs/{}/results results/{} sources/{}"),
    (READERS, "GET", "series series/{} series/{}/history series/{}/history.csv series/{}/changes"),
    (READERS, "GET", "projects/{}/summary projects/{}/matrix projects/{}/badge.svg"),
    (READERS, "GET", "compare/kernels ladder series/{}/merged series/{}/breakdowns"),
    (READERS, "GET", "jobs jobs/{} jobs/{}/request jobs/{}/results"),
    (READERS, "GET", "compare compare.md results/{}/beside/{} regressions regressions/{}"),
    (SUBMITTERS, "POST", "runs jobs jobs/{}/cancel jobs/{}/retry"),
    (EDITORS, "POST", "imports series/{}/notes regressions/triage rules"),
    (READERS, "GET", "imports imports/{} import-mappings import-series"),
    (SUBMITTERS, "POST", "imports/preview"),
    (EDITORS, "PUT", "import-mappings"),
    (EDITORS, "DELETE", "imports/{} import-mappings/{}"),
    (EDITORS, "POST", "schedules schedules/{}/run"),
    (READERS, "GET", "detection/silent-series"),
    (EDITORS, "DELETE", "detection/silent-series/{}"),
    (EDITORS, "POST", "regressions/{}/split regressions/{}/merge"),
    (EDITORS, "PUT", "results/{}/exclusion rules/{}"),
    (EDITORS, "PATCH", "series/{} regressions/{} schedules/{}"),
    (EDITORS, "DELETE", "results/{}/exclusion notes/{} rules/{} schedules/{}"),
    (
        WORKERS,
        "POST",
        "workers workers/{}/poll workers/{}/claim tasks/{}/heartbeat tasks/{}/report",
    ),
    (WORKERS, "DELETE", "workers/{}"),
    (READERS, "GET", "repositories repositories/{} bisections"),
    (EDITORS, "POST", "repositories/{}/poll"),
    (ADMINS, "POST", "repositories"),
    (ADMINS, "PATCH", "repositories/{}"),
    (ADMINS, "DELETE", "repositories/{}"),
    (set(), "POST", "repositories/{}/hook"),  # It takes a signature, and no token.
    (ADMINS, "GET", "tokens channels deliveries"),
    (ADMINS, "POST", "tokens channels channels/{}/test deliveries/{}/retry testbeds/{}/retire"),
    (ADMINS, "POST", "series/{}/merge kernels/rename"),
    (ADMINS, "PATCH", "projects/{} workers/{} channels/{}"),
    (ADMINS, "DELETE", "tokens/{} runs/{} series/{} series/{}/merged/{} channels/{}"),
]
ALLOWED = {(method, path): who for who, method, paths in TABLE for path in paths.split()}


@pytest.fixture(scope="module")
def routes():
    """The template of each route, by its method and its short name in the table."""
    return {
        (method.upper(), short_name(path)): path
        for path, operations in Api().openapi()["paths"].items()
        for method in operations
    }


@pytest.fixture
def private(tmp_path):
    with Server(tmp_path, deliveries=False) as server:
        server.ids = defaultdict(lambda: 1, sample.fill(server))
        yield server


def call(server, session, route, template, ids):
    method, name = route
    request = REQUESTS.get(name, {"json": {}})
    if method == "GET" and request.keys() & {"json", "content"}:
        request = {}
    return session.request(method, server.url + template.format_map(ids), **request)


def test_the_table_names_every_route(routes):
    assert routes.keys() == ALLOWED.keys()


def test_each_role_reaches_its_routes_and_no_others(routes, start_server):
    server = start_server(deliveries=False)
    callers = {role: server.http(server.new_token(role)) for role in ("read", "submit", "worker")}
    callers["compare"] = server.http(server.new_token("submit", compare_only=True))
    callers |= {"admin": server.api, "visitor": server.http(), "stranger": server.http()}
    callers["stranger"].headers["X-Forwarded-For"] = "192.0.2.1"
    absent = defaultdict(lambda: 999)

    def is_let_in(who, route):
        if route[1] in ("runs", "jobs") and route[0] == "POST":  # What they may send has own tests.
            reply = callers[who].post(route[1], json={})
        else:
            reply = call(server, callers[who], route, routes[route], absent)
        assert reply.status_code < 500, (route, reply.text)
        return reply.status_code not in (401, 403)

    found = {route: {who for who in callers if is_let_in(who, route)} for route in routes}

    assert found == ALLOWED


def test_a_token_held_to_one_project_can_neither_see_nor_touch_another(routes, private):
    def is_refused(reply):
        return reply.status_code in (403, 404, 409)

    for role in ("submit", "worker"):
        held = private.http(private.new_token(role, project="mine"))
        for route, template in routes.items():
            method, name = route
            if role not in ALLOWED[route] or name in ("session", "workers"):
                continue
            reply = call(private, held, route, template, private.ids)

            if method != "GET" or "{}" in name:
                assert is_refused(reply), (route, reply.text)
            assert PRIVATE not in reply.text, route
            if method == "GET":
                assert call(private, private.api, route, template, private.ids).is_success, route


def test_a_workers_token_cannot_speak_for_a_task_that_another_holds(routes, private):
    other = private.http(private.new_token("worker"))

    for route in [("POST", "tasks/{}/heartbeat"), ("POST", "tasks/{}/report")]:
        assert call(private, other, route, routes[route], private.ids).status_code in (403, 409)
        assert call(private, private.api, route, routes[route], private.ids).status_code == 204
