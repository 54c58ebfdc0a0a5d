"""Takes the place of the measuring child, so that thousands of jobs fit on two cores.

It times nothing. The first line of a job's source says, as JSON, what to report and how to behave.
A program from a repository is left to the real child.
"""

import json
import os
import random
import signal
import sys
import time
from pathlib import Path


def send(**message):
    os.write(int(descriptor), json.dumps(message).encode() + b"\n")


def orders_in(variant):
    return json.loads(variant["sources"]["k.py"].partition("\n")[0].removeprefix("#"))


def result_for(name, variant):
    orders = orders_in(variant)
    value = orders.get("value_s", 1e-3) * random.Random(orders.get("seed")).gauss(1, 0.002)
    return {
        "operation": "gemv",
        "kernel": "mine",
        "params": {"m": 256, "n": 256},
        "variant": name,
        "status": "ok",
        "value": value,
        "unit": "s",
        "samples": [value * (1 + step / 1e4) for step in range(-15, 16)],
        "build": {"source_hash": str(orders.get("value_s"))},
    }


_script, worker_pid, order_file, descriptor = sys.argv[1:5]
request = json.loads(Path(order_file).read_text())["request"]
if request and request.get("checkout"):
    os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
send(kind="ready", method="stand-in", environment={}, cases=["gemv"] if request else [])
if request:
    orders = orders_in(request)
    if "trace" in orders:
        with Path(orders["trace"]).open("a") as trace:
            print(worker_pid, file=trace)
    if orders.get("kill_worker"):
        os.kill(int(worker_pid), signal.SIGKILL)
    while "until" in orders and not Path(orders["until"]).exists():
        if os.getppid() != int(worker_pid):
            sys.exit()
        time.sleep(0.05)
    time.sleep(orders.get("sleep_s", 0))
    variants = {"head": request, "base": request["against"]}
    results = [result_for(name, variant) for name, variant in variants.items() if variant]
    send(kind="case", results=results, environment={})
