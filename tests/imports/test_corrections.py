"""An import that disagrees with an earlier one takes effect, is refused, or gets a warning."""

from sqlmodel import update

from kernelwatch_app.imports.tables import ImportRow
from tests.imports.test_undo import HISTORY, imports
from tests.imports.test_uploads import SHEET, upload
from tests.support.repositories import Repository
from tests.support.runs import all_series, get


def score(server, value, direction, sha, **options):
    column = f"score=value:points:{direction}"
    sheet = f"kernel,n,score\na,1,{value}\n"
    return upload(server, sheet, column=column, commit=sha, branch="main", **options)


def test_a_corrected_direction_takes_effect_or_is_warned_of(each_server):
    wrong = score(each_server, 100, "lower", "aaa1")
    for dry_run in (True, False):
        mended = score(each_server, 100, "higher", "aaa1", replace=wrong["id"], dry_run=dry_run)
        assert mended["warnings"] == []
    assert score(each_server, 50, "higher", "bbb2")["warnings"] == []
    assert get(each_server, "/compare", base="commit:aaa1", head="commit:bbb2")["outcome"] == "fail"

    for dry_run in (True, False):
        (warning,) = score(each_server, 50, "lower", "ccc3", dry_run=dry_run)["warnings"]
        (series,) = all_series(each_server)
        assert series["direction"] == "higher"
        assert "as if higher were" in warning
        assert f"PATCH /series/{series['id']}" in warning


def test_only_a_correction_replaces_an_import(server):
    place = {"commit": "aaa1", "branch": "main"}
    last = upload(server, SHEET, **place)["id"]
    remeasured = SHEET.replace(".5", ".7")
    for content, options in (
        ("name,time_us\nother,5\n", {}),
        (remeasured, {"project": "theirs"}),
        (remeasured, {"commit": "bbb2"}),
        (remeasured, {"commit": "bbb2", "dry_run": True}),
    ):
        refusal = upload(server, content, 422, replace=last, **place | options)
        assert f"imports undo {last}" in refusal["detail"]
    assert imports(server) == {last: 1}

    for corrected in (
        {"project": "theirs"},
        {"commit": "bbb2"},
        {"testbed": "other"},
        {"column": ["kernel=param", "time (ms)=value:us"]},
    ):
        place |= corrected
        last = upload(server, SHEET, replace=last, **place)["id"]
    assert imports(server) == {last: 1}


def test_a_finished_import_takes_over_an_unfinished_one(each_server):
    whole = HISTORY.format(2) + "k,3,ccc3,2026-03-03\n"
    first = upload(each_server, HISTORY.format(2))["id"]
    with each_server.database.writing() as session:
        session.exec(update(ImportRow).values(finished=False))
    second = upload(each_server, whole)["id"]
    assert imports(each_server) == {first: 0, second: 3}
    assert all(each["finished"] for each in get(each_server, "/imports")["items"])
    each_server.api.delete(f"/imports/{second}").raise_for_status()
    assert get(each_server, "/runs")["items"] == []


def test_a_date_with_no_zone_is_utc(server):
    (run,) = upload(server, SHEET, date="2026-03-10", dry_run=True)["runs"]
    assert run["started_at"] == "2026-03-10T00:00:00Z"


def test_the_advice_on_a_series_that_is_not_continued_fits_what_differs(server):
    sheet = "n,time_ms\n8,1.5\n"
    upload(server, sheet, filename="monday.csv")
    for content, options, advice in (
        (sheet, {"filename": "tuesday.csv"}, "file's name"),
        (sheet, {"testbed": "other"}, "--testbed"),
        ("n,metric,time_ms\n8,warm,1.5\n", {}, "--value-column"),
        (sheet.replace("8", "9"), {}, "HEADING=fact"),
    ):
        options = {"filename": "monday.csv", "dry_run": True, **options}
        (warning,) = upload(server, content, **options)["warnings"]
        assert advice in warning
        assert ("=fact" in warning) == ("=fact" in advice)


def test_a_series_that_is_continued_from_another_column_gets_a_warning(each_server):
    for project, (before, after, switched) in enumerate(
        (
            ("mean_ms", "mean_ms,median_ms", "median_ms"),
            ("wall_ms,tflops", "gpu_ms,tflops", "gpu_ms"),
            ("a_mean_ms,b_ms", "a_median_ms,b_ms", "a_median_ms"),
            ("a_ms,b_ms", "a_ms,c_ms", None),
            ("time_ms", "Time (us)", None),
        )
    ):
        for headings, cell in ((before, ",1.5"), (after, ",2.5")):
            sheet = f"kernel,{headings}\nk{cell * len(headings.split(','))}\n"
            said = upload(each_server, sheet, project=f"p{project}", filename=cell)["warnings"]
        about = [warning for warning in said if "join the same series" in warning]
        assert [f"'{switched}' in this file" in each for each in about] == [True] * bool(switched)


def test_the_commands_notice_another_column_of_values(server, tmp_path):
    folder = Repository(tmp_path / "folder", server)
    names = ("time_ms", "latency_ms", "gpu_ms")
    folder.write({f"{name}.csv": f"kernel,{name}\nk,2\n" for name in names})
    reworded = folder.kernelwatch("compare", "time_ms.csv", "latency_ms.csv", status=0)
    assert "'latency_ms'" in reworded.stdout + reworded.stderr
    other = folder.kernelwatch("compare", "time_ms.csv", "gpu_ms.csv", status=2)
    assert "--value-column" in other.stdout + other.stderr
    stored = folder.kernelwatch("import", "time_ms.csv", "gpu_ms.csv", "--testbed", "rig", status=0)
    assert "'time_ms' in import 1" in stored.stdout


def test_a_saved_mapping_settles_the_columns_that_it_knows(server):
    settled = ["tile=fact", "mean_ms=value", "score=value:points"]
    sheet = "kernel,tile,mean_ms,score\nk,64,2,7\n"
    upload(server, sheet, column=settled, direction="lower", save_mapping=True, filename="a")
    wider = upload(server, "kernel,tile,mean_ms,score,median_ms,tflops\nk,32,4,8,3,1.5\n")
    (warning,) = wider["warnings"]
    assert "adds 'median_ms', 'tflops'" in warning
    found = {each["unit"]: each for each in all_series(server)}
    assert {unit: each["direction"] for unit, each in found.items()} == {
        "s": "lower",
        "points": "lower",
        "TFLOPS": "higher",
    }
    assert get(server, f"/series/{found['s']['id']}/history")["values"] == [2e-3, 4e-3]

    without = upload(server, "kernel,tile,mean_ms\nk,64,2\n", dry_run=True)
    assert any("lacks 'score'" in each for each in without["warnings"])
    assert without["runs"][0]["results"][0]["params"] == {}
    other = upload(server, "kernel,tile,best_ms\nk,64,2\n", dry_run=True)
    assert other["runs"][0]["results"][0]["params"] == {"tile": 64}
