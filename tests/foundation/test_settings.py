import re
from pathlib import Path

import pytest

from kernelwatch import KernelwatchError
from kernelwatch_app.foundation.engines import database_url
from kernelwatch_app.foundation.settings import Settings, load_settings

ROOT = Path(__file__).parents[2]
VARIABLE = re.compile(r"KERNELWATCH_[A-Z_]*[A-Z]")


def test_the_docs_have_a_row_for_every_setting_and_no_other():
    folders = ("app", "cli", "kernels", "kernelwatch", "worker")
    sources = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    used = {name for path in sources for name in VARIABLE.findall(path.read_text())}
    used |= {f"KERNELWATCH_{name.upper()}" for name in Settings.model_fields}

    rows = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / "settings.md").read_text(), re.MULTILINE)

    assert sorted(rows) == sorted(used)


def test_a_flag_wins_over_a_variable_and_an_empty_variable_is_not_set(monkeypatch):
    monkeypatch.setenv("KERNELWATCH_PORT", "9000")
    monkeypatch.setenv("KERNELWATCH_ADMIN_TOKEN", "")

    assert (load_settings(port=None).port, load_settings(port=1).port) == (9000, 1)
    assert load_settings().admin_token is None


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("KERNELWATCH_PORT", "eighty"),
        ("KERNELWATCH_LEASE_SECONDS", "inf"),
        ("KERNELWATCH_PUBLIC_URL", "perf.example"),
        ("KERNELWATCH_DATABASE_URL", "mysql://me:hunter2@db/x"),
        ("KERNELWATCH_DATABASE_URL", "hunter2"),
    ],
)
def test_a_bad_setting_is_refused_by_name_without_its_value(monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    with pytest.raises(KernelwatchError, match=name) as refusal:
        database_url(load_settings())
    assert "hunter2" not in str(refusal.value)
