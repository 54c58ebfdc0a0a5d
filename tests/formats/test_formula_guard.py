from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from kernelwatch.formula_guard import FORMULA_START, guard, unguard


@given(st.text("=+-@' \t\uff1dab"))
def test_guarded_text_starts_no_formula_and_comes_back_whole(text: str) -> None:
    assert not guard(text).startswith(("=", "+", "-", "@", " ", "\t", "\uff1d"))
    assert unguard(guard(text)) == text


def test_the_dashboard_guards_the_same_text() -> None:
    source = Path(__file__).parents[2] / "frontend/src/format/csv.ts"
    assert f"/{FORMULA_START.pattern}/" in source.read_text()
