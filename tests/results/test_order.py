from itertools import permutations

from kernelwatch.wire.runs import Run
from kernelwatch_app.results.ingest.run import ingest_run
from tests.support.counting import statements
from tests.support.runs import all_series, at, commit, get, history, post, result


def test_a_backfill_lands_in_its_place(store):
    for minutes in (3, 1, 4, 2):
        post(store, minutes, commit=commit(f"c{minutes}", minutes))

    assert history(store)["values"] == [1, 2, 3, 4]
    assert all_series(store)[0]["latest"]["value"] == 4


def test_a_commit_follows_its_parent_whatever_the_clocks_and_the_arrival(store):
    minutes = {1: 10, 2: 10, 3: 5}
    for attempt, arrival in enumerate(permutations(minutes)):
        kernel = f"attempt-{attempt}"
        for n in arrival:
            made = commit(f"{kernel}-{n}", minutes[n], parent=f"{kernel}-{n - 1}")
            post(store, result(n, kernel), commit=made)

        assert history(store, kernel)["values"] == [1, 2, 3], arrival


def test_commits_of_one_time_that_come_newest_first_move_no_others(store):
    post(store, 1, commit=commit("c1", 0))
    post(store, 13, commit=commit("later", 1))
    with statements(store) as seen:
        for n in range(12, 1, -1):
            post(store, n, commit=commit(f"c{n}", 0, parent=f"c{n - 1}"))

    assert history(store)["values"] == list(range(1, 14))
    assert sum(statement.startswith("UPDATE commits") for statement, _ in seen) <= 12


def test_commits_that_are_each_others_parent_are_stored(store):
    post(store, 1, commit=commit("a", 1, parent="b"))
    post(store, 2, commit=commit("b", 1, parent="a"))
    post(store, 3, commit=commit("c", 1, parent="c"))

    assert sorted(history(store)["values"]) == [1, 2, 3]


def test_reruns_and_runs_without_a_commit_sort_by_their_start(store):
    post(store, 2, commit=commit("a", 0), started_at=at(90))
    post(store, 4, started_at="2026-03-01T00:30:00-02:00")
    post(store, 1, commit=commit("a", 0), started_at=at(80))
    post(store, 3, started_at=at(60))

    assert history(store)["values"] == [1, 2, 3, 4]


def test_a_commit_moves_when_its_time_becomes_known(store):
    post(store, 1, commit=commit("old"), started_at=at(50))
    post(store, 3, commit=commit("new", 10))
    post(store, 2, commit=commit("old", 5), started_at=at(60))

    assert history(store)["values"] == [1, 2, 3]


def test_an_imported_history_keeps_the_order_of_its_file(store):
    with store.database.writing() as session:
        previous = None
        for value, minutes in enumerate([5, 9, 2, 2, 7], start=1):
            made = commit(f"c{value}", minutes)
            run = Run(testbed="bench", project=store.project, commit=made, results=[result(value)])
            previous = ingest_run(session, run, after=previous)

    assert history(store)["values"] == [1, 2, 3, 4, 5]


def test_other_branches_stay_out_of_mains_history(store):
    post(store, 5, commit=commit("f", 1, "feature"))
    assert all_series(store)[0]["branch"] == "feature"
    post(store, 1, commit=commit("m", 2))
    post(store, 2)
    post(store, 7, commit=commit("u", 3, None))

    assert history(store)["values"] == history(store, branch="main")["values"] == [1, 2]
    assert history(store, branch="feature")["values"] == [5]
    assert all_series(store, branch="feature")[0]["sparkline"] == [5]
    assert all_series(store, branch="absent") == []
    branches = get(store, "/facets", project=store.project)["branches"]
    assert [each["name"] for each in branches] == ["main", "(unknown)", "feature"]


def test_the_main_branch_is_the_one_that_git_names_until_a_person_sets_it(store):
    post(store, 1, commit=commit("a", 1, "main"))
    post(store, 2, commit=commit("b", 2, "trunk", main_branch="trunk"))
    assert (history(store)["branch"], history(store)["values"]) == ("trunk", [1, 2])
    assert history(store, branch="main")["values"] == [1, 2]
    post(store, 3, commit=commit("c", 3, "next", main_branch="trunk"))
    post(store, 4, commit=commit("d", 4, "trunk", main_branch="trunk"))

    store.api.patch(f"/projects/{store.project}", json={"main_branch": "next"}).raise_for_status()
    post(store, 5, commit=commit("e", 5, "trunk", main_branch="trunk"))
    post(store, 6, commit=commit("f", 6, "main"))

    assert history(store)["values"] == [1, 2, 3]
    assert history(store, branch="trunk")["values"] == [4, 5]
    assert history(store, branch="main")["values"] == [6]


def test_only_tracking_runs_enter_history(store):
    post(store, 1, result(8, variant="base"))
    told = commit("pr", 1, "evil", main_branch="evil")
    run = post(store, 9, result(9, "unseen"), purpose="compare", commit=told)

    assert [series["sparkline"] for series in all_series(store)] == [[1]]
    assert history(store)["branch"] == "main"
    assert len(get(store, f"/runs/{run['id']}/results")["items"]) == 2
