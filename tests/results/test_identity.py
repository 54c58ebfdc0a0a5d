import pytest

from tests.support.runs import all_series, get, history, post, result

GEMV = {"operation": "gemv", "params": {"m": 512, "n": 256}}


def test_spellings_of_one_case_are_one_series(store):
    post(store, result(1, **GEMV))
    post(store, result(2, operation="gemv", params={"n": 256.0, "m": 512}))
    post(store, result(3, operation="gemv", params={"m": 512, "n": 256, "dtype": "f32"}))
    post(store, result(4000, unit="ms", **GEMV))

    assert history(store)["values"] == [1, 2, 3, 4]
    assert all_series(store)[0]["params"]["dtype"] == "f32"


def test_hardware_method_metric_and_origin_each_split_a_series(store):
    post(store, result(**GEMV), result(builtin=True, **GEMV), result(metric="warm", **GEMV))
    post(store, result(**GEMV), testbed="other")
    post(store, result(**GEMV), method="nvbench")
    post(store, result(operation="gemv", params={"m": 512, "n": 256, "dtype": "f64"}))

    assert [len(series["sparkline"]) for series in all_series(store)] == [1] * 6


def test_software_marks_a_history_and_does_not_split_it(store):
    for driver, source in [("550", "a"), ("550", "b"), ("560", "b")]:
        built = result(build={"source_hash": source})
        run = post(store, built, environment={"driver": driver, "host": "box"})

    found = history(store)
    assert found["source_changes"] == [1]
    assert found["environment_changes"] == [
        {"index": 2, "differences": [{"name": "driver", "before": "550", "after": "560"}]}
    ]
    assert run["environment"]["driver"] == "560"


def test_a_posted_result_of_a_builtin_operation_gets_rates_and_a_baseline(store):
    case = {"operation": "gemm", "params": {"m": 1000, "n": 1000, "k": 1000}}
    run = post(store, result(0.004, **case), result(0.001, "cublas", **case))

    cublas, mine = all_series(store)
    assert mine["baseline_id"] == cublas["baseline_id"] == cublas["id"]
    assert mine["latest"]["vs_baseline"] == 0.25
    assert history(store, measure="gflops")["values"] == [pytest.approx(500)]
    stored = get(store, f"/runs/{run['id']}/results")["items"][0]
    assert (stored["counts"]["flops"], stored["baseline"]) == (2e9, "cublas")


def test_another_metric_keeps_its_unit_and_refuses_a_different_one(store):
    post(store, result(800, unit="GB/s", metric="bandwidth", direction="higher"))
    changed = [result(1, "new"), result(9e5, unit="MB/s", metric="bandwidth")]

    reply = store.api.post(
        "/runs", json={"testbed": "bench", "project": store.project, "results": changed}
    )

    assert (reply.status_code, reply.json()["field"]) == (422, "results.1.unit")
    (series,) = all_series(store)
    assert (series["unit"], series["direction"], series["sparkline"]) == ("GB/s", "higher", [800])
    assert len(get(store, "/runs", project=store.project)["items"]) == 1


def test_long_names_that_differ_only_at_their_end_stay_apart(store):
    name = "".join(chr(0x4E00 + index) for index in range(7000))
    post(store, result(1, f"{name}<1>"), result(2, f"{name}<2>"))

    assert sorted(series["kernel"][-3:] for series in all_series(store)) == ["<1>", "<2>"]


def test_a_testbed_takes_its_ceilings_from_tracked_runs_only(store):
    post(store, testbed=store.project, ceilings={"read_gb_per_s": 3000})
    post(store, testbed=store.project, ceilings={"read_gb_per_s": 1}, purpose="compare")

    (testbed,) = (t for t in get(store, "/testbeds")["items"] if t["name"] == store.project)
    assert testbed["ceilings"]["read_gb_per_s"] == 3000


def test_a_token_held_to_a_project_sets_the_ceilings_of_its_own_testbeds_only(store):
    held = store.http(store.new_token("submit", project=f"{store.project}-other"))
    shared, own = f"{store.project}-shared", f"{store.project}-own"
    post(store, testbed=shared, ceilings={"read_gb_per_s": 3000})
    for testbed in (shared, own):
        run = {"testbed": testbed, "results": [result()], "ceilings": {"read_gb_per_s": 1}}
        held.post("/runs", json=run).raise_for_status()

    ceilings = {each["name"]: each["ceilings"] for each in get(store, "/testbeds")["items"]}
    assert [ceilings[name]["read_gb_per_s"] for name in (shared, own)] == [3000, 1]
