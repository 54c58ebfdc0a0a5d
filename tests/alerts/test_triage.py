"""Triage, and rules."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.alerts.watching import (
    add_rule,
    events,
    on_both,
    post_history,
    regressions,
    states,
    steady,
    stepped,
)
from tests.support.runs import get, post, result


def test_triage_keeps_a_history_and_outlives_later_points(app):
    post_history(app, stepped())
    (found,) = regressions(app)
    path = f"/regressions/{found['id']}"
    app.api.patch(path, json={"state": "expected", "note": "Now accumulates in f64"})
    app.api.patch(path, json={"note": "Agreed"})
    post_history(app, steady(5, 1.2e-3) + steady(8), first=18)
    assert regressions(app, state="open") == []
    triage = get(app, path)["triage"]
    assert [(each["state"], each["note"], bool(each["author"])) for each in triage] == [
        ("open", "", False),
        ("expected", "Now accumulates in f64", True),
        ("expected", "Agreed", True),
    ]


def test_a_regression_that_a_person_reopened_stays_open(app):
    post_history(app, [1.0, None, 1.0], first=1)
    (found,) = regressions(app, state="fixed")
    app.api.patch(f"/regressions/{found['id']}", json={"state": "open"}).raise_for_status()
    post_history(app, [1.0], backfill=True)
    run = post(app, 1.0)
    (point,) = get(app, f"/runs/{run['id']}/results")["items"]
    app.api.put(f"/results/{point['id']}/exclusion", json={"reason": "hot"}).raise_for_status()
    assert states(app) == ["open"]


def test_bulk_triage_takes_all_or_none(app):
    post_history(app, stepped() + steady(8, 2e-3))
    ids = [each["id"] for each in regressions(app)]
    refused = app.api.post("/regressions/triage", json={"ids": [*ids, 10**9], "state": "noise"})
    assert refused.status_code == 404
    assert len(regressions(app, state=["open", "acknowledged"])) == 2
    app.api.post("/regressions/triage", json={"ids": ids, "state": "noise"}).raise_for_status()
    assert states(app) == ["noise", "noise"]


def test_a_token_of_another_project_neither_sees_nor_triages(app):
    post_history(app, stepped())
    (found,) = regressions(app)
    stranger, path = (
        app.http(app.new_token("submit", project="other")),
        f"/regressions/{found['id']}",
    )
    assert stranger.get("/regressions").json()["items"] == []
    assert stranger.get(path).status_code == 404
    assert stranger.patch(path, json={"state": "noise"}).status_code == 404
    assert stranger.get(f"/series/{found['changes'][0]['series']['id']}/changes").status_code == 404
    assert stranger.post("/rules", json={"project": app.project, "least_effect": 9}).is_client_error
    assert stranger.post("/rules", json={"least_effect": 9}).json()["project"] == "other"


def test_a_rule_sets_the_least_effect_of_the_series_that_match(app):
    add_rule(app, kernel="gemv*", least_effect=0.01)
    add_rule(app, kernel="gemv[f16*", params="m=4*", least_effect=0.5)

    def shaped(m):
        return [result(value, params={"m": m, "n": 4}) for value in stepped()]

    post_history(app, {"gemv[f16]": shaped(4096), "gemv[f16,t]": shaped(64), "gemvf": shaped(4096)})
    (found,) = regressions(app)
    assert {each["series"]["kernel"] for each in found["changes"]} == {"gemv[f16,t]", "gemvf"}


@pytest.mark.parametrize(("hours", "expected"), [(1, []), (-1, ["regression.opened"])])
def test_a_mute_holds_back_the_alert_until_it_ends(app, hook, hours, expected):
    add_rule(app, muted_until=(datetime.now(UTC) + timedelta(hours=hours)).isoformat())
    post_history(app, stepped())
    assert len(regressions(app)) == 1
    assert events(app, hook) == expected


def test_a_rule_can_be_replaced_and_deleted(app):
    path = f"/rules/{add_rule(app, least_effect=0.5)['id']}"
    assert app.api.put(path, json={"project": app.project}).status_code == 422
    rule = app.api.put(path, json={"project": app.project, "least_effect": 0.9}).json()
    assert rule in get(app, "/rules")["items"]
    assert app.api.delete(path).status_code == 204
    post_history(app, stepped())
    assert len(regressions(app)) == 1


@on_both
def test_triage_outlives_the_runs_on_either_side_of_the_change(app):
    post_history(app, stepped())
    (found,) = regressions(app)
    app.api.patch(f"/regressions/{found['id']}", json={"state": "expected"})
    for side in ("good", "bad"):
        app.api.delete(f"/runs/{found['range'][side]['run_id']}").raise_for_status()

    (kept,) = regressions(app)
    assert (kept["id"], kept["state"]) == (found["id"], "expected")
    assert [kept["range"][side]["subject"] for side in ("good", "bad")] == [
        "Commit 10",
        "Commit 13",
    ]
