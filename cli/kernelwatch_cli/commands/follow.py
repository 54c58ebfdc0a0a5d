"""`kernelwatch follow` and `kernelwatch unfollow`"""

import json
import time
from pathlib import Path
from typing import Annotated, Any

import typer

import kernelwatch
from kernelwatch.errors import InvalidInputError, KernelwatchError
from kernelwatch.git_names import check_url
from kernelwatch_cli.options import AsJson, Project, Server, Testbeds, Token, without_none
from kernelwatch_cli.terminal_text import printable

Url = Annotated[str, typer.Argument(metavar="URL", help="A git URL, or a repository's folder.")]

_FIRST_POLL_S = 120
_MAX_NAME_CHARACTERS = 200


def _address(url: str) -> str:
    try:
        return check_url(str(Path(url).resolve()) if url and Path(url).is_dir() else url)
    except ValueError as error:
        raise InvalidInputError("URL", str(error)) from None


def _text_of(file: Path) -> str:
    from kernelwatch_kernels.manifest.project import decode_source

    try:
        return decode_source(str(file), file.read_bytes())
    except OSError as error:
        raise InvalidInputError(str(file), error.strerror or "cannot be read") from None


def _harness(manifest: Path | None, files: list[Path]) -> dict[str, str]:
    folder = (manifest.parent if manifest else Path()).absolute()
    for file in files:
        if not file.absolute().is_relative_to(folder):
            raise InvalidInputError("--harness", f"{file} must lie under {folder}")
    return {str(file.absolute().relative_to(folder)): _text_of(file) for file in files}


def _followed(client: "kernelwatch.Client", url: str, project: str | None) -> list[dict[str, Any]]:
    listed = client.items("/repositories", project=project)
    found = [each for each in listed if each["url"] == url]
    if len(found) > 1:
        raise KernelwatchError("several projects follow it: name one with --project")
    return found


def _after_poll(client: "kernelwatch.Client", before: dict[str, Any]) -> dict[str, Any]:
    give_up_at = time.monotonic() + _FIRST_POLL_S
    while True:
        now: dict[str, Any] = client.request("GET", f"/repositories/{before['id']}").json()
        if now["polled_at"] != before["polled_at"] or time.monotonic() > give_up_at:
            return before | now
        time.sleep(0.25)


def _add_channel(client: "kernelwatch.Client", repository: dict[str, Any], url: str) -> None:
    """It is known by the repository's URL and project, since the id ends with an `unfollow`."""
    projects, name = [repository["project"]], repository["url"][-_MAX_NAME_CHARACTERS:]
    channels = client.items("/channels")
    if known := [each for each in channels if (each["projects"], each["name"]) == (projects, name)]:
        client.request("PATCH", f"/channels/{known[-1]['id']}", {"url": url, "enabled": True})
    else:
        client.request("POST", "/channels", {"name": name, "url": url, "projects": projects})


def _print(server: str, repository: dict[str, Any]) -> None:
    lines = [
        f"Following {repository['branch'] or 'the default branch'} of {repository['url']}"
        f" in the project {repository['project']}: {server}/settings/repositories"
    ]
    for commit in reversed(repository["recent_commits"]):
        state = commit["error"] or f"{commit['state']}, job {commit['job_id']}"
        lines.append(f"  {commit['sha'][:10]} {printable(commit['subject'] or '', 60)}: {state}")
    if repository["polled_at"] is None:
        lines.append("The server is still fetching it.")
    lines += [f"Note: {warning}." for warning in repository["warnings"]]
    if secret := repository.get("hook_secret"):
        lines += [
            f"It is polled every {repository['poll_s']:g} s. A push hook makes that at once:",
            f"  URL     {server}/api/v1/repositories/{repository['id']}/hook",
            f"  Secret  {secret}  (shown only now)",
        ]
    print("\n".join(map(printable, lines)), flush=True)


def follow(
    url: Url,
    branch: Annotated[
        str | None, typer.Option(metavar="NAME", help="By default the remote's default branch.")
    ] = None,
    history: Annotated[
        int | None,
        typer.Option(metavar="N", help="Measure the newest N commits now. By default 6."),
    ] = None,
    commits: Annotated[
        str | None, typer.Option(metavar="newest|every", help="Which new commits to measure.")
    ] = None,
    poll: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="Between polls. By default 60.")
    ] = None,
    paths: Annotated[
        list[str] | None,
        typer.Option("--path", metavar="GLOB", help="Only commits that change it. Repeatable."),
    ] = None,
    folder: Annotated[
        str | None, typer.Option(metavar="PATH", help="The manifest's place in the repository.")
    ] = None,
    manifest: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Store this one, and use it at each commit.")
    ] = None,
    harness: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Store it, and lay it over each commit. Repeatable."),
    ] = None,
    bisect_jobs: Annotated[
        int | None,
        typer.Option(metavar="N", help="The most jobs for one bisection. By default 12."),
    ] = None,
    notify: Annotated[
        str | None, typer.Option(metavar="URL", help="Add this channel for the project's alerts.")
    ] = None,
    testbeds: Testbeds = None,
    project: Project = None,
    as_json: AsJson = False,
    server: Server = None,
    token: Token = None,
) -> None:
    """Measure a git repository's new commits, and find the one behind each regression.

    For a URL that is followed already, it changes the options that are given.
    """
    url = _address(url)
    settings = without_none(
        branch=branch,
        history=history,
        commits=commits,
        poll_s=poll,
        paths=paths,
        folder=folder,
        manifest=_text_of(manifest) if manifest else None,
        sources=_harness(manifest, harness) if harness else None,
        bisect_jobs=bisect_jobs,
        testbeds=testbeds,
    )
    with kernelwatch.Client(server, token) as client:
        if known := _followed(client, url, project):
            edit = settings | {"enabled": True}
            reply = client.request("PATCH", f"/repositories/{known[0]['id']}", edit)
        else:
            body = settings | without_none(url=url, project=project)
            reply = client.request("POST", "/repositories", body)
        repository = _after_poll(client, reply.json())
        if as_json:
            print(json.dumps(repository, indent=2))
        else:
            _print(client.server, repository)
        if notify:
            _add_channel(client, repository, notify)
    if repository["error"] and not any(
        c["state"] == "waiting" for c in repository["recent_commits"]
    ):
        raise KernelwatchError(printable(f"{repository['error']}. The server keeps trying"))


def unfollow(url: Url, project: Project = None, server: Server = None, token: Token = None) -> None:
    """Stop following a repository. Its results stay."""
    with kernelwatch.Client(server, token) as client:
        if not (known := _followed(client, _address(url), project)):
            raise KernelwatchError(printable(f"{url} is not followed"))
        client.request("DELETE", f"/repositories/{known[0]['id']}")
    print(printable(f"Stopped following {url}."))
