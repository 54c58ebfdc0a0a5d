import json
import tempfile

from tests.formats.json_samples import JSON_FILES, data_js, history_entry
from tests.formats.text_samples import TABLES
from tests.support.counting import statements
from tests.support.programs import wait_until
from tests.support.receivers import HttpReceiver
from tests.support.repositories import Repository
from tests.support.runs import all_series, at, commit, get, history, post, result

SHEET = "kernel,n,time (ms)\nscan,8,1.5\nscan,16,2.5\n"


def upload(server, content, status=200, **options):
    reply = server.api.post("/imports", content=content, params={"testbed": "rig", **options})
    assert reply.status_code == status, reply.text
    return reply.json()


def test_a_file_is_stored_once_however_it_is_saved(each_server):
    assert len(upload(each_server, SHEET)["run_ids"]) == 1
    again = upload(each_server, SHEET.replace(",", ";").encode("utf-16"), filename="copy.csv")
    assert (again["run_ids"], again["already_stored"]) == ([], 1)
    assert len(upload(each_server, SHEET, commit="abc1234", branch="main")["run_ids"]) == 1
    assert len(all_series(each_server)) == 2


def test_versions_stay_apart_and_the_stored_series_continues(server):
    upload(server, "kernel,params,ms\nk,v=1.1,2\n")
    upload(server, "kernel,params,ms\nk,v=1.1,3\nk,v=1.10,4\n")
    points = {
        series["params"]["v"]: len(get(server, f"/series/{series['id']}/history")["values"])
        for series in all_series(server)
    }
    assert points == {1.1: 2, "1.10": 1}


def test_a_forgotten_branch_can_be_given_by_importing_again(server):
    assert "--branch" in upload(server, SHEET, commit="abc1234")["warnings"][0]
    assert len(upload(server, SHEET, commit="abc1234", branch="main")["run_ids"]) == 1
    assert upload(server, SHEET, commit="abc1234", branch="main")["run_ids"] == []
    assert upload(server, SHEET, commit="abc1234")["run_ids"] == []


def test_every_format_can_be_stored(server):
    files = [json.dumps(file) for file, _ in JSON_FILES.values()]
    for number, content in enumerate(files + [text for text, _ in TABLES.values()]):
        assert upload(server, content, project=f"file {number}")["run_ids"]


def test_a_dry_run_needs_no_testbed_and_stores_nothing(server):
    report = server.api.post("/imports?dry_run=true", content=SHEET).json()
    assert (report["needs_testbed"], report["runs"][0]["results"][0]["value"]) == (True, 1.5e-3)
    assert server.api.post("/imports", content=SHEET).json()["field"] == "testbed"
    assert get(server, "/runs")["items"] == []


def test_a_refused_file_stores_nothing(each_server):
    problem = upload(each_server, f"{SHEET}scan,32,slow\n", 422, filename="mine.csv")
    assert "mine.csv: line 4: 'slow'" in problem["detail"]
    runs = [{"results": [result()]}, {"results": [result()], "started_at": "1066-01-01T00:00:00Z"}]
    upload(each_server, json.dumps(runs), 422)
    assert get(each_server, "/runs")["items"] == []


def test_a_long_file_is_stored_a_batch_at_a_time_and_still_whole_or_not_at_all(server):
    padding = "x" * 2**19  # So large a file is read by a process of its own.
    runs = [{"results": [result(1 + day)], "started_at": at(day)} for day in range(205)]
    runs[0]["padding"], other_unit = padding, {"results": [result(unit="W", metric="time")]}
    upload(server, json.dumps([*runs, other_unit]), 422)
    assert get(server, "/runs")["items"] == all_series(server) == []
    assert "line 3" in upload(server, f"kernel,ms\nk,1\n{padding}", 422)["detail"]

    with statements(server) as seen:
        upload(server, json.dumps(runs))
    assert sum(statement == "BEGIN IMMEDIATE" for statement, _ in seen) == 3
    assert history(server)["values"] == list(range(1, 206))


def test_an_upload_has_no_named_file_that_a_kill_could_leave_behind(server, tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    seen = []

    def body():
        yield b"PK\x03\x04" + bytes(2**24)  # more than the sockets hold, so the server has begun
        seen.append(list(folder.iterdir()))

    upload(server, body(), 422)
    assert seen == [[]]


def test_a_file_past_the_limit_is_refused(start_server):
    assert "1 MB" in upload(start_server(max_import_mb=1), SHEET * 30_000, 413)["detail"]


def test_only_a_token_that_may_track_that_project_stores_a_file(server):
    def status(content=SHEET, role="submit", **limits):
        http = server.http(server.new_token(role, **limits))
        return http.post("/imports?testbed=rig", content=content).status_code

    assert (status(role="read"), status(compare_only=True)) == (403, 403)
    assert status("project,kernel,ms\ntheirs,k,1\n", project="ours") == 403
    assert status(project="ours") == 200
    assert len(all_series(server, project="ours")) == 2


def test_a_history_keeps_its_order_grows_without_repeats_and_sends_no_alerts(each_server):
    days = range(1, 25)
    entries = [history_entry(f"c{d}", d, 100 if d < 12 else 150, committed=26 - d) for d in days]
    with HttpReceiver() as receiver:
        each_server.api.post(
            "/channels", json={"name": "hook", "url": receiver.url}
        ).raise_for_status()
        upload(each_server, data_js(*entries[:20]))
        assert upload(each_server, data_js(*entries))["already_stored"] == 20
        assert history(each_server, "scan")["commits"] == [f"c{day}" for day in days]
        wait_until(lambda: not any(get(each_server, "/detection").values()))
        (regression,) = get(each_server, "/regressions")["items"]
        assert [regression["range"][end]["sha"] for end in ("good", "bad")] == ["c11", "c12"]
        assert receiver.requests == []


def test_an_exported_history_comes_back_whole_and_only_once(server):
    name, case = '=SUM(1;2) "x"', {"operation": "gemv", "params": {"m": 8, "n": 8}}
    for minutes, value in enumerate((1.234e-5, None, 0.1 + 0.2)):
        measured = result(value, name, **case, timing={"first_call_s": 0.5})
        made = commit(f"{minutes}e1", minutes, subject="-1")
        post(server, measured, commit=made, started_at=at(9 - minutes))
    (series,) = all_series(server)
    exported = server.api.get(f"/series/{series['id']}/history.csv").raise_for_status().content

    assert upload(server, exported, testbed="bench")["already_stored"] == 3
    upload(server, exported, testbed="bench", project="copy")

    (copy,) = all_series(server, project="copy")
    same = ("operation", "kernel", "params", "method", "metric", "unit")
    assert [copy[key] for key in same] == [series[key] for key in same]
    old, new = (get(server, f"/series/{each['id']}/history") for each in (series, copy))
    assert (new["values"], new["commits"]) == (old["values"], old["commits"])


def test_the_command_previews_with_no_server(tmp_path):
    folder = Repository(tmp_path)
    folder.write({"a.log": TABLES["nvprof summary"][0], "fwd.csv": "N,Triton\n8,2.5\n"})
    preview = folder.kernelwatch("import", "a.log", "--dry-run", status=0).stdout
    assert "step(int, float*)" in preview
    assert "left out 1: time on the host" in preview
    flags = ("--unit", "ms", "--dry-run", "--json")
    runs = json.loads(folder.kernelwatch("import", "a.log", "fwd.csv", *flags, status=0).stdout)
    assert [run["results"][0]["value"] for run in runs] == [45.5e-6, 2.5e-3]


def test_the_command_stores_files_at_a_commit_and_none_if_one_is_refused(server, tmp_path):
    repository = Repository(tmp_path / "repository", server)
    sha = repository.commit("Tune the scan", {"good.csv": SHEET, "bad.csv": "kernel,ms\nk,x\n"})
    flags = ("--testbed", "rig", "--commit", "HEAD")
    refused = repository.kernelwatch("import", "good.csv", "bad.csv", *flags, status=2)
    assert "bad.csv: line 2" in refused.stderr
    assert get(server, "/runs")["items"] == []
    said = repository.kernelwatch("import", "good.csv", "good.csv", *flags, status=0).stdout
    assert "stored 0 runs; 1 stored before" in said
    (run,) = get(server, "/runs")["items"]
    assert [run["commit"][key] for key in ("sha", "branch", "subject")] == [
        sha,
        "main",
        "Tune the scan",
    ]
    assert upload(server, SHEET, commit=sha)["already_stored"] == 1
