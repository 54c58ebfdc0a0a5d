import pytest
from typer.testing import CliRunner

from kernelwatch_app.access.guess_limit import MAX_GUESSES
from kernelwatch_cli.main import app
from tests.support.runs import all_series, history, post, result


def kernelwatch(server, *arguments):
    done = CliRunner().invoke(app, arguments, env=server.client_environment())
    assert done.exit_code == 0, done.exception
    return done.stdout.strip()


def test_a_token_works_until_it_is_revoked_and_is_stored_only_as_a_hash(server):
    token = kernelwatch(server, "token", "create", "[red]ci", "--role", "submit")
    holder = server.http(token)
    assert holder.post("/runs", json={"testbed": "bench"}).status_code == 201
    assert server.api.post("/tokens", json={"name": "[red]ci", "role": "read"}).status_code == 409
    assert not any(token.encode() in file.read_bytes() for file in server.settings.data.iterdir())
    assert "[red]ci" in kernelwatch(server, "token", "list")

    kernelwatch(server, "token", "revoke", "[red]ci")

    assert holder.get("/runs").status_code == 401


def test_a_run_that_names_no_project_goes_to_the_one_that_its_token_is_held_to(server):
    token = kernelwatch(server, "token", "create", "ci", "--role", "submit", "--project", "solver")
    holder = server.http(token)

    assert holder.post("/runs", json={"testbed": "bench"}).json()["project"] == "solver"
    assert holder.post("/runs", json={"testbed": "bench", "project": "default"}).status_code == 403


def test_the_first_start_makes_a_private_admin_token_that_lasts(start_server):
    server = start_server(admin_token=None)
    file = server.settings.data / "admin-token"
    token = file.read_text().strip()
    server.stop()
    server.start()

    assert {each.stat().st_mode & 0o777 for each in file.parent.iterdir()} == {0o600}
    assert server.http(token).get("/session").json()["role"] == "admin"


def test_a_preset_worker_token_has_only_that_role(start_server):
    server = start_server(worker_token="from-the-compose-file")

    assert server.http("from-the-compose-file").get("/session").json()["role"] == "worker"


@pytest.mark.parametrize("purpose", ["track", "compare"])
def test_a_pull_requests_token_can_compare_and_cannot_write_history(server, purpose):
    post(server, 1)
    holder = server.http(server.new_token("submit", compare_only=True))

    run = {"testbed": "bench", "purpose": purpose, "results": [result(9)]}
    job = {"operation": "gemv", "purpose": purpose}
    statuses = [
        holder.post("/runs", json=run).status_code,
        holder.post("/jobs", json=job).status_code,
    ]

    assert statuses == ([403, 403] if purpose == "track" else [201, 202])
    assert history(server)["values"] == [1]


def test_guessing_is_cut_off_without_locking_out_those_already_in(server):
    unseen = server.new_token("read")
    stranger = server.http()

    def attempt(token):
        return stranger.get("/runs", headers={"Authorization": f"Bearer {token}"})

    assert {attempt("revoked-long-ago").status_code for _ in range(MAX_GUESSES + 5)} == {401}
    assert {attempt(f"guess-{n}").status_code for n in range(MAX_GUESSES - 1)} == {401}

    assert attempt(unseen).status_code == 429
    assert stranger.post("/session", json={"token": "another"}).headers["Retry-After"] == "60"
    assert attempt(server.token).status_code == 200


def test_the_command_renames_a_kernel(server):
    post(server, 1)

    assert kernelwatch(server, "rename", "mine", "yours") == "Renamed 1 series."
    assert [series["kernel"] for series in all_series(server)] == ["yours"]
