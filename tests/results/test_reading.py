import csv
import hashlib
import io

from kernelwatch_kernels.catalogue import builtin_sources
from tests.support.runs import all_series, at, commit, get, history, post, result

LAUNCH = {
    "entry": "k",
    "grid": [2, 1, 1],
    "block": [64, 1, 1],
    "registers": 40,
    "shared_bytes": 0,
    "local_bytes": 0,
    "blocks_per_sm": 8,
    "occupancy": 0.5,
    "limiter": "registers",
}


def test_a_result_comes_back_with_its_evidence_samples_and_source(store):
    path, text = next(iter(builtin_sources().items()))
    digest = hashlib.sha256(text.encode()).hexdigest()
    evidence = {
        "status": "ok",
        "samples": [0.1 + 0.2, 1e-9, 3.0],
        "launches": [LAUNCH],
        "message": "It is slow.",
    }
    post(store, 1)
    built = result(2, **evidence, build={"files": {path: digest}}, accuracy={"error": 1e-7})
    post(store, built, environment={"driver": "560"})

    first, second = history(store)["result_ids"]
    found = get(store, f"/results/{second}")
    assert {name: found[name] for name in evidence} == evidence
    assert (found["previous_id"], found["next_id"]) == (first, None)
    assert found["run"]["environment"] == {"driver": "560"}
    assert get(store, f"/sources/{found['build']['files'][path]}")["text"] == text
    registers = history(store, measure="registers")
    assert registers["values"] == [None, 40]
    assert [m["name"] for m in registers["measures"]] == [
        "value",
        "registers",
        "occupancy",
        *("shared_bytes", "local_bytes", "launch_count", "block_threads", "grid_blocks"),
        "error",
    ]


def test_what_several_launches_take_is_charted_by_the_most_of_each(store):
    other = {"grid": [3, 5, 1], "block": [8, 4, 1], "shared_bytes": 4096, "occupancy": 0.25}
    post(store, result(1, launches=[LAUNCH | {"local_bytes": 16}, LAUNCH | other]))

    expected = {"shared_bytes": 4096, "local_bytes": 16, "occupancy": 0.25, "launch_count": 2}
    expected |= {"block_threads": 64, "grid_blocks": 15}
    assert {name: history(store, measure=name)["values"][0] for name in expected} == expected


def test_failures_are_points_with_no_value(store):
    post(store, 1, commit=commit("a" * 40, 1, subject="Start"))
    post(store, result(0.5, status="incorrect"), commit=commit("b", 2, dirty=True))
    post(store, result(None, message="it does not compile"))

    found = history(store, details=True)
    assert found["values"] == [1, None, None]
    assert found["statuses"] == ["unchecked", "incorrect", "error"]
    assert (found["commits"], found["dirty"]) == (["a" * 12, "b", None], [1])
    assert found["subjects"] == ["Start", None, None]
    assert all_series(store)[0]["latest"]["status"] == "error"


def test_a_history_can_be_narrowed_to_a_span_of_time(store):
    for minutes in range(1, 5):
        post(store, minutes, started_at=at(minutes))
    times = history(store)["times"]

    assert history(store, since=times[1], until=times[2])["values"] == [2, 3]
    assert history(store, since=times[3] + 1)["values"] == []


def test_a_long_history_is_thinned_and_keeps_its_spike_step_and_failure(store):
    values = [1.0] * 333 + [1.1] * 367
    values[100], values[500] = 5.0, None
    post(store, *values)
    whole = history(store)["result_ids"]

    thinned = history(store, max_points=50)

    assert thinned["total"] == 700
    assert len(thinned["values"]) <= 50
    assert {whole[index] for index in (0, 100, 332, 333, 500, 699)} <= set(thinned["result_ids"])


def test_series_are_paged_in_reading_order_and_searched_by_words(store):
    sizes = [1024, 64, 512]
    post(store, *(result(1, k, operation="scan", params={"n": n}) for n in sizes for k in "BA"))
    post(store, result(1, "100%_done"))

    listed = list(store.client().items("/series", project=store.project, limit=2))

    assert [(each["params"].get("n"), each["kernel"]) for each in listed] == [
        *((n, kernel) for n in sorted(sizes) for kernel in "AB"),
        (None, "100%_done"),
    ]
    assert get(store, "/series", project=store.project, q="SCAN n=512", limit=1)["total"] == 2
    assert len(all_series(store, q="%")) == 1
    assert get(store, "/facets", project=store.project)["operations"] == [
        {"name": "scan", "count": 6}
    ]


def test_runs_are_paged_newest_first_and_filtered(store):
    ids = [post(store, 1, commit=commit(f"abc{n}", n, f"b{n % 2}"))["id"] for n in range(3)]

    def listed(**filters):
        runs = store.client().items("/runs", project=store.project, limit=2, **filters)
        return [run["id"] for run in runs]

    assert listed() == ids[::-1]
    assert listed(branch="b1") == listed(commit="abc1") == [ids[1]]


def test_csv_holds_exact_values_and_no_formula(store):
    attacks = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "fine;=1"]
    for minutes, subject in enumerate(attacks):
        made = commit(f"c{minutes}", minutes, subject=subject)
        post(store, result(-0.1 - 0.2, "=cmd()", unit="dB"), commit=made)

    text = store.api.get(f"/series/{all_series(store)[0]['id']}/history.csv").text

    rows = list(csv.DictReader(io.StringIO(text)))
    assert [row["subject"] for row in rows] == [*(f"'{each}" for each in attacks[:-1]), "fine;=1"]
    assert {(row["kernel"], float(row["value"])) for row in rows} == {("'=cmd()", -0.1 - 0.2)}
    assert '"fine;=1"' in text


def test_an_operation_narrows_the_testbeds_on_offer(store):
    post(store, result(1, operation="scan"), result(1, operation="sort"), result(1))
    post(store, result(1, operation="sort"), testbed="other")
    facets = get(store, "/facets", project=store.project, operation="scan")

    assert facets["testbeds"] == [{"name": "bench", "count": 1}]
    assert facets["operations"] == [{"name": "scan", "count": 1}, {"name": "sort", "count": 2}]
