"""The main path, for any back end: steady runs, a slower kernel, one regression, one webhook."""

import base64
import hashlib
import hmac
from datetime import UTC, datetime, timedelta

from tests.support.programs import wait_until
from tests.support.receivers import HttpReceiver

STEADY_RUNS = 6
SLOW_RUNS = 3


def _signature(secret, sent):
    key = base64.b64decode(secret.removeprefix("whsec_"))
    signed = (
        f"{sent.headers['webhook-id']}.{sent.headers['webhook-timestamp']}.".encode() + sent.body
    )
    return "v1," + base64.b64encode(hmac.digest(key, signed, "sha256")).decode()


def _sha(number):
    return hashlib.sha1(str(number).encode()).hexdigest()


def measure(client, request):
    """Runs a job, and returns it with its results, each checked against float64."""
    job = client.wait(client.submit(request).id, timeout_s=180)
    assert job.status == "succeeded", job
    results = client.results(job.id)
    assert {result.status for result in results} == {"ok"}, [r.message for r in results]
    return job, results


def _commit(client, number, manifest, sources, subject):
    commit = {
        "sha": _sha(number),
        "parent": _sha(number - 1),
        "branch": "main",
        "subject": subject,
        "time": datetime.now(UTC) - timedelta(minutes=1),
    }
    job, _ = measure(client, {"manifest": manifest, "sources": sources, "commit": commit})
    wait_until(
        lambda: not any(client.request("GET", "/detection").json().values()), "detection", 180
    )
    return job


def slow_a_kernel_down(client, manifest, fast, slow):
    """The manifest's kernel is named `mine`. Returns the last job, its history, the regression."""
    with HttpReceiver() as receiver:
        channel = client.request("POST", "/channels", {"name": "hook", "url": receiver.url}).json()
        for number in range(STEADY_RUNS):
            _commit(client, number, manifest, fast, f"Steady commit {number}")
        assert list(client.items("/regressions")) == []
        for number in range(STEADY_RUNS, STEADY_RUNS + SLOW_RUNS):
            job = _commit(client, number, manifest, slow, f"Slow commit {number}")

    [series] = client.series(kernel="mine")
    values = client.history(series.id).values
    assert len(values) == STEADY_RUNS + SLOW_RUNS
    assert min(values[STEADY_RUNS:]) > 1.5 * max(values[:STEADY_RUNS]), values

    [regression] = client.items("/regressions")
    assert (regression["state"], regression["cause"]) == ("open", "code")
    assert [change["series"]["id"] for change in regression["changes"]] == [series.id]
    assert regression["range"]["good"]["sha"] == _sha(STEADY_RUNS - 1)
    assert regression["range"]["bad"]["sha"] == _sha(STEADY_RUNS)

    assert receiver.events() == ["regression.opened"]
    [sent] = receiver.requests
    assert sent.headers["webhook-signature"] == _signature(channel["signing_secret"], sent)
    return job, values, regression
