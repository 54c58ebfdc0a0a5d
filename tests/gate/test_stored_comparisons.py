import json

import pytest

from tests.support.repositories import Repository
from tests.support.runs import at, commit, get, post, result

A, B, C = "a1b2c3d" + "0" * 33, "b2c3d4e" + "0" * 33, "b2c3fff" + "0" * 33


def compared(server, base, head, **more):
    return get(server, "/compare", base=base, head=head, **more)


def values(comparison):
    return [(row["base"]["value"], row["head"]["value"]) for row in comparison["rows"]]


def test_commits_branches_and_runs_all_name_a_side(each_server):
    old = post(each_server, 1.0, commit=commit(A, 1))["id"]
    post(each_server, 2.0, commit=commit(B[:7], 2))
    new = post(each_server, 3.0, commit=commit(C, 3, "feature"))["id"]
    assert values(compared(each_server, A[:7], B)) == [(1, 2)]
    assert values(compared(each_server, "main", "feature")) == [(2, 3)]
    assert values(compared(each_server, old, f"run:{new}")) == [(1, 3)]
    assert each_server.api.get("/compare", params={"base": A, "head": "b2c3"}).status_code == 422
    unknown = each_server.api.get("/compare", params={"base": A, "head": "nightly"})
    assert (unknown.status_code, unknown.json()["field"]) == (404, "head")


def test_a_row_is_judged_by_its_own_series_history(server):
    for number in range(12):
        wobble = 1 + 0.1 * (number % 2)
        post(
            server, result(1, "quiet"), result(wobble, "noisy"), commit=commit(f"c{number}", number)
        )
    post(server, result(1.04, "quiet"), result(1.144, "noisy"), commit=commit(A, 20, "feature"))
    rows = compared(server, "main", "feature")["rows"]
    assert [(row["kernel"], row["verdict"], row["noise_source"]) for row in rows] == [
        ("quiet", "slower", "history"),
        ("noisy", "inconclusive", "history"),
    ]


def test_old_commits_are_judged_by_the_noise_of_their_own_time(each_server):
    for number in range(90):
        wobble = 1 + 0.1 * (number % 2)
        calmed, roughened = (wobble, 1 + 0.04 * (number > 85)), (1 + 0.04 * (number > 3), wobble)
        results = result(calmed[number >= 30], "calmed"), result(roughened[number >= 30], "rough")
        post(each_server, *results, commit=commit(f"c{number}", number))

    def verdicts(base, head):
        return {row["kernel"]: row["verdict"] for row in compared(each_server, base, head)["rows"]}

    assert verdicts("c2", "c5") == {"calmed": "inconclusive", "rough": "slower"}
    assert verdicts("c84", "c87") == {"calmed": "slower", "rough": "inconclusive"}
    assert verdicts("c2", "c87") == {"calmed": "inconclusive", "rough": "inconclusive"}


def test_a_commit_is_the_median_of_its_clean_runs_that_are_not_excluded(server):
    post(server, 1.0, commit=commit(A, 1))
    runs = [post(server, v, commit=commit(B, 2), started_at=at(v))["id"] for v in (2, 3, 4, 50)]
    post(server, 60.0, commit=commit(B, 2, dirty=True))
    (outlier,) = get(server, f"/runs/{runs[-1]}/results")["items"]
    server.api.put(
        f"/results/{outlier['id']}/exclusion", json={"reason": "shared"}
    ).raise_for_status()
    assert values(compared(server, A, B)) == values(compared(server, A, "main")) == [(1, 3)]


def test_a_branch_is_its_newest_commit_on_each_testbed_and_testbeds_can_be_compared(each_server):
    post(each_server, 10.0, testbed="board", commit=commit(A, 1))
    post(each_server, 1.0, testbed="card", commit=commit(A, 1))
    post(each_server, 2.0, testbed="card", commit=commit(B, 2))
    assert values(compared(each_server, A, "main")) == [(1, 2), (10, 10)]
    assert values(compared(each_server, A, "main", testbed="board")) == [(10, 10)]
    assert values(compared(each_server, "testbed:card", "testbed:board")) == [(2, 10)]


def test_a_later_run_with_no_commit_does_not_stand_for_the_branch(each_server):
    post(each_server, 1.0, commit=commit(A, 1))
    post(each_server, result(5.0, "nightly"), started_at=at(9))
    post(each_server, 2.0, commit=commit(B, 2, "feature"))
    assert values(compared(each_server, "main", "feature")) == [(1, 2)]


def test_two_reports_that_are_named_after_their_files_are_still_paired(tmp_path):
    folder = Repository(tmp_path)
    folder.write({"old.csv": "N,Triton\n8,90.5\n", "new.csv": "N,Triton\n8,45.5\n"})
    folder.kernelwatch("compare", "old.csv", "new.csv", "--unit", "TFLOPS", status=1)


def test_pairing_two_spellings_of_a_param_gives_a_warning(tmp_path):
    folder = Repository(tmp_path)
    folder.write({f"{v}.csv": f"kernel,params,us\nk,v={v},5\n" for v in ("1.1", "1.10")})
    done = folder.kernelwatch("compare", "1.1.csv", "1.10.csv", status=0)
    assert "1.10.csv: 'v=1.10' is read as the number 1.1" in done.stdout


def test_a_terminal_that_knows_only_ascii_still_gets_the_table(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    folder = Repository(tmp_path)
    folder.write({"a.csv": "kernel,us\nk,5\n"})
    assert "5.00 us" in folder.kernelwatch("compare", "a.csv", "a.csv", status=0).stdout


def test_a_token_of_one_project_compares_nothing_of_another(server):
    run = post(server, 1.0, commit=commit(A, 1))["id"]
    outsider = server.http(server.new_token("read", project="other"))
    for name in (f"run:{run}", A, "main", "testbed:bench"):
        assert outsider.get("/compare", params={"base": name, "head": name}).status_code == 404


def test_the_command_resolves_names_through_git_and_exits_by_the_outcome(server, tmp_path):
    repository = Repository(tmp_path / "repository", server)
    for minutes, value in enumerate((1.0, 1.5)):
        post(server, result(value, "[bold]k"), commit=commit(repository.commit("Edit"), minutes))
    table = repository.kernelwatch("compare", "HEAD~1", "main", status=1).stdout
    assert "slower   [bold]k" in table
    assert "+50.0%" in table
    repository.kernelwatch("compare", "HEAD~1", "HEAD", "--allow", "*k", status=0)
    markdown = server.api.get("/compare.md", params={"base": "run:1", "head": "run:2"})
    assert markdown.text.startswith("### Kernelwatch: Failed: 1 slower")


@pytest.mark.parametrize(
    ("head", "flags", "status", "said"),
    [
        (result(2.0), (), 1, "Failed: 1 slower"),
        (result(2.0), ("--threshold", "150"), 0, "Passed: 1 same"),
        (result(1.0, "renamed"), (), 2, "Nothing could be compared: 1 missing, 1 new"),
        (result(1.0), ("--threshold", "0.05"), 2, "could be 0.05% or 5%"),
    ],
)
def test_two_local_files_need_no_server(tmp_path, head, flags, status, said):
    repository = Repository(tmp_path)
    for name, only in (("base.json", result(1.0)), ("head.json", head)):
        repository.write({name: json.dumps({"testbed": "here", "results": [only]})})
    done = repository.kernelwatch("compare", "base.json", "head.json", *flags, status=status)
    assert said in done.stdout + done.stderr


def test_one_ordinary_run_on_both_sides_says_why_nothing_was_compared(server):
    run = post(server, 1.0)["id"]
    comparison = compared(server, run, run)
    assert comparison["outcome"] == "nothing_compared"
    assert "--against" in comparison["warnings"][-1]


def test_results_that_are_on_both_sides_are_said_to_be(server):
    for testbed in ("idle", "busy"):
        post(server, 1.0, testbed=testbed, commit=commit(A, 1))
    post(server, 1.0, testbed="busy", commit=commit(B, 2))

    def warning(base, head, **more):
        return compared(server, base, head, **more)["warnings"][0]

    assert warning("main", "main").startswith("both sides hold the same results, ")
    assert warning(A, "main").startswith("both sides hold the same results on idle, ")
    assert "same results" not in warning(A, "main", testbed="busy")
