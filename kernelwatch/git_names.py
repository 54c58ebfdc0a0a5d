"""URLs, branches and paths that git can only take for what they are: no option, no transport."""

import posixpath
import re
from urllib.parse import urlsplit

PROTOCOLS = ("https", "http", "ssh", "git", "file")

_HOST = r"(?:\w[\w.-]*|\[[0-9a-fA-F:.]+\])"
_USER = r"(?:\w[\w.+-]*@)?"
_URL = re.compile(rf"(?:(?:https?|git)://|ssh://{_USER}){_HOST}(?::\d+)?/[^?#]*", re.ASCII)
_SCP = re.compile(rf"(?P<user>{_USER})(?P<host>{_HOST}):(?![-:]|//)(?P<path>[^@]+)", re.ASCII)
_WITH_SECRET = re.compile(r"https?://[^/]*@|\w+://[^/]*:[^/]*@|https?://.*\?", re.IGNORECASE)
# The rules of `git check-ref-format`, and a leading dash or plus.
_NOT_IN_BRANCH = re.compile(r"^[-+/.]|^@$|[ ~^:?*\[\\]|\.\.|@\{|//|/\.|\.lock(/|$)|[/.]$")


def is_local(url: str) -> bool:
    return url.startswith(("/", "file:///"))


def check_url(url: str) -> str:
    """No message repeats the URL, which may hold a password."""
    if _WITH_SECRET.match(url):
        raise ValueError(
            "must not hold a user, password or token: "
            "give those to git on each machine, by an SSH key or a credential helper"
        )
    if not (url.isprintable() and (is_local(url) or _URL.fullmatch(url) or _SCP.fullmatch(url))):
        raise ValueError(
            "must be like https://host/path, ssh://host/path or git@host:path, or an absolute path"
        )
    return url


def check_branch(branch: str) -> str:
    if not branch or not branch.isprintable() or _NOT_IN_BRANCH.search(branch):
        raise ValueError("is not a name that git gives a branch")
    return branch.removeprefix("refs/heads/")


def check_inner_path(path: str) -> str:
    """From a repository's top, which is `.`."""
    plain = posixpath.normpath(path)
    if not path.isprintable() or plain.split("/")[0] in ("", ".."):
        raise ValueError("must be a path inside the repository")
    return plain


def submodule_url(parent: str, written: str) -> str:
    """As `.gitmodules` means it. A remote repository may not name this machine's files."""
    url = written
    if written.startswith(("./", "../")):
        start = re.match(r"\w+://[^/]*|[^/]*:|", parent)
        origin = start[0] if start else ""
        url = origin + posixpath.normpath(f"{parent.removeprefix(origin)}/{written}")
    if is_local(url) and not is_local(parent):
        raise ValueError("is a path on this machine")
    return check_url(url)


def commit_link(url: str) -> str | None:
    """A project's `commit_url`, where the host's name shows its kind."""
    if scp := _SCP.fullmatch(url):
        origin, path = f"https://{scp['host']}", scp["path"]
    else:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https")
        origin = f"{parts.scheme}://{parts.netloc}" if is_web else f"https://{parts.hostname}"
        path = parts.path
    page = "commit" if "github" in origin else "-/commit" if "gitlab" in origin else None
    return page and f"{origin}/{path.strip('/').removesuffix('.git')}/{page}/{{sha}}"
