from concurrent.futures import ThreadPoolExecutor

from tests.support.runs import all_series, get, history, post, result


def test_a_run_sent_many_times_at_once_under_one_key_is_stored_once(store):
    def send(value):
        body = {"testbed": "bench", "project": store.project, "results": [result(value)]}
        return store.api.post("/runs", json=body, headers={"Idempotency-Key": store.project})

    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(send, [1] * 6))

    assert len({(reply.status_code, reply.json()["id"]) for reply in replies}) == 1
    assert (send(2).status_code, send(2).json()["field"]) == (409, "Idempotency-Key")
    assert history(store)["values"] == [1]


def test_first_runs_that_race_make_each_series_once(store):
    def send(turn):
        kernels = sorted(map(str, range(20)), reverse=turn % 2)
        post(store, *(result(1, kernel) for kernel in kernels), testbed=store.project)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(send, range(6)))

    assert [len(series["sparkline"]) for series in all_series(store)] == [6] * 20
    assert len(get(store, "/runs", project=store.project)["items"]) == 6


def test_one_token_cannot_use_up_anothers_key(store):
    run, key = {"testbed": "bench", "project": store.project}, {"Idempotency-Key": store.project}
    pull_request = store.http(store.new_token("submit", compare_only=True))
    pull_request.post("/runs", json=run | {"purpose": "compare"}, headers=key).raise_for_status()

    assert store.api.post("/runs", json=run, headers=key).json()["purpose"] == "track"
