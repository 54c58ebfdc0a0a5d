"""A small project for the pages to show. Every number in it is made up."""

import hashlib
from types import SimpleNamespace

from tests.support.gemv_manifest import gemv_manifest
from tests.support.programs import wait_until
from tests.support.runs import at
from tests.support.stand_in import StandIn, items, submit

TESTBED = "test-gpu"
COMMITS, SLOW_FROM = 14, 10
MARKUP = '<img src=x onerror="console.error(1)">'
FORMULA = "=1+1 in a subject"
LONG_NAME = (
    "cutlass::gemm::kernel::GemmUniversal<"
    + "cute::tuple<cute::C<128>,cute::C<64>>," * 13
    + "float>"
)
MANIFEST = gemv_manifest((4096, 4096))
CEILINGS = {"read_gb_per_s": 1000, "copy_gb_per_s": 900, "peak_gflops": {"f32": 20_000}}


def sha(number):
    return hashlib.sha1(str(number).encode()).hexdigest()


def source(slow):
    unroll = 1 if slow else 8
    return f'// {MARKUP}\nextern "C" __global__ void gemv() {{\n#pragma unroll {unroll}\n}}\n'


def result(kernel, value, size=4096, **more):
    flops, traffic = 2 * size**2, 4 * size**2
    rates = {"gflops": flops / value / 1e9, "gb_per_s": traffic / value / 1e9, "intensity": 0.5}
    share = rates["gb_per_s"] / CEILINGS["read_gb_per_s"]
    shares = {"share": share, "memory_share": share, "compute_share": share / 40}
    return {
        "operation": "gemv",
        "kernel": kernel,
        "builtin": kernel != "mine",
        "params": {"m": size, "n": size},
        "status": "ok",
        "value": value,
        "unit": "s",
        "samples": [value * (1 + (step % 7 - 3) / 1000) for step in range(21)],
        "baseline": "cublas",
        "counts": {"flops": flops, "bytes": traffic, "precision": "f32"},
        "rates": rates | shares | {"bound": "memory"},
        **more,
    }


def _mine(text, value, **more):
    digest = hashlib.sha256(text.encode()).hexdigest()
    launch = {"entry": LONG_NAME, "grid": [16, 1, 1], "block": [256, 1, 1], "limiter": "warps"}
    launch |= {"shared_bytes": 0, "local_bytes": 0, "blocks_per_sm": 8, "occupancy": 1}
    return result(
        "mine",
        value,
        build={"source": "k.cu", "files": {"k.cu": digest}, "source_hash": digest},
        launches=[launch | {"registers": 64 if text == source(slow=True) else 32}],
        findings=[{"kind": "memory_bound", "message": MARKUP, "next_step": "Read less."}],
        **more,
    )


def run_of(*results):
    return {
        "testbed": TESTBED,
        "method": "made-up",
        "environment": {"driver": "580.1"},
        "ceilings": CEILINGS,
        "results": results,
    }


def _answer(request, wobble):
    sides = {"head": request, "base": request["against"]}
    results = []
    for side, variant in sides.items():
        if variant:
            text = variant["sources"]["k.cu"]
            level = 150e-6 if text == source(slow=True) else 100e-6
            results += [
                _mine(text, level * wobble, variant=side),
                result("cublas", 90e-6, variant=side),
            ]
    return run_of(*results)


def catch_up(server, worker, wobble=1.0):
    def is_idle():
        if worker.claim():
            report = _answer(worker.assignment["request"], wobble)
            assert worker.report(report, log=MARKUP) == 204
        return not any(server.api.get("/detection").json().values())

    wait_until(is_idle, "detection")


def build(server):
    """`mine` slows down at commit SLOW_FROM. So does LONG_NAME, in a posted history."""
    worker = StandIn(server, TESTBED).join()
    for number in range(COMMITS):
        slow, wobble = number >= SLOW_FROM, 1 + (number % 3 - 1) / 1000
        subject = {SLOW_FROM: "Stop unrolling", 3: FORMULA, 4: MARKUP}.get(number, f"Edit {number}")
        commit = {"sha": sha(number), "branch": "main", "time": at(number), "subject": subject}
        submit(server, {"manifest": MANIFEST, "sources": {"k.cu": source(slow)}, "commit": commit})
        catch_up(server, worker, wobble)
    worker.leave()
    sizes = [result("tuned", 5e-12 * size**2, size) for size in (1024, 2048, 4096)]
    server.api.post("/runs", json=run_of(*sizes)).raise_for_status()
    for number in range(20):
        value = (2 if number >= 10 else 1) * (1 + number % 3 / 1000)
        results = [{"operation": MARKUP, "kernel": LONG_NAME, "value": value, "unit": "ms"}]
        run = {"testbed": "posted", "project": "other", "results": results}
        server.api.post("/runs", json=run).raise_for_status()
    wait_until(lambda: len(items(server, "/regressions")) == 2, "both regressions")
    return SimpleNamespace(mine=_ids(server, "mine"), long=_ids(server, LONG_NAME))


def _ids(server, kernel):
    [series] = items(server, "/series", kernel=kernel)
    [regression] = items(server, "/regressions", series_id=series["id"])
    results = server.api.get(f"/series/{series['id']}/history").json()["result_ids"]
    return SimpleNamespace(series=series["id"], regression=regression["id"], results=results)
