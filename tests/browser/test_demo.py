"""`kernelwatch demo`, on the recording that ships."""

import re
import signal
from pathlib import Path

from playwright.sync_api import expect

from kernelwatch import Client
from kernelwatch_cli.demo.recording import SHIPPED
from tests.support.browser import panel, visit
from tests.support.commands import Command, run_command


def test_the_demo_shows_a_labelled_recording_with_a_regression_and_its_fix(browser, tmp_path):
    assert SHIPPED.stat().st_size < 1_000_000
    real_database = tmp_path / "real.db"
    own_settings = {"KERNELWATCH_DATABASE_URL": f"sqlite:///{real_database}"}
    with Command(tmp_path, "demo", "--no-browser", env=own_settings) as demo:
        demo.wait_for_log("The demo is ready", timeout_s=240)
        url, scratch = re.search(r"is at (\S+).*Data +(\S+)", demo.log(), re.DOTALL).groups()
        with Client(url) as client:
            regressions = list(client.items("/regressions"))
            assert {job["status"] for job in client.items("/jobs")} == {"succeeded"}
        assert [(each["state"], each["cause"]) for each in regressions] == [
            ("open", "code"),
            ("fixed", "code"),
        ]
        with visit(browser, url) as page:
            page.goto("/")
            expect(page.get_by_text(re.compile("This is a recording.*H100"))).to_be_visible()
            panel(page, "Got faster").get_by_role("link", name="my-sgemm").click()
            expect(page.get_by_role("row", name="Raise occupancy")).to_contain_text("Slower")
            expect(page.get_by_role("row", name="Go back to two blocks")).to_contain_text("Faster")
        assert demo.stop(signal.SIGINT) == 0

    assert not any(path.exists() for path in (Path(scratch), real_database, demo.data))


def test_a_file_that_is_no_recording_is_refused_by_name(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")

    refused = run_command("demo", "--recording", str(tmp_path / "notes.txt"))

    assert refused.returncode == 2
    assert "cannot read the recording" in refused.stderr
    assert "notes.txt" in refused.stderr
