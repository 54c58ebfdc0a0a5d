"""An import that disagrees with an earlier one takes effect, is refused, or gets a warning."""

from sqlmodel import update

from kernelwatch_app.imports.tables import ImportRow
from tests.imports.test_undo import HISTORY, imports
from tests.imports.test_uploads import SHEET, upload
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
