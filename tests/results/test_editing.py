from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text
from sqlmodel import select

from kernelwatch_app.regressions import delete_runs
from kernelwatch_app.results.tables import ResultRow, RunRow
from tests.support.programs import wait_until
from tests.support.runs import all_series, get, history, post, result


def series_id(store, kernel="mine"):
    return history(store, kernel)["series_id"]


def test_an_excluded_point_stays_on_the_chart_and_can_be_restored(store):
    post(store, 1)
    post(store, 9)
    path = f"/results/{history(store)['result_ids'][1]}/exclusion"

    store.api.put(path, json={"reason": "the fan had stopped"}).raise_for_status()
    assert history(store)["excluded"] == [{"index": 1, "reason": "the fan had stopped"}]
    assert all_series(store)[0]["sparkline"] == [1]

    store.api.delete(path).raise_for_status()
    assert all_series(store)[0]["sparkline"] == [1, 9]


def test_excluding_a_point_that_is_being_deleted_finds_it_gone(start_server, postgres):
    server = start_server(database_url=postgres.new_database())
    run_id = post(server, 1)["id"]
    path = f"/results/{history(server)['result_ids'][0]}/exclusion"
    blocked = text("SELECT count(*) FROM pg_locks WHERE NOT granted")
    with ThreadPoolExecutor() as pool:
        with server.database.writing() as session:
            delete_runs(session, [session.get(RunRow, run_id)])
            exclusion = pool.submit(server.api.put, path, json={"reason": "noise"})
            wait_until(lambda: session.scalar(blocked), "the exclusion to wait")
        assert exclusion.result().status_code == 404


def test_a_note_belongs_to_a_point_of_its_own_series(store):
    post(store, 1, result(1, "other"))
    path = f"/series/{series_id(store)}/notes"
    (mine,), (other,) = history(store)["result_ids"], history(store, "other")["result_ids"]

    assert store.api.post(path, json={"text": "x", "result_id": other}).status_code == 422
    note = store.api.post(path, json={"text": "New cooler", "result_id": mine}).json()
    assert history(store)["notes"] == [note]
    assert (note["author"], note["text"]) == ("admin", "New cooler")

    store.api.delete(f"/notes/{note['id']}").raise_for_status()
    assert history(store)["notes"] == []


def test_a_renamed_series_takes_results_under_both_names(store):
    post(store, 1, result(1, "taken"))
    path = f"/series/{series_id(store)}"
    assert store.api.patch(path, json={"kernel": "taken"}).status_code == 409

    store.api.patch(path, json={"kernel": "better"}).raise_for_status()
    post(store, 2)
    post(store, result(3, "better"))

    assert history(store, "better")["values"] == [1, 2, 3]
    assert all_series(store, q="mine") == []
    store.api.patch(path, json={"kernel": "mine"}).raise_for_status()
    assert history(store)["values"] == [1, 2, 3]


def test_merged_series_interleave_and_stay_merged(store):
    post(store, result(1, "old"), result(1, "rate", unit="GB/s"))
    post(store, 2)
    post(store, result(3, "old"))
    merge = f"/series/{series_id(store, 'old')}/merge"
    assert store.api.post(merge, json={"into": series_id(store, "rate")}).status_code == 422

    store.api.post(merge, json={"into": series_id(store)}).raise_for_status()
    post(store, result(4, "old"))

    assert history(store)["values"] == [1, 2, 3, 4]
    assert all_series(store, kernel="old") == []


def test_renaming_a_kernel_joins_what_began_under_its_new_name(store):
    post(store, *(result(1, "old", params={"n": n}) for n in (1, 2)))
    post(store, result(2, "new", params={"n": 1}))
    before = [series["id"] for series in all_series(store, kernel="old")]

    body = {"project": store.project, "kernel": "old", "to": "new"}
    assert store.api.post("/kernels/rename", json=body).json() == {"series_ids": before}

    found = [(series["kernel"], series["sparkline"]) for series in all_series(store)]
    assert found == [("new", [1, 2]), ("new", [1])]


@pytest.mark.parametrize(
    ("asked", "count"),
    [({}, 2), ({"operation": None}, 2), ({"operation": "a"}, 1), ({"without_operation": True}, 1)],
)
def test_a_rename_covers_every_operation_unless_it_is_held_to_one_or_to_none(store, asked, count):
    post(store, result(1, "old", operation="a"), result(1, "old", operation=None))

    body = {"project": store.project, "kernel": "old", "to": "new"} | asked
    store.api.post("/kernels/rename", json=body).raise_for_status()

    assert len(all_series(store, kernel="new")) == count


def test_deleting_a_run_takes_its_points_and_the_series_that_only_it_had(store):
    post(store, 1)
    run = post(store, result(2, samples=[2.0], message="hm"), result(2, "typo"))

    store.api.delete(f"/runs/{run['id']}").raise_for_status()

    assert [series["sparkline"] for series in all_series(store)] == [[1]]
    assert store.api.get(f"/runs/{run['id']}").status_code == 404


def test_a_deleted_series_is_gone_at_once_and_purged_behind(store):
    run = post(store, *[1] * 2500, result(1, "kept"))
    doomed = series_id(store)

    store.api.delete(f"/series/{doomed}").raise_for_status()
    post(store, 7)

    assert store.api.get(f"/series/{doomed}/history").status_code == 404
    assert history(store)["values"] == [7]
    assert len(get(store, f"/runs/{run['id']}/results")["items"]) == 1

    def purged():
        with store.database.reading() as session:
            return not session.exec(select(ResultRow.id).filter_by(series_id=doomed)).first()

    wait_until(purged, "the purge")


def test_a_merge_is_undone_with_all_that_came_under_each_name_since(store):
    post(store, result(1, "a"), result(2, "b"), result(3, "c"))
    a, b, c = (series_id(store, kernel) for kernel in "abc")
    store.api.post(f"/series/{a}/notes", json={"text": "of a"}).raise_for_status()
    for source, target in ((a, b), (b, c)):
        store.api.post(f"/series/{source}/merge", json={"into": target}).raise_for_status()
    post(store, result(10, "a"), result(20, "b"), result(30, "c"))
    assert get(store, f"/series/{a}")["id"] == c
    assert store.api.delete(f"/series/{a}").status_code == 404

    store.api.delete(f"/series/{c}/merged/{b}").raise_for_status()
    assert [each["id"] for each in get(store, f"/series/{b}/merged")] == [a]
    store.api.delete(f"/series/{b}/merged/{a}").raise_for_status()
    post(store, result(100, "a"))

    assert [history(store, kernel)["values"] for kernel in "abc"] == [
        [1, 10, 100],
        [2, 20],
        [3, 30],
    ]
    assert (series_id(store, "a"), len(history(store, "a")["notes"])) == (a, 1)


def test_series_that_a_rename_joined_are_parted_after_renaming_back(store):
    post(store, result(1, "old"), result(2, "taken"))
    old, taken = series_id(store, "old"), series_id(store, "taken")

    def rename(kernel, to):
        body = {"project": store.project, "kernel": kernel, "to": to}
        store.api.post("/kernels/rename", json=body).raise_for_status()

    rename("old", "taken")
    post(store, result(3, "taken"))
    assert store.api.delete(f"/series/{old}/merged/{taken}").status_code == 409
    rename("taken", "old")
    store.api.delete(f"/series/{old}/merged/{taken}").raise_for_status()

    assert [history(store, kernel)["values"] for kernel in ("old", "taken")] == [[1], [2, 3]]
