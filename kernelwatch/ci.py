"""What GitHub Actions and GitLab CI say of the commit that they build."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from kernelwatch.wire.runs import Commit


def commit_from_ci(variables: Mapping[str, str], checked_out: str | None) -> Commit | None:
    """None outside CI, and when the job has checked out something other than its own commit."""
    if variables.get("GITHUB_SHA"):
        fields, source_sha = _github(variables)
    elif variables.get("CI_COMMIT_SHA"):
        fields, source_sha = _gitlab(variables)
    else:
        return None
    if checked_out is not None and checked_out not in (fields["sha"], source_sha):
        return None
    try:
        return Commit.model_validate({name: value for name, value in fields.items() if value})
    except ValidationError:
        return None


def github_pull_number(variables: Mapping[str, str]) -> str | None:
    if ref := re.match(r"refs/pull/([0-9]+)/", variables.get("GITHUB_REF", "")):
        return ref[1]
    pull = _github_event(variables.get("GITHUB_EVENT_PATH")).get("pull_request") or {}
    return str(pull["number"]) if "number" in pull else None


def _pull_request_branch(source: str, protected: set[str | None], number: object) -> str:
    # A fork's own `main` must not enter the history of the project's.
    return f"pull/{number}" if source in protected else source


def _github_event(path: str | None) -> dict[str, Any]:
    try:
        event = json.loads(Path(path).read_bytes()) if path else {}
    except (OSError, ValueError):
        return {}
    return event if isinstance(event, dict) else {}


def _github(variables: Mapping[str, str]) -> tuple[dict[str, Any], str | None]:
    event = _github_event(variables.get("GITHUB_EVENT_PATH"))
    main = (event.get("repository") or {}).get("default_branch")
    pushed = event.get("head_commit") or {}
    ref = variables.get("GITHUB_REF", "")
    branch = ref.removeprefix("refs/heads/") if ref.startswith("refs/heads/") else None
    if source := variables.get("GITHUB_HEAD_REF"):
        protected = {main, variables.get("GITHUB_BASE_REF")}
        branch = _pull_request_branch(source, protected, event.get("number", source))
    fields = {
        "sha": variables["GITHUB_SHA"],
        "branch": branch,
        "time": pushed.get("timestamp"),
        "subject": pushed.get("message", "").partition("\n")[0][:200],
        "main_branch": main,
    }
    return fields, (event.get("pull_request") or {}).get("head", {}).get("sha")


def _gitlab(variables: Mapping[str, str]) -> tuple[dict[str, Any], str | None]:
    main = variables.get("CI_DEFAULT_BRANCH")
    branch = variables.get("CI_COMMIT_BRANCH")
    if source := variables.get("CI_MERGE_REQUEST_SOURCE_BRANCH_NAME"):
        protected = {main, variables.get("CI_MERGE_REQUEST_TARGET_BRANCH_NAME")}
        branch = _pull_request_branch(
            source, protected, variables.get("CI_MERGE_REQUEST_IID", source)
        )
    fields = {
        "sha": variables["CI_COMMIT_SHA"],
        "branch": branch,
        "time": variables.get("CI_COMMIT_TIMESTAMP"),
        "subject": variables.get("CI_COMMIT_TITLE", "")[:200],
        "main_branch": main,
    }
    return fields, variables.get("CI_MERGE_REQUEST_SOURCE_BRANCH_SHA")
