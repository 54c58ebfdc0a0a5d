import json

import pytest

from tests.support.runs import all_series, get, post, result

GOOD = '{"kernel": "good", "value": 1, "unit": "s"}'


def second(members):
    return f'"results": [{GOOD}, {{"kernel": "k", {members}}}]'


REFUSED = [
    (second('"value": NaN, "unit": "s"'), 422, "results.1.value"),
    (second('"value": 1e999, "unit": "J"'), 422, "results.1.value"),
    (second('"value": -1, "unit": "s"'), 422, "results.1"),
    (second('"value": 1'), 422, "results.1.unit"),
    (second('"value": 1e308, "unit": "h", "status": "error"'), 422, "results.1.value"),
    (second('"value": 1, "unit": "h", "samples": [1e308]'), 422, "results.1.samples"),
    (second('"value": 1, "unit": "s", "params": {"m": [1]}'), 422, "results.1.params.m"),
    (second('"value": 1, "unit": "s", "params": {"m": NaN}'), 422, "results.1.params.m"),
    (second('"value": 1, "unit": "s\\u0000"'), 422, "results.1.unit"),
    (second('"value": 1, "unit": "\\ud800"'), 400, "body"),
    (second('"value": true, "unit": "s"'), 422, "results.1.value"),
    (second('"value": 1, "unit": "s", "stauts": "incorrect"'), 422, "results.1.stauts"),
    (f'"result": [{GOOD}]', 422, "result"),
    ('"Commit": {"sha": "a", "branch": "feature"}', 422, "Commit"),
    ('"branch": "feature"', 422, "branch"),
    ('"started_at": "2026-03-01T10:00:00"', 422, "started_at"),
    ('"started_at": "0001-01-01T00:00:00+14:00"', 422, "started_at"),
    ('"commit": {"sha": "a", "time": "9999-12-31T23:59:59-14:00"}', 422, "commit.time"),
    ('"commit": {"sha": "a", "brunch": "main"}', 422, "commit.brunch"),
    (f'"environment": {"[" * 100_000}{"]" * 100_000}', 400, "body"),
    ('"results": [', 400, "body"),
]


def test_a_bad_run_is_refused_by_field_and_stores_nothing(store):
    for members, status, field in REFUSED:
        body = f'{{"testbed": "bench", "project": "{store.project}", {members}}}'
        reply = store.api.post("/runs", content=body)

        assert (reply.status_code, reply.json()["field"]) == (status, field), members[:200]
        assert reply.headers["content-type"] == "application/problem+json"
    assert all_series(store) == get(store, "/runs", project=store.project)["items"] == []


def test_a_run_that_was_read_back_can_be_posted_again_with_keys_of_ones_own(store):
    run = post(store, 1)
    results = get(store, f"/runs/{run['id']}/results")["items"]

    reply = store.api.post("/runs", json=run | {"results": results, "pipeline": 7})

    assert (reply.status_code, reply.json()["status_counts"]) == (201, run["status_counts"])


def test_extreme_but_finite_numbers_can_be_read_back(store):
    case = {"operation": "gemv", "params": {"m": 512, "n": 512}}
    huge = {"operation": "gemv", "params": {"m": 2**62, "n": -1}}
    run = post(store, result(5e-324, **case), result(1e11, "cublas", **case), result(1, **huge))

    assert len(get(store, f"/runs/{run['id']}/results")["items"]) == 3
    for series in all_series(store):
        get(store, f"/series/{series['id']}/history", measure="gflops")


def test_impossible_ids_cursors_and_text_are_refused(store):
    for path, field in [
        (f"/series/{10**30}/history", "series_id"),
        ("/runs/-1", "run_id"),
        (f"/runs?cursor={10**30}", "cursor"),
        ("/series?cursor=%FF", "cursor"),
        ("/series?kernel=%00", "kernel"),
        ("/sources/%00", "source_hash"),
    ]:
        reply = store.api.get(path)
        assert (reply.status_code, reply.json()["field"]) == (422, field), path
    assert store.api.get(f"/results/{2**53 - 1}").status_code == 404


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(start_server, chunked):
    body = json.dumps({"testbed": "bench", "padding": "x" * 2**20}).encode()

    reply = start_server(max_body_mb=1).api.post("/runs", content=iter([body]) if chunked else body)

    assert reply.status_code == 413
    assert "KERNELWATCH_MAX_BODY_MB" in reply.json()["detail"]


def test_json_is_read_as_curl_and_windows_send_it(store):
    body = json.dumps({"testbed": "bench", "project": store.project}).encode("utf-8-sig")
    form = {"Content-Type": "application/x-www-form-urlencoded"}

    assert store.api.post("/runs", content=body, headers=form).status_code == 201


@pytest.mark.parametrize(
    ("run", "field"),
    [
        ({"started_at": "2900-01-01T00:00:00Z"}, "started_at"),
        ({"results": [result(1, samples=[1, -1])]}, "results.0.samples"),
    ],
)
def test_a_start_far_ahead_and_a_negative_time_are_refused(store, run, field):
    reply = store.api.post("/runs", json={"testbed": "bench", "project": store.project, **run})

    assert (reply.status_code, reply.json()["field"]) == (422, field)
