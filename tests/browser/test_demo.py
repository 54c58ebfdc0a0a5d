"""`kernelwatch demo`, on the recording that ships."""

import re
import signal
from datetime import timedelta
from pathlib import Path

from playwright.sync_api import expect

from kernelwatch import Client
from kernelwatch_cli.demo.recording import SHIPPED, Recording
from tests.support.browser import panel, visit
from tests.support.commands import Command, run_command


def a_month_older(path):
    recording, month = Recording.read(SHIPPED), timedelta(days=30)
    recording.recorded_at -= month
    for commit in filter(None, (job.request.commit for job in recording.jobs)):
        commit.time -= month
    recording.write(path)
    return str(path)


def test_the_demo_shows_a_labelled_recording_with_regressions_however_old_it_is(browser, tmp_path):
    assert SHIPPED.stat().st_size < 1_000_000
    real_database = tmp_path / "real.db"
    own_settings = {"KERNELWATCH_DATABASE_URL": f"sqlite:///{real_database}"}
    older = ("--recording", a_month_older(tmp_path / "older.json.xz"))
    with Command(tmp_path, "demo", "--no-browser", *older, env=own_settings) as demo:
        demo.wait_for_log("The demo is ready", timeout_s=240)
        url, scratch = re.search(r"is at (\S+).*Data +(\S+)", demo.log(), re.DOTALL).groups()
        with Client(url) as client:
            regressions = list(client.items("/regressions"))
            assert {job["status"] for job in client.items("/jobs")} == {"succeeded"}
            histories = [client.history(each.id).total for each in client.series()]
        assert [
            (each["title"].split()[0], each["state"], each["cause"]) for each in regressions
        ] == [
            (kernel, state, "code")
            for kernel in ("gemm/my-sgemm", "train/sgd_update")
            for state in ("open", "fixed")
        ]
        assert min(histories) >= 5
        with visit(browser, url) as page:
            page.goto("/")
            expect(page.get_by_text(re.compile("This is a recording.*H200"))).to_be_visible()
            panel(page, "Got faster").get_by_role("link", name="my-sgemm").click()
            expect(page.get_by_role("row", name="Raise occupancy")).to_contain_text("Slower")
            expect(page.get_by_role("row", name="Go back to two blocks")).to_contain_text("Faster")
            page.goto(f"/regressions/{regressions[2]['id']}")
            expect(page.get_by_text("BLOCK 1024 to 256")).to_be_visible()
            page.get_by_role("link", name="Side by side").click()
            expect(panel(page, "Machine code")).to_contain_text("no SASS to compare")
        assert demo.stop(signal.SIGINT) == 0

    assert not any(path.exists() for path in (Path(scratch), real_database, demo.data))


def test_a_file_that_is_no_recording_is_refused_by_name(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")

    refused = run_command("demo", "--recording", str(tmp_path / "notes.txt"))

    assert refused.returncode == 2
    assert "cannot read the recording" in refused.stderr
    assert "notes.txt" in refused.stderr
