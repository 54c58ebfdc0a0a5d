"""A file as people really save it reads like a clean one, or is refused by name."""

import contextlib
import csv
import io
import json
import re
import unicodedata
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kernelwatch.errors import InvalidInputError
from tests.formats.json_samples import JSON_FILES
from tests.formats.reading import read, values
from tests.formats.text_samples import PRINTED, TABLES

SEEDED = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def rewritten(text, cell=str, heading=str, **dialect):
    header, *rows = csv.reader(io.StringIO(text))
    out = io.StringIO()
    csv.writer(out, **dialect).writerows([map(heading, header), *(map(cell, row) for row in rows)])
    return out.getvalue()


def decimal_comma(cell):
    return cell.replace(".", ",") if re.fullmatch(r"[\d.e+]+", cell) else cell


WIDE = str.maketrans("()", "\uff08\uff09")
ANY_TEXT = {
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "output above": lambda text: f"\x1b[32m[INFO]\x1b[0m Results, March\nsizes: 1, 2\n\n{text}",
    "fenced": lambda text: f"```\n{text}\n```\n",
}
ANY_TABLE = {
    "semicolons, decimal commas": lambda text: rewritten(text, decimal_comma, delimiter=";"),
    "quoted decimal commas": lambda text: rewritten(text, decimal_comma),
    "tabs": lambda text: rewritten(text, delimiter="\t"),
    "spaces": lambda text: rewritten(text, lambda cell: f" {cell} ", lambda cell: f" {cell} "),
    "full-width brackets": lambda text: rewritten(text, heading=lambda h: h.translate(WIDE)),
    "blank rows": lambda text: text.replace("\n", "\n\n,,\n"),
    "trailing separator": lambda text: text.replace("\n", ",\n"),
    "appended to itself": lambda text: text + text,
}
TEXTS = {
    **{f"{name}, printed": case for name, case in PRINTED.items()},
    **{name: (json.dumps(file, indent=1), right) for name, (file, right) in JSON_FILES.items()},
    **TABLES,
}


@pytest.mark.parametrize("save", ANY_TEXT.values(), ids=ANY_TEXT)
def test_encoding_and_surroundings_change_nothing(save):
    for name, (text, expected) in TEXTS.items():
        assert values(save(text)) == expected, name


@pytest.mark.parametrize("save", ANY_TABLE.values(), ids=ANY_TABLE)
def test_a_table_saved_by_a_spreadsheet_reads_the_same(save):
    for name, (text, expected) in TABLES.items():
        assert values(save(text)) == expected, name


@pytest.mark.parametrize("name", [name for name in TABLES if "triton" not in name.lower()])
def test_headings_may_be_in_any_case(name):
    text, expected = TABLES[name]
    assert values(rewritten(text, heading=str.upper)) == expected


def test_json_may_have_comments_and_trailing_commas():
    text = '[ // by hand\n {"name": "a // b,]", "unit": "s", "value": "2",},\n]'
    assert values(text) == {"a // b,]": 2}


@pytest.mark.parametrize(
    ("rows", "options", "value"),
    [
        ("a;1,234\nb;2,5", {}, 1.234),
        ("a;1,234\nb;2.5", {}, 1234),
        ("a;1.234\nb;2,5", {}, 1234),
        ("a;1,234", {"decimal": "comma"}, 1.234),
        ("a;1 234,5", {}, 1234.5),
        ("a;1500 ms", {}, 1.5),
    ],
)
def test_a_doubtful_number_is_settled_by_its_neighbours_or_an_option(rows, options, value):
    assert values(f"kernel;time (s)\n{rows}\n", **options)["a"] == value


@pytest.mark.parametrize("number", ["1,234", "1.234"])
def test_a_number_that_stays_doubtful_is_refused(number):
    with pytest.raises(InvalidInputError, match=r"line 2: .* could be .*--decimal"):
        read(f"kernel;time (s)\na;{number}\n")


def test_nsight_compute_writes_no_fractions_of_a_nanosecond():
    text = TABLES["Nsight Compute CSV, details page"][0].splitlines()[0]
    assert values(f'{text}\n"0","k","","","Duration","ns","3,520"\n') == {"k": 3.52e-6}


def first_date(*dates, **options):
    rows = "".join(f"k{index};1;{date}\n" for index, date in enumerate(dates))
    runs = read(f"kernel;ms;date\n{rows}", **options).runs
    return next(run.started_at for run in runs if run.results[0].kernel == "k0")


@pytest.mark.parametrize(
    "dates",
    [["2026-03-04"], ["2026/03/04"], ["4 Mar 2026"], ["March 4, 2026"], ["04.03.2026"], ["46085"],
     ["20260304"], ["1772582400"], ["2026-03-04T05:30:00+0530"], ["04/03/2026", "25/03/2026"],
     ["3/4/2026", "3/25/2026"]],
    ids=str,
)  # fmt: skip
def test_dates_may_be_spelled_in_many_ways(dates):
    assert first_date(*dates) == datetime(2026, 3, 4, tzinfo=UTC)


def test_a_doubtful_or_partial_date_is_refused():
    with pytest.raises(InvalidInputError, match=r"line 2: .*--date-order"):
        first_date("04/03/2026")
    assert first_date("04/03/2026", date_order="month-first").month == 4
    for date in ("March 2026", "4 Mar 2026 10:00 XYZ"):
        with pytest.raises(InvalidInputError, match="is not a date"):
            first_date(date)


@SEEDED
@given(
    st.integers(1, 10**12), st.sampled_from([",.", ".,", " ,", "'."]), st.sampled_from([1, 2, 4])
)
def test_a_number_with_grouped_thousands_keeps_its_value(number, marks, places):
    value = number / 10**places
    spelled = f"{value:,.{places}f}".translate(str.maketrans(",.", marks))
    assert read(f"kernel;seconds\nk;{spelled}\n").runs[0].results[0].value == value


@SEEDED
@given(st.datetimes(datetime(1971, 1, 1), datetime(2099, 1, 1)), st.data())  # noqa: DTZ001
def test_a_date_is_read_rightly_or_refused(moment, data):
    spelling = data.draw(st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%Y/%m/%d", "%d %B %Y"]))
    with contextlib.suppress(InvalidInputError):
        found = first_date(moment.strftime(f"{spelling} %H:%M:%S"))
        assert found == moment.replace(microsecond=0, tzinfo=UTC)


@SEEDED
@given(st.integers(10**7, 2 * 10**7), st.sampled_from([100, 100_000]))
def test_seconds_and_milliseconds_since_1970_are_never_taken_for_a_packed_date(hundreds, scale):
    assert first_date(hundreds * scale).timestamp() == hundreds * 100


SCRAPS = [
    *'",;\n\t[]{}:-.0e\\ ',
    "",
    "null",
    "NaN",
    "1e999",
    "9" * 400,
    "true",
    "\\ud800",
    "\\u0000",
]


@settings(SEEDED, max_examples=600)
@given(st.sampled_from(sorted(TEXTS)), st.data())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(name, data):
    pieces = re.findall(r"[\w.]+|.", TEXTS[name][0], re.S)
    for _ in range(data.draw(st.integers(1, 3))):
        pieces[data.draw(st.integers(0, len(pieces) - 1))] = data.draw(st.sampled_from(SCRAPS))
    with contextlib.suppress(InvalidInputError):
        json.loads(read("".join(pieces)).model_dump_json())
