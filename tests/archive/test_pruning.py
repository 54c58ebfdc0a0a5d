from datetime import timedelta

from sqlmodel import update
from typer.testing import CliRunner

from kernelwatch_app.foundation.columns import now
from kernelwatch_app.results.tables import SamplesRow
from kernelwatch_cli.main import app
from tests.support.programs import wait_until
from tests.support.runs import get, history, post, result


def post_old_and_new(server):
    post(server, result(1, samples=[1.0], message="kept"))
    with server.database.writing() as session:
        session.exec(update(SamplesRow).values(stored_at=now() - timedelta(days=31)))
    post(server, result(2, samples=[2.0]))


def stored(server):
    found = [get(server, f"/results/{each}") for each in history(server)["result_ids"]]
    return [(each["value"], each["message"], each["samples"]) for each in found]


def test_prune_takes_old_samples_and_nothing_else(server):
    post_old_and_new(server)

    done = CliRunner().invoke(
        app, ["prune", "--keep-samples-days", "30", "--data", str(server.settings.data)]
    )

    assert "samples of 1 result." in done.output
    assert stored(server) == [(1, "kept", []), (2, None, [2.0])]


def test_the_server_prunes_by_itself_when_told_to(each_server):
    post_old_and_new(each_server)
    each_server.stop()
    each_server.options["keep_samples_days"] = 30
    each_server.start()

    wait_until(lambda: stored(each_server) == [(1, "kept", []), (2, None, [2.0])], "pruning")
