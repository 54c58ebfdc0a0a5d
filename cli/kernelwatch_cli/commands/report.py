"""`kernelwatch report`"""

from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

import kernelwatch
from kernelwatch.errors import InvalidInputError
from kernelwatch.periods import moment_of
from kernelwatch.reports.html import render_html
from kernelwatch.reports.markdown import render_markdown
from kernelwatch.reports.text import render_text
from kernelwatch.wire.runs import DEFAULT_PROJECT
from kernelwatch.wire.summaries import Summary
from kernelwatch_cli.options import AsJson, Project, Server, Token, without_none


class Format(StrEnum):
    TEXT = "text"
    MARKDOWN = "markdown"
    HTML = "html"


class Grouping(StrEnum):
    OPERATION = "operation"
    TAG = "tag"
    TESTBED = "testbed"


_RENDERERS = {Format.TEXT: render_text, Format.MARKDOWN: render_markdown, Format.HTML: render_html}
_SUFFIXES = {".md": Format.MARKDOWN, ".html": Format.HTML, ".htm": Format.HTML}


def report(
    since: Annotated[
        str, typer.Option(metavar="WHEN", help="An age, as 36h, 7d or 2w, or a date.")
    ] = "7d",
    form: Annotated[
        Format | None, typer.Option("--format", help="By default that of the file, or else text.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it here.")
    ] = None,
    testbed: Annotated[str | None, typer.Option(metavar="NAME", help="Only this one.")] = None,
    group: Annotated[Grouping, typer.Option(help="What to sum up by.")] = Grouping.OPERATION,
    program: Annotated[
        str | None, typer.Option(metavar="NAME", help="Weigh kernels by their share of it.")
    ] = None,
    as_json: AsJson = False,
    project: Project = None,
    server: Server = None,
    token: Token = None,
) -> None:
    """Say how a project has fared: what got slower or faster, and what needs a look."""
    now = datetime.now(UTC)
    days = (now - moment_of("--since", since, now)).total_seconds() / 86_400
    if days <= 0:
        raise InvalidInputError("--since", "must lie in the past")
    query = without_none(days=days, testbed=testbed, group=group.value, program=program)
    with kernelwatch.Client(server, token) as client:
        name = project or client.request("GET", "/session").json()["project"] or DEFAULT_PROJECT
        reply = client.request("GET", f"/projects/{quote(name, safe='')}/summary", params=query)
        url = client.server
    summary = Summary.model_validate_json(reply.content)
    form = form or _SUFFIXES.get(output.suffix.lower() if output else "", Format.TEXT)
    text = f"{summary.model_dump_json(indent=2)}\n" if as_json else _RENDERERS[form](summary, url)
    if output is None:
        print(text, end="")
        return
    try:
        output.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InvalidInputError("--output", f"cannot write {output}: {error.strerror}") from None
