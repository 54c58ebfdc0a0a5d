"""How the dashboard bears a large project, beside a small one in the same run.

    python -m benchmarks.dashboard [FOLDER]

Each project has a server of its own, on SQLite, and is filled with random numbers, workers that
only register, and jobs that stay queued. Times are read from the browser's clock, and each is the
median of REPEATS tries in a context with an empty cache.
Filling takes minutes, so the data is kept in FOLDER, if given, for the next run.
"""

import hashlib
import os
import random
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, CDPSession, Page, expect

from kernelwatch import Client
from kernelwatch.wire.workers import PROTOCOL
from tests.support.browser import chromium, visit
from tests.support.commands import Serve
from tests.support.programs import wait_until
from tests.support.stand_in import GEMV

SIZES = (100, 10_000)
POINTS_A_SERIES = 30
REPEATS = 7
START = datetime(2025, 1, 1, tzinfo=UTC)

# Notes when a frame has been painted after the first tile or row, and after each zoom's redraw.
PROBES = """
const afterPaint = (note) => requestAnimationFrame(() => setTimeout(note));
new MutationObserver((_, observer) => {
    if (!document.querySelector(".tile, tbody tr")) return;
    observer.disconnect();
    afterPaint(() => (window.shownMs = performance.now()));
}).observe(document, { childList: true, subtree: true });

let released;
addEventListener("mouseup", (event) => (released = event.timeStamp), true);
const clear = CanvasRenderingContext2D.prototype.clearRect;
CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    const since = released;
    released = undefined;
    if (since) afterPaint(() => (window.zoomMs = performance.now() - since));
    clear.apply(this, area);
};
"""
SCRIPT_BYTES = """performance.getEntriesByType("resource")
    .filter(({ name }) => name.endsWith(".js"))
    .reduce((sum, each) => sum + each.encodedBodySize, 0)"""


def fill_fleet(client: Client, workers: int, jobs: int) -> None:
    for number in range(workers):
        worker = {"id": f"{number:032}", "protocol": PROTOCOL, "version": "0", "host": "made-up"}
        device = {"backend": "cuda", "model": "made-up", "uuid": f"GPU-{number}", "sm": 90}
        client.request("POST", "/workers", worker | {"testbed": f"gpu-{number}", "device": device})
    for _ in range(jobs):
        client.request("POST", "/jobs", GEMV)


def fill(client: Client, size: int) -> int:
    """`size` series, and one more with `size` points, whose id is returned."""
    for long in client.series(kernel="long"):
        return long.id
    fill_fleet(client, workers=size // 100, jobs=size // 10)
    noise = random.Random(0)
    for day in range(POINTS_A_SERIES):
        results = [
            {
                "operation": f"operation-{number // 200}",
                "kernel": f"kernel-{number % 10}",
                "params": {"n": number // 10},
                "value": noise.gauss(100, 0.3),
                "unit": "us",
            }
            for number in range(size)
        ]
        started_at = START + timedelta(days=day)
        client.post_run({"testbed": "made-up", "started_at": started_at, "results": results})
    rows = [
        f"long,{noise.gauss(100 + 10 * (4 * number // size), 1)},us,"
        f"{hashlib.sha1(str(number).encode()).hexdigest()},"
        f"{(START + timedelta(hours=number)).isoformat()}"
        for number in range(size)
    ]
    table = "\n".join(["kernel,value,unit,commit,started_at", *rows]).encode()
    client.request("POST", "/imports", table, params={"testbed": "made-up"}, timeout_s=1800)
    wait_until(
        lambda: not any(client.request("GET", "/detection").json().values()), "detection", 1800
    )
    [long] = client.series(kernel="long")
    assert client.history(long.id).total == size
    return long.id


def noted(page: Page, name: str) -> float:
    wait_until(lambda: page.evaluate(f"window.{name}"), name)
    return page.evaluate(f"window.{name}")


def cpu_ms(devtools: CDPSession) -> float:
    """Unlike the clock, it hardly moves with the machine's other load."""
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return next(each["value"] * 1000 for each in metrics if each["name"] == "TaskDuration")


def first_rows_ms(browser: Browser, url: str, path: str) -> float:
    with visit(browser, url) as page:
        page.add_init_script(PROBES)
        page.goto(path)
        page.wait_for_timeout(1000)
        return noted(page, "shownMs")


def measure_once(browser: Browser, url: str, series_id: int) -> dict[str, float]:
    with visit(browser, url) as page:
        page.add_init_script(PROBES)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto("/series")
        page.wait_for_timeout(1500)  # Asking the page would take time from it.
        figures = {"overview, first tiles (ms)": noted(page, "shownMs")}
        figures["overview, main thread CPU (ms)"] = cpu_ms(devtools)
        figures["overview, script (kB)"] = page.evaluate(SCRIPT_BYTES) / 1000
        page.goto(f"/series/{series_id}")
        expect(page.locator(".skeleton")).to_have_count(0)
        area = page.locator(".u-over").bounding_box()
        middle = area["y"] + area["height"] / 2
        page.mouse.move(area["x"] + area["width"] * 0.05, middle)
        page.mouse.down()
        page.mouse.move(area["x"] + area["width"] * 0.95, middle, steps=5)
        page.wait_for_timeout(500)
        before_ms = cpu_ms(devtools)
        page.mouse.up()
        page.wait_for_timeout(500)
        figures["zoom, release to paint (ms)"] = noted(page, "zoomMs")
        figures["zoom, main thread CPU (ms)"] = cpu_ms(devtools) - before_ms
        expect(page.get_by_role("button", name="Reset zoom")).to_be_visible()
    for name in ("jobs", "testbeds"):
        figures[f"{name}, first rows (ms)"] = first_rows_ms(browser, url, f"/{name}")
    return figures


def compare(folder: Path) -> None:
    with (
        Serve(folder / "small", "--no-worker") as small,
        Serve(folder / "large", "--no-worker") as large,
    ):
        projects = [
            (each.url, fill(each.client, size))
            for each, size in zip((small, large), SIZES, strict=True)
        ]
        with chromium() as browser:
            tries = [[measure_once(browser, *each) for each in projects] for _ in range(REPEATS)]
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    print(f"{'series, and points':30}{SIZES[0]:8,}{SIZES[1]:8,}   ratio")
    for name in tries[0][0]:
        few, many = (median(each[side][name] for each in tries) for side in (0, 1))
        print(f"{name:30}{few:8.0f}{many:8.0f}{many / few:8.2f}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        compare(Path(sys.argv[1] if sys.argv[1:] else scratch).absolute())


if __name__ == "__main__":
    main()
