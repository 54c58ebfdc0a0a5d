"""On a real worker: unchanged runs, one slower commit, and its revert."""

from tests.alerts.watching import commit, sha
from tests.support.programs import wait_until
from tests.support.receivers import HttpReceiver


def slow_down_and_revert(client, manifest, fast, slow, *, unchanged_runs):
    """The manifest's kernel is named `mine`. Returns the alert."""

    def push(number, sources):
        request = {"manifest": manifest, "sources": sources, "commit": commit(number)}
        job = client.wait(client.submit(request).id, timeout_s=180)
        assert {result.status for result in client.results(job.id)} == {"ok"}, job
        wait_until(
            lambda: not any(client.request("GET", "/detection").json().values()), "alerts", 180
        )
        return [(each["state"], each["cause"]) for each in client.items("/regressions")]

    with HttpReceiver() as hook:
        client.request("POST", "/channels", {"name": "hook", "url": hook.url})
        for number in range(unchanged_runs):
            assert push(number, fast) == []
        assert list(client.items("/deliveries")) == []

        assert push(unchanged_runs, slow) == [("open", "code")]
        assert push(unchanged_runs + 1, fast) == [("fixed", "code")]
        wait_until(lambda: hook.alerts("regression.closed"), "the closing message")
        assert hook.events() == ["regression.opened", "regression.closed"]

    alert = hook.alerts()[0]
    (change,) = alert["regression"]["changes"]
    assert (change["series"]["kernel"], change["confirmed"]) == ("mine", True)
    assert alert["regression"]["range"]["bad"]["sha"] == sha(unchanged_runs)
    return alert
