"""An import is a record: listed, undone, corrected, and held against the next one."""

import gzip
import json

from tests.imports.test_uploads import SHEET, upload
from tests.support.counting import statements
from tests.support.repositories import Repository
from tests.support.runs import all_series, at, get, history, result

HISTORY = "kernel,time_s,commit,date\nk,1,aaa1,2026-03-01\nk,{},bbb2,2026-03-02\n"


def imports(server):
    return {each["id"]: each["run_count"] for each in get(server, "/imports")["items"]}


def test_an_undone_import_leaves_the_others_and_can_be_imported_again(each_server):
    first = upload(each_server, HISTORY.format(2), filename="old.csv")["id"]
    second = upload(each_server, "kernel,time_s,commit,date\nk,9,ccc3,2026-03-03\n")["id"]
    assert imports(each_server) == {first: 2, second: 1}
    assert each_server.api.delete(f"/imports/{first}").status_code == 204
    assert each_server.api.delete(f"/imports/{first}").status_code == 404
    assert imports(each_server) == {second: 1}
    assert len(get(each_server, "/runs")["items"]) == 1

    # The commits have forgotten the dates that they had, too.
    upload(each_server, HISTORY.format(2).replace("03-01", "03-09"))
    assert history(each_server, "k")["values"] == [2, 1]


def test_only_an_admin_or_its_author_undoes_an_import(server):
    own, other = (server.http(server.new_token("submit")) for _ in range(2))
    outsider = server.http(server.new_token("submit", project="theirs"))
    path = f"/imports/{own.post('/imports?testbed=rig', content=SHEET).json()['id']}"
    assert outsider.get("/imports").json()["items"] == []
    replacing = f"/imports?testbed=rig&replace={path.rpartition('/')[2]}"
    assert other.post(replacing, content=SHEET).status_code == 403
    assert [http.delete(path).status_code for http in (outsider, other, own)] == [404, 403, 204]


def test_a_corrected_file_is_noticed_and_replaces_what_changed(each_server):
    first = upload(each_server, HISTORY.format(20))
    doubled = upload(each_server, HISTORY.format(2))
    assert f"--replace {first['id']}" in doubled["warnings"][0]
    upload(each_server, HISTORY.format("fast"), 422, replace=first["id"])
    assert history(each_server, "k")["values"] == [1, 20, 2]

    last = upload(each_server, HISTORY.format(2), replace=first["id"])
    assert history(each_server, "k")["values"] == [1, 2]
    assert imports(each_server) == {doubled["id"]: 1, last["id"]: 1}
    assert first["run_ids"][0] in [run["id"] for run in get(each_server, "/runs")["items"]]


def test_a_corrected_branch_is_stored(server):
    wrong = upload(server, SHEET, commit="abc1234", branch="mian")
    assert upload(server, SHEET, commit="abc1234", branch="main", replace=wrong["id"])["run_ids"]
    assert [run["commit"]["branch"] for run in get(server, "/runs")["items"]] == ["main"]


def test_importing_again_brings_back_a_deleted_series_and_doubles_no_other(each_server):
    upload(each_server, SHEET)
    each_server.api.delete(f"/series/{all_series(each_server)[0]['id']}").raise_for_status()
    again = upload(each_server, SHEET)
    assert (len(again["run_ids"]), again["warnings"]) == (1, [])
    assert upload(each_server, SHEET)["run_ids"] == []
    histories = [get(each_server, f"/series/{s['id']}/history") for s in all_series(each_server)]
    assert [each["values"] for each in histories] == [[1.5e-3], [2.5e-3]]


def test_a_file_that_continues_no_series_of_the_last_one_like_it_gets_a_warning(each_server):
    sheet = "kernel,n,ticks,time_ms\nscan,8,{},1.5\n"
    first = upload(each_server, sheet.format(48213), filename="a.csv")
    assert first["warnings"] == []
    for dry_run in (True, False):
        (warning,) = upload(each_server, sheet.format(51007), dry_run=dry_run)["warnings"]
        assert f"none of the series that import {first['id']} made" in warning
        assert "'ticks=51007' here, 'ticks=48213' there" in warning
    assert upload(each_server, f"{sheet.format(48213)}sort,8,1,2\n", filename="b")["warnings"] == []
    assert upload(each_server, "name,time_us\nother,5\n", filename="c")["warnings"] == []


def test_a_file_that_ends_some_series_and_begins_others_like_them_gets_a_warning(each_server):
    sheet = "kernel,smem,time_ms\nvendor,0,1.5\nmine,{},2.5\n"
    upload(each_server, sheet.format(8320), filename="a")
    (warning,) = upload(each_server, sheet.format(8448), filename="b")["warnings"]
    assert "'mine' is not continued" in warning
    assert "'smem=8448' here, 'smem=8320' there" in warning
    assert upload(each_server, sheet.format(8448) + "mine,0,9\n", filename="c")["warnings"] == []


def test_series_from_before_imports_were_recorded_are_continued_or_missed(server, tmp_path):
    stored = [result(1, "a", params={"ticks": 37}), result(1, "b", params={"samples": 2391})]
    run = {"testbed": "rig", "method": "csv", "results": stored}
    server.api.post("/runs", json=run).raise_for_status()
    (warning,) = upload(server, "kernel,time_s,samples\nb,2,2655\n")["warnings"]
    assert "params 'none' here, 'samples=2391' there" in warning

    sheet = "kernel,time_s,ticks\na,{},{}\n"
    assert "'ticks' is read as a param" in upload(server, sheet.format(2, 37))["warnings"][0]
    folder = Repository(tmp_path / "folder", server)
    folder.write({f"{n}.csv": sheet.format(n, ticks) for n, ticks in ((2, 37), (3, 37), (4, 41))})
    folder.kernelwatch("import", "3.csv", "--testbed", "rig", status=0)
    assert history(server, "a")["values"] == [1, 2, 3]
    upload(server, sheet.format(4, 41), 422)
    folder.kernelwatch("compare", "2.csv", "3.csv", status=1)
    assert "ticks=fact" in folder.kernelwatch("compare", "3.csv", "4.csv", status=2).stderr


def test_series_of_a_method_that_a_table_named_are_continued(each_server):
    upload(each_server, "method,time_s\nlookup,1\n", column="method=method")
    upload(each_server, "method,time_s\nlookup,2\n")
    assert history(each_server, "upload")["values"] == [1, 2]


def test_two_gpu_models_under_one_testbed_make_two_histories(server):
    sheet = "kernel,gpu,time_s\nk,{},{}\n"
    upload(server, sheet.format("Card A", 1), filename="1")
    assert "go to 'rig Card B'" in upload(server, sheet.format("Card B", 2))["warnings"][0]
    upload(server, sheet.format("Card A", 3), filename="3")
    assert sorted(each["testbed"] for each in all_series(server)) == ["rig", "rig Card B"]


def test_head_is_no_commit_over_http(server):
    assert "git rev-parse" in upload(server, SHEET, 422, commit="HEAD")["detail"]


def test_a_saved_mapping_reads_the_projects_next_file_with_that_header(each_server):
    preview = each_server.api.post("/imports/preview", content="kernel,step_s\nk,2\n").json()
    assert "--column step_s=value:s" in preview["refusal"]
    assert [bool(column["doubt"]) for column in preview["mapping"]["columns"]] == [False, True]
    upload(each_server, "kernel,step_s\nk,2\n", column="step_s=value:steps/s", save_mapping=True)

    later = "Step_s;Kernel\n3;k\n"
    assert upload(each_server, later)["used_saved_mapping"]
    (series,) = all_series(each_server)
    assert (series["unit"], series["direction"]) == ("steps/s", "higher")
    upload(each_server, later, 422, project="other")
    (saved,) = get(each_server, "/import-mappings")["items"]
    each_server.api.delete(f"/import-mappings/{saved['id']}").raise_for_status()
    upload(each_server, later, 422)


def test_a_saved_mapping_still_asks_what_nobody_has_answered(server):
    sheet = "kernel,density,time_ms\nk,0.5,2\n"
    upload(server, sheet, save_mapping=True)
    assert "density=param" in upload(server, f"{sheet}k,0.9,4\n", 422)["detail"]


def test_a_preview_is_bounded_and_counts_the_whole_file(server):
    rows = "".join(f"k,{n},1.5\n" for n in range(8000))
    packed = gzip.compress(f"kernel,n,time_ms\n{rows}".encode())
    reply = server.api.post("/imports?dry_run=true", content=packed)
    assert reply.json()["result_count"] == 8000
    assert 1000 < len(reply.json()["runs"][0]["results"]) < 8000
    assert len(reply.content) < 2.1 * 2**20


def test_commits_of_one_time_that_come_newest_first_cost_no_more_than_oldest_first(server):
    def cost(project, order):
        commits = (
            {"sha": f"c{n}", "parent": f"c{n - 1}", "time": at(0), "branch": "main"} for n in order
        )
        runs = [{"commit": c, "results": [result(1 + int(c["sha"][1:]))]} for c in commits]
        with statements(server) as seen:
            upload(server, json.dumps(runs), project=project)
        return sum(statement.startswith("UPDATE") for statement, _ in seen)

    assert cost("backwards", range(39, -1, -1)) <= cost("forwards", range(40)) + 20
    (series,) = all_series(server, project="backwards")
    assert get(server, f"/series/{series['id']}/history")["values"] == list(range(1, 41))


def test_the_commands_show_save_and_undo(server, tmp_path):
    folder = Repository(tmp_path / "folder", server)
    folder.write({"a.csv": "kernel,step_s\nk,2\n", "b.csv": "kernel,step_s\nk,3\n", "c.csv": SHEET})
    asked = folder.kernelwatch("import", "a.csv", "--dry-run", status=2)
    assert "in doubt:        step_s" in asked.stdout
    flags = ("--column", "step_s=value:s", "--save-mapping", "--write-mapping", "steps.json")
    said = folder.kernelwatch("import", "a.csv", "--testbed", "rig", *flags, status=0).stdout
    assert "step_s (s, lower is better)" in said
    assert "kernelwatch imports undo 1" in said
    assert "saved mapping" in folder.kernelwatch("import", "b.csv", "--dry-run", status=0).stdout
    assert "a.csv" in folder.kernelwatch("imports", "list", status=0).stdout
    assert "1 run deleted" in folder.kernelwatch("imports", "undo", "1", status=0).stdout
    assert all_series(server) == []

    assert "step_s" in folder.kernelwatch("imports", "mappings", status=0).stdout
    folder.kernelwatch("imports", "forget", "1", status=0)
    folder.kernelwatch("compare", "a.csv", "b.csv", "--mapping", "steps.json", status=1)
    other = folder.kernelwatch("import", "c.csv", "--dry-run", "--mapping", "steps.json", status=2)
    assert "not the one that the mapping describes" in other.stderr
