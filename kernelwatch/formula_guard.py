"""Keeps users' text in a CSV file from running as a formula when a spreadsheet opens it."""

import re

# Spreadsheets skip leading space, and some also act on the full-width forms of = + - @. The
# apostrophe is here so that removing a guard is unambiguous. The dashboard, which writes a chart's
# CSV in the browser, uses the same pattern, and a test holds the two equal.
FORMULA_START = re.compile(r"^[-=+@'\s\uff1d\uff0b\uff0d\uff20]")


def guard(text: str) -> str:
    return f"'{text}" if FORMULA_START.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA_START.match(text[1:]) else text
