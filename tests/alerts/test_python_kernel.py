"""A real CPU worker tracks a Python kernel from submission, through confirmation, to its alert."""

from tests.alerts.revert import slow_down_and_revert
from tests.alerts.watching import commit
from tests.support.commands import Serve
from tests.support.programs import wait_until
from tests.support.python_kernels import MANIFEST, gemv_sources


def test_a_slower_python_kernel_is_confirmed_alerts_once_and_is_closed_by_its_revert(tmp_path):
    fast, slow = gemv_sources(), gemv_sources("time.sleep(0.02)")
    with Serve(tmp_path, "--cpu", "--allow-host-code") as served:
        # The tests that run beside this one really do slow the CPU.
        served.client.request("POST", "/rules", {"least_effect": 10})
        alert = slow_down_and_revert(served.client, MANIFEST, fast, slow, unchanged_runs=3)
        detail = served.client.request("GET", f"/regressions/{alert['regression']['id']}").json()
        assert "+    time.sleep(0.02)" in detail["sources"][0]["diff"]

        broken = {"manifest": MANIFEST, "sources": gemv_sources("1 / 0"), "commit": commit(9)}
        served.client.wait(served.client.submit(broken).id, timeout_s=180)
        (failure,) = wait_until(lambda: list(served.client.items("/regressions", state="open")))
        assert (failure["cause"], failure["changes"][0]["failure"]) == ("code", "fails")
        assert "Traceback" not in served.log()
