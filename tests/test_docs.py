"""The manual keeps up with the product."""

import re
from pathlib import Path

import pytest
import typer.main

from kernelwatch_cli.main import app
from kernelwatch_kernels.manifest import schema
from kernelwatch_kernels.suites import SUITES

ROOT = Path(__file__).parents[1]
DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *DOCS]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in DOCS if f"(docs/{page.name})" not in readme] == []


def test_every_command_is_shown():
    manual = "".join(page.read_text() for page in PAGES)
    commands = typer.main.get_command(app).commands
    assert [name for name in commands if f"kernelwatch {name}" not in manual] == []


@pytest.mark.parametrize(
    "table", [schema.KernelTable, schema.OperationTable, schema.BufferTable, schema.BuildTable]
)
def test_every_key_of_a_manifest_is_explained(table):
    page = (ROOT / "docs" / "manifest.md").read_text()
    assert [key for key in table.model_fields if f"`{key}`" not in page] == []


def test_every_suite_is_explained():
    page = (ROOT / "docs" / "catalogue.md").read_text()
    assert [name for name in SUITES if f"`{name}`" not in page] == []
