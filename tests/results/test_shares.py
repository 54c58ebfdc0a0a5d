"""A share of the limit that cannot be taken as it reads says so wherever it appears."""

import json

import pytest
from sqlalchemy import text

from kernelwatch_app.foundation.schema import upgrade
from tests.results.weeks import summary, wait_for_trends
from tests.support.commands import run_command
from tests.support.runs import all_series, get, history, post
from tests.support.shares import CEILINGS, run_of_shares, timed

CAVEATS = {"vendor": None, "plain": None, "uncounted": "lower_bound", "miscounted": "implausible"}
POSTED = [
    (timed("far-above", 3.51, timing=None), "implausible"),
    (timed("just-above", 1.15, timing=None), None),
    (timed("on-a-cpu", 3.51, timing={"uncertainty": 0.01}), None),
    (timed("built-in", 3.51, builtin=True), None),
    (timed("writes", 1, value=1e-4, counts={"bytes": 1.3e8, "written_bytes": 6e7}), None),
    (timed("uncounted-above", 1.1, flops=None), None),
    (timed("no-arithmetic", 0.02, flops=0), None),
]


def post_shares(server):
    return post(server, *run_of_shares()["results"], ceilings=CEILINGS)


def results_of(server, run):
    return {each["kernel"]: each for each in get(server, f"/runs/{run['id']}/results")["items"]}


def caveats_of(server, run):
    return {kernel: each["share_caveat"] for kernel, each in results_of(server, run).items()}


def matrix_cells(server):
    (table,) = get(server, f"/projects/{server.project}/matrix", by="share")["tables"]
    return {row["kernel"]: row["cells"][0] for row in table["rows"]}


def test_every_reply_with_a_share_has_its_caveat(store):
    run = post_shares(store)
    at_once = matrix_cells(store)
    wait_for_trends(store)

    assert caveats_of(store, run) == CAVEATS
    assert {each["kernel"]: each["latest"]["share_caveat"] for each in all_series(store)} == CAVEATS
    for cells in (at_once, matrix_cells(store)):
        assert {kernel: cell["share_caveat"] for kernel, cell in cells.items()} == CAVEATS
        assert cells["miscounted"]["share"] == pytest.approx(3.51)
    for kernel, caveat in CAVEATS.items():
        assert history(store, kernel, measure="share")["share_caveats"] == [caveat]
    assert history(store, "miscounted")["share_caveats"] is None
    ids = {kernel: each["id"] for kernel, each in results_of(store, run).items()}
    figures = get(store, f"/results/{ids['miscounted']}/beside/{ids['uncounted']}")["figures"]
    assert [
        (each["name"], each["before_caveat"], each["after_caveat"])
        for each in figures
        if each["before_caveat"] or each["after_caveat"]
    ] == [("share of limit", "lower_bound", "implausible")]


def test_a_posted_result_with_no_findings_is_judged_by_its_numbers(store):
    run = post(store, *(each for each, _ in POSTED), ceilings=CEILINGS)
    assert caveats_of(store, run) == {each["kernel"]: caveat for each, caveat in POSTED}


def test_wrong_counts_neither_rank_as_the_best_nor_hide_the_time_to_gain(store):
    post_shares(store)
    assert list(matrix_cells(store)) == ["miscounted", "uncounted", "plain", "vendor"]
    amounts = {each["kernel"]: each["amount"] for each in summary(store)["headroom"]["top"]}
    assert amounts == pytest.approx({"uncounted": 1.96e-3, "plain": 1.2e-3, "miscounted": 1e-3})


def test_a_report_claims_no_more_than_the_share_shows(server):
    post_shares(server)
    report = run_command("report", "--format", "markdown", env=server.client_environment()).stdout
    assert "at most 1.96 ms to the limit" in report
    assert "1.00 ms to the baseline" in report


def test_two_results_side_by_side_in_a_terminal_have_their_marks(tmp_path):
    (path := tmp_path / "run.json").write_text(json.dumps(run_of_shares()))
    printed = run_command("diff", f"{path}:uncounted", f"{path}:miscounted").stdout
    (line,) = (line for line in printed.splitlines() if "share of limit" in line)
    assert line.split()[3:] == ["≥2.0%", "?"]


def test_an_upgrade_gives_stored_results_the_same_caveats(start_server, database_url):
    server = start_server(database_url=database_url)
    runs = [post_shares(server), post(server, *(each for each, _ in POSTED), ceilings=CEILINGS)]
    wait_for_trends(server)
    before = [caveats_of(server, run) for run in runs]
    kept = text("SELECT series_id, share_caveat FROM trends ORDER BY series_id")
    with server.database.writing() as session:
        trends = session.execute(kept).all()
        for table in ("results", "trends"):
            session.execute(text(f"ALTER TABLE {table} DROP COLUMN share_caveat"))
        session.execute(text("UPDATE alembic_version SET version_num = '0011'"))
        upgrade(session, "0012")
        assert session.execute(kept).all() == trends
    assert [caveats_of(server, run) for run in runs] == before
