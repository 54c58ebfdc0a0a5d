import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from kernelwatch import (
    Client,
    InvalidInputError,
    KernelwatchError,
    RefusedError,
    StoredResult,
    UnreachableError,
)
from kernelwatch.local_server import ADMIN_TOKEN_FILE, publish_address
from tests.support.programs import free_port
from tests.support.runs import get
from tests.support.stand_in import GEMV, RUN, StandIn, items


@contextmanager
def serving(answer):
    """A server that calls `answer(request)` for a status and a body, or None to hang up."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if reply := answer(self):
                self.send_response(reply[0])
                self.end_headers()
                self.wfile.write(reply[1])

        do_GET = do_POST  # noqa: N815

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_importing_the_package_loads_no_http_library():
    check = "import sys, kernelwatch; sys.exit('httpx' in sys.modules or 'pydantic' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_job_is_submitted_followed_and_read(server):
    client, worker = server.client(), StandIn(server).join()
    job = client.submit(GEMV)
    with pytest.raises(KernelwatchError, match=r"still queued after 0\.1 s: the idle worker"):
        client.wait(job.id, timeout_s=0.1)
    changes = client.follow(job.id)
    assert next(changes).status == "queued"
    worker.claim()
    assert next(changes).status == "running"
    worker.report()
    assert [each.status for each in changes] == ["succeeded"]
    assert [result.value for result in client.results(job.id)] == [1e-3]


def test_ones_own_timings_come_back_as_a_history(server):
    client = server.client()
    for value in (2, 3):
        results = [{"kernel": f"k{n}", "value": value, "unit": "ms"} for n in range(120)]
        client.post_run({"testbed": "mine", "results": results})
    assert len(client.series()) == 120
    (series,) = client.series(kernel="k7")
    assert client.history(series.id).values == [2e-3, 3e-3]


def test_a_reply_that_is_lost_makes_no_second_job_or_run(server):
    sent = []

    def lose_two_of_three(request):
        reply = httpx.post(
            server.url + request.path,
            content=request.body,
            headers=dict(request.headers),
            trust_env=False,
        )
        sent.append(request.path)
        return [(reply.status_code, reply.content), None, (502, b"<html>")][len(sent) % 3]

    with serving(lose_two_of_three) as url, Client(url, server.token) as client:
        client.submit(GEMV)
        client.post_run(RUN)
        with pytest.raises(UnreachableError):
            client.request("POST", "/jobs/1/cancel")
    assert len(sent) == 7
    assert (len(items(server, "/jobs")), len(items(server, "/runs"))) == (1, 1)


def test_a_wait_outlasts_a_restart_of_the_server(server):
    client, worker = server.client(), StandIn(server).join()
    job = client.submit(GEMV)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(client.wait, job.id)
        worker.claim()
        server.stop()
        server.start()
        worker.report()
        assert waiting.result().status == "succeeded"


def test_a_run_given_as_a_dict_keeps_its_purpose_and_its_slips_are_named(server):
    server.client().post_run(RUN | {"purpose": "compare"})
    assert [run["purpose"] for run in items(server, "/runs")] == ["compare"]
    with pytest.raises(InvalidInputError, match="did you mean 'commit'"):
        server.client().post_run(RUN | {"comit": {"sha": "9f2c1e7"}})


def test_a_misspelt_filter_is_refused_and_not_passed_over(server):
    with pytest.raises(RefusedError, match="did you mean 'kernel'"):
        server.client().series(kernal="mine")
    with pytest.raises(RefusedError, match="did you mean 'status'"):
        list(server.client().items("/jobs", state="queued"))
    assert list(server.client().items("/jobs", _="a cache buster")) == []


def test_what_a_later_server_adds_is_let_pass(server):
    job_id = server.client().submit(GEMV | {"commit": {"sha": "9f2c1e7"}}).id
    StandIn(server).join().work()
    job, (result,) = get(server, f"/jobs/{job_id}"), items(server, f"/jobs/{job_id}/results")
    job |= {"status": "expired", "cost": 3, "commit": job["commit"] | {"author": "someone"}}
    result |= {"status": "flaky", "fault": "overheated", "kernel": "k" * 9000}

    def later(request):
        reply = {"items": [result], "next": None} if "results" in request.path else job
        return 200, json.dumps(reply).encode()

    with serving(later) as url, Client(url) as client:
        assert (client.wait(job_id).status, client.job(job_id).commit.sha) == ("expired", "9f2c1e7")
        (read,) = client.results(job_id)
    assert isinstance(read, StoredResult)
    assert (read.status, read.fault, read.value) == ("flaky", "overheated", 1e-3)


def test_errors_say_what_is_wrong(server):
    with pytest.raises(RefusedError, match=r"^operation: .*gemv") as refusal:
        server.client().submit({"operation": "gemw"})
    assert (refusal.value.status, refusal.value.field) == (422, "operation")
    with pytest.raises(KernelwatchError, match=r"^results\.0\.unit: "):
        server.client().post_run({"testbed": "a", "results": [{"kernel": "k", "value": 1}]})
    with pytest.raises(KernelwatchError, match="KERNELWATCH_TOKEN"):
        Client(server.url).submit(GEMV)
    with pytest.raises(KernelwatchError, match="like http://host:8000"):
        Client("host:8000")
    with pytest.raises(KernelwatchError, match="copy it again"):
        Client(server.url, "a\nb")
    with pytest.raises(UnreachableError, match="is not available"):
        Client(f"http://127.0.0.1:{free_port()}", retry_s=0).job(1)
    with (
        serving(lambda _: (200, b"<html>")) as url,
        pytest.raises(KernelwatchError, match="is it a Kernelwatch server"),
    ):
        Client(url).submit(GEMV)


def test_the_local_admin_token_goes_to_the_live_local_server_and_to_no_other(tmp_path, monkeypatch):
    monkeypatch.setenv("KERNELWATCH_DATA", str(tmp_path))
    (tmp_path / ADMIN_TOKEN_FILE).write_text("secret\n")

    def echo(request):
        return 200, json.dumps(request.headers.get("Authorization")).encode()

    def token_sent(*arguments):
        with Client(*arguments) as client:
            return client.request("POST", "/").json()

    with serving(echo) as local, serving(echo) as other:
        with publish_address(tmp_path, local):
            assert token_sent() == "Bearer secret"
            assert token_sent(local.replace("127.0.0.1", "localhost") + "/") == "Bearer secret"
            assert token_sent(None, "given") == "Bearer given"
            assert token_sent(other) is None
        assert token_sent(local) is None
        with pytest.raises(KernelwatchError, match="kernelwatch serve"):
            Client()
