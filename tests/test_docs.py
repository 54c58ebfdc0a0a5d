"""The manual has all that the product has, and names nothing that it lacks."""

import re
from pathlib import Path

import pytest
import typer.main

from kernelwatch_app.openapi import Api
from kernelwatch_cli.main import app
from kernelwatch_kernels.manifest import schema
from kernelwatch_kernels.suites import SUITES

ROOT = Path(__file__).parents[1]
DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *DOCS]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
FLAG = re.compile(r"(?<![\w-])--[a-z][\w-]*")
# Lines that are about the flags of a compiler, a profiler or another tool.
OF_OTHER_TOOLS = re.compile(
    r"\| (`flags`|`\w+-worker`|NVBench|Google|pytest|nvprof|rocprof|CUTLASS)"
)


def commands_of(group, prefix=""):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from commands_of(command, f"{name} ")
        else:
            shown = (param for param in command.params if not param.hidden)
            yield prefix + name, {flag for param in shown for flag in param.opts if "--" in flag}


COMMANDS = dict(commands_of(typer.main.get_command(app)))
OUR_FLAGS = set().union(*COMMANDS.values(), {"--help", "--version"})


def code_in(page):
    """Each line of a code block, and each span of code in the text."""
    parts = page.read_text().replace("\\\n", " ").split("```")
    prose = [line for line in "".join(parts[::2]).split("\n") if not OF_OTHER_TOOLS.match(line)]
    return "\n".join(parts[1::2]).split("\n") + re.findall(r"`([^`]+)`", " ".join(prose))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text()
    assert [page.name for page in DOCS if f"(docs/{page.name})" not in readme] == []


def test_the_list_of_commands_has_each_with_exactly_its_flags():
    page = (ROOT / "docs" / "commands.md").read_text()
    for group, flags in re.findall(r"^\| (\*\w+\*) \|(.*?)\|", page, re.MULTILINE):
        page = page.replace(group, flags)
    rows = re.findall(r"^\| \[`([a-z]+(?: [a-z]+)?)(.*)", page, re.MULTILINE)
    assert {name: set(FLAG.findall(rest)) for name, rest in rows} == COMMANDS


def test_every_flag_is_explained_beyond_that_list():
    manual = "".join(page.read_text() for page in PAGES if page.name != "commands.md")
    assert set().union(*COMMANDS.values()) - set(FLAG.findall(manual)) == set()


@each_page
def test_every_command_that_is_shown_exists_with_its_flags(page):
    for code in code_in(page):
        words = code
        if call := re.search(r"(?:^|[(>] ?|^ +|&& |- |\w=\S+ )kernelwatch +(?!-|[A-Z])(.+)", code):
            words = re.split(r" [|#>&]| -- |\)", call[1])[0]
        if name := next((name for name in COMMANDS if f"{words} ".startswith(f"{name} ")), None):
            assert set(FLAG.findall(words)) <= COMMANDS[name] | {"--help"}, code
        elif code.startswith("--"):
            assert set(FLAG.findall(code)) <= OUR_FLAGS | flags_of_benchmarks(), code
        else:
            assert not call or words == "token", code


def flags_of_benchmarks():
    scripts = (ROOT / "benchmarks").rglob("*.py")
    return {
        flag for path in scripts for flag in re.findall(r'ument\(\s*"(--[\w-]+)', path.read_text())
    }


@each_page
def test_every_variable_that_is_named_is_a_setting(page):
    """Another test holds the page of settings to the source."""
    rows = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / "settings.md").read_text(), re.MULTILINE)
    of_the_readers_own_ci = "KERNELWATCH_PACKAGE"
    assert set(re.findall(r"KERNELWATCH_\w+", page.read_text())) <= {*rows, of_the_readers_own_ci}


def test_every_route_that_is_named_exists():
    routes = [
        (method.upper(), re.sub(r"\{\w+\}", "[^/]+", path.removeprefix("/api/v1")))
        for path, operations in Api().openapi()["paths"].items()
        for method in operations
    ]
    text = "\n".join(code for page in PAGES for code in code_in(page))
    named = re.findall(r"\b(GET|PUT|POST|PATCH|DELETE) (?:/api/v1)?(/[\w/{}.-]+)", text)
    named += [("", path) for path in re.findall(r"(?:/api/v1|\$API)(/[\w/{}.-]+)", text)]
    for method, path in named:
        assert any(method in ("", m) and re.fullmatch(route, path) for m, route in routes), path


@each_page
def test_every_file_and_make_target_that_is_named_exists(page):
    text = "\n".join(code_in(page))
    for path in re.findall(
        r"(?<![\w/])(?:benchmarks|deploy|examples|migrations|tests)/[\w/@.-]*", text
    ):
        assert (ROOT / path).exists(), path
    for module in re.findall(r"python -m ((?:benchmarks|tests)[\w.]*)", text):
        path = ROOT / module.replace(".", "/")
        assert path.with_suffix(".py").exists() or (path / "__main__.py").exists(), module
    for target in re.findall(r"^make (\w+)", text, re.MULTILINE):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text(), target


@pytest.mark.parametrize(
    "table", [schema.KernelTable, schema.OperationTable, schema.BufferTable, schema.BuildTable]
)
def test_every_key_of_a_manifest_is_explained(table):
    page = (ROOT / "docs" / "manifest.md").read_text()
    assert [key for key in table.model_fields if f"`{key}`" not in page] == []


def test_every_suite_is_explained():
    page = (ROOT / "docs" / "catalogue.md").read_text()
    assert [name for name in SUITES if f"`{name}`" not in page] == []
