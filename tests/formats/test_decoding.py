"""Text and JSON are read exactly as written, or refused."""

import pytest

from kernelwatch.decoding import decode_text
from kernelwatch.errors import InvalidInputError
from tests.formats.reading import read, values

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
GOOGLE = """{"context": {}, "benchmarks": [
  {"name": "a", "time_unit": "s", "real_time": 125},
  {"name": "b", "time_unit": "s", "real_time": 375}
]}"""


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("word", ["µs", "é", "naïve ñ", "€", "~{ab~}", "\x1b[1mµs\x1b[0m"])
def test_a_short_file_with_one_unusual_word_keeps_it(encoding, word):
    text = f"kernel,time\n{word},1.5\n"
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_at_the_end_of_a_long_file_is_read(encoding):
    text = "scan,1.5\n" * 50_000 + "café,2\n"
    assert decode_text(text.encode(encoding)) == text


def test_a_file_cut_at_any_place_gives_only_whole_numbers_and_a_warning():
    first, second = (GOOGLE.index(end) + len(end) for end in ("125}", "375}"))
    for length in range(first):
        with pytest.raises(InvalidInputError):
            read(GOOGLE[:length])
    for length in range(first, len(GOOGLE)):
        assert values(GOOGLE[:length]) == ({"a": 125, "b": 375} if length >= second else {"a": 125})
        assert "ends in the middle" in read(GOOGLE[:length]).warnings[0]


@pytest.mark.parametrize("number", ["3,75", "3 750", "3.7.5", "375ms", "3e", ""])
def test_a_broken_number_is_never_repaired(number):
    with pytest.raises(InvalidInputError, match="line 3: broken JSON"):
        read(GOOGLE.replace("375", number))


def test_every_document_in_a_log_is_read():
    log = f"µ {{ok}}\n{GOOGLE}\n/usr/bin/done\n{GOOGLE}\n"
    assert values(log) == {"a": 125, "b": 375}
    assert read(log).runs[0].results[0].samples == [125, 125]
