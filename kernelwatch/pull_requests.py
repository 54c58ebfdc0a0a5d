"""Keeps one comment on the pull or merge request that a CI job builds."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import httpx

from kernelwatch.ci import github_pull_number
from kernelwatch.errors import KernelwatchError

# The most that either host gives on a page.
_PER_PAGE = 100
_MAX_PAGES = 50
_TIMEOUT_S = 20


@dataclass(frozen=True)
class _Thread:
    comments_url: str
    one_comment_url: str
    """The comment's id follows it."""
    edit_method: str
    ci_job: str
    advice: str
    headers: dict[str, str] = field(repr=False)


def post_comment(variables: Mapping[str, str], text: str, topic: str) -> str:
    """Edits the comment that this CI job made on `topic` before, if any. Returns what it did."""
    thread = _thread(variables)
    key = hashlib.sha256(f"{thread.ci_job}\n{topic}".encode(errors="replace")).hexdigest()[:16]
    marker = f"<!-- kernelwatch {key} -->"
    body = {"body": f"{text}\n{marker}"}
    try:
        with httpx.Client(headers=thread.headers, timeout=_TIMEOUT_S) as http:
            if (earlier := _find(http, thread, marker)) is not None:
                url = f"{thread.one_comment_url}/{earlier}"
                reply = http.request(thread.edit_method, url, json=body)
                # It may be somebody's copy of ours, or have been deleted since.
                if reply.status_code not in (403, 404):
                    _checked(reply, thread)
                    return "edited"
            _checked(http.post(thread.comments_url, json=body), thread)
            return "posted"
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, TypeError, LookupError) as error:
        # Only the kind of error, since the text of one about a header quotes the token.
        raise KernelwatchError(f"the host gave no usable answer ({type(error).__name__})") from None


def _thread(variables: Mapping[str, str]) -> _Thread:
    def needed(*names: str) -> str:
        if value := next(filter(None, (variables.get(name, "").strip() for name in names)), None):
            return value
        raise KernelwatchError(f"{names[0]} is not set")

    if number := github_pull_number(variables):
        issues = f"{needed('GITHUB_API_URL')}/repos/{needed('GITHUB_REPOSITORY')}/issues"
        return _Thread(
            comments_url=f"{issues}/{number}/comments",
            one_comment_url=f"{issues}/comments",
            edit_method="PATCH",
            ci_job=f"{variables.get('GITHUB_WORKFLOW')} {variables.get('GITHUB_JOB')}",
            advice="the job needs `pull-requests: write`, which a fork's token never has",
            headers={
                "Authorization": f"Bearer {needed('GITHUB_TOKEN', 'GH_TOKEN')}",
                "Accept": "application/vnd.github+json",
            },
        )
    if iid := variables.get("CI_MERGE_REQUEST_IID"):
        # In a fork's pipeline CI_PROJECT_ID is the fork, which does not hold the merge request.
        project = needed("CI_MERGE_REQUEST_PROJECT_ID", "CI_PROJECT_ID")
        notes = f"{needed('CI_API_V4_URL')}/projects/{project}/merge_requests/{iid}/notes"
        return _Thread(
            comments_url=notes,
            one_comment_url=notes,
            edit_method="PUT",
            ci_job=variables.get("CI_JOB_NAME", ""),
            advice="GITLAB_TOKEN must be an access token with the scope `api`",
            headers={"PRIVATE-TOKEN": needed("GITLAB_TOKEN")},
        )
    raise KernelwatchError("this is no CI job of a GitHub pull request or a GitLab merge request")


def _find(http: httpx.Client, thread: _Thread, marker: str) -> int | None:
    """The newest. Pages are asked for by number, so the token goes to no URL that a reply names."""
    ours: list[int] = []
    for page in range(1, _MAX_PAGES + 1):
        reply = http.get(thread.comments_url, params={"per_page": _PER_PAGE, "page": page})
        comments: Any = _checked(reply, thread).json()
        # A reply that quotes ours has a `>` before the marker.
        ours += [int(c["id"]) for c in comments if f"{c['body']}".rstrip().endswith(f"\n{marker}")]
        if "next" not in reply.links and not reply.headers.get("x-next-page"):
            break
    return max(ours, default=None)


def _checked(reply: httpx.Response, thread: _Thread) -> httpx.Response:
    if reply.is_success:
        return reply
    advice = f"; {thread.advice}" if reply.status_code in (401, 403, 404) else ""
    raise KernelwatchError(f"the host answered {reply.status_code} {reply.text[:200]}{advice}")
