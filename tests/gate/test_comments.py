"""The gate's comment, on a stand-in for GitHub and GitLab."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from typer.testing import CliRunner

from kernelwatch.errors import KernelwatchError
from kernelwatch.pull_requests import post_comment
from kernelwatch_cli.main import app
from tests.support.commands import run_command
from tests.support.programs import wait_until
from tests.support.python_kernels import MANIFEST, gemv_sources
from tests.support.repositories import Repository
from tests.support.stand_in import RUN, StandIn

# The comments' path, the start of an edit, and the header that carries the token.
HOSTS = {
    "github": (
        "/repos/a/b/issues/7/comments",
        "PATCH /repos/a/b/issues/comments/",
        "Authorization",
    ),
    "gitlab": (
        "/projects/3/merge_requests/7/notes",
        "PUT /projects/3/merge_requests/7/notes/",
        "PRIVATE-TOKEN",
    ),
}


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        host, url = self.server, urlsplit(self.path)
        path, edit, header = HOSTS[host.kind]
        asked = f"{self.command} {url.path}"
        sent = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "{}")
        status, reply, headers = 200, {}, {}
        if not self.headers.get(header, "").endswith("the-token"):
            status = 401
        elif asked == f"GET {path}":
            query = {name: int(value) for name, (value,) in parse_qs(url.query).items()}
            size, page = min(query.get("per_page", 20), 100), query.get("page", 1)
            listed = [{"id": at, "body": body} for at, body in enumerate(host.comments)]
            reply = listed[(page - 1) * size : page * size]
            if page * size < len(listed):
                link = {"Link": f'<{path}?page={page + 1}>; rel="next"'}
                headers = link if host.kind == "github" else {"X-Next-Page": str(page + 1)}
        elif host.read_only:
            status, reply = 403, {"message": "Resource not accessible by integration"}
        elif asked == f"POST {path}":
            status = 201
            host.comments.append(sent["body"])
        elif asked.startswith(edit):
            host.comments[int(asked.removeprefix(edit))] = sent["body"]
        else:
            status = 404
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PUT = do_PATCH = answer  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture(params=HOSTS)
def host(request):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as host:
        host.kind, host.comments, host.read_only = request.param, [], False
        url = f"http://127.0.0.1:{host.server_port}"
        on_github = host.kind == "github"
        # Each is set, so that the variables of a CI that runs this test cannot show through.
        host.variables = {
            "GITHUB_API_URL": url,
            "GITHUB_EVENT_PATH": "",
            "GITHUB_REF": "refs/pull/7/merge" if on_github else "",
            "GITHUB_REPOSITORY": "a/b",
            "GITHUB_TOKEN": "the-token",
            "CI_API_V4_URL": url,
            "CI_MERGE_REQUEST_IID": "" if on_github else "7",
            "CI_MERGE_REQUEST_PROJECT_ID": "3",
            "CI_PROJECT_ID": "99",
            "GITLAB_TOKEN": "the-token",
        }
        threading.Thread(target=host.serve_forever, args=(0.02,), daemon=True).start()
        yield host
        host.shutdown()


def test_a_later_run_edits_its_own_comment_on_whatever_page(host):
    host.comments += ["Looks good"] * 150
    post_comment(host.variables, "first", "h100")
    quote = "\n".join(f"> {line}" for line in host.comments[-1].split("\n"))
    host.comments.append(quote)
    post_comment(host.variables, "of another gate", "orin")

    assert post_comment(host.variables, "second", "h100") == "edited"
    starts = [comment.split("\n")[0] for comment in host.comments[150:]]
    assert starts == ["second", "> first", "of another gate"]


def test_outside_a_pull_request_it_says_so():
    with pytest.raises(KernelwatchError, match="no CI job"):
        post_comment({"GITHUB_REF": "refs/heads/main"}, "text", "")


def test_the_comment_is_short_and_the_verdict_stands_when_it_cannot_be_posted(host, tmp_path):
    files = [tmp_path / "base.json", tmp_path / "head.json"]
    for file, value in zip(files, (1.0, 2.0), strict=True):
        results = [
            {"kernel": kernel, "params": {"n": n}, "value": value, "unit": "s"}
            for kernel in "abcd"
            for n in range(200)
        ]
        file.write_text(json.dumps({"testbed": "here", "results": results}))
    host.read_only = host.kind == "github"

    done = run_command("compare", *map(str, files), "--comment", env=host.variables)

    assert done.returncode == 1, done.stderr
    assert "Failed: 800 slower" in done.stdout
    if host.read_only:
        assert "The comment was not posted: the host answered 403" in done.stderr
    else:
        [comment] = host.comments
        assert comment.startswith("### Kernelwatch: Failed: 800 slower")
        assert comment.partition("<details>")[0].count("200 slower") == 4
        assert len(comment) < 10_000


@pytest.mark.parametrize("host", ["github"], indirect=True)
def test_two_gates_of_one_ci_job_keep_a_comment_each(host, server, tmp_path):
    repository = Repository(tmp_path / "project")
    repository.commit("Start", {"kernelwatch.toml": MANIFEST, **gemv_sources()})
    worker = StandIn(server, allow_host_code=True).join()
    both = [RUN["results"][0] | {"variant": variant} for variant in ("base", "head")]
    gate = ["submit", str(repository.folder), "--against", "main", "--comment"]

    for choice in (["--tag", "gemv"], ["--shape", "m=8,n=8"], ["--tag", "gemv"]):
        with ThreadPoolExecutor() as pool:
            pool.submit(wait_until, lambda: worker.work(RUN | {"results": both}), "the job")
            CliRunner().invoke(app, gate + choice, env=server.client_environment() | host.variables)

    assert len(host.comments) == 2


@pytest.mark.parametrize("host", ["github"], indirect=True)
def test_two_pairs_of_files_keep_a_comment_each(host, tmp_path):
    for name in ("gemm.json", "gemv.json", "gemm.json"):
        (file := tmp_path / name).write_text(json.dumps(RUN))
        CliRunner().invoke(app, ["compare", str(file), str(file), "--comment"], env=host.variables)

    assert len(host.comments) == 2
