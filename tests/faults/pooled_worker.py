"""The real worker, as one card of a pool. The command line cannot give a processor a new UUID."""

import logging
import os
import sys
from pathlib import Path

from kernelwatch.local_server import data_folder
from kernelwatch.wire.devices import Device
from kernelwatch_worker.options import WorkerOptions
from kernelwatch_worker.process import Worker

logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
logging.getLogger("kernelwatch_worker").setLevel(logging.INFO)
number = sys.argv[1]
options = WorkerOptions(
    device=Device(backend="cpu", model="stand-in", uuid=f"CPU-{number}"),
    data=data_folder(),
    broker_url=os.environ["KERNELWATCH_BROKER_URL"],
    testbed="pool",
    labels={"card": number},
    allow_host_code=True,
    python=[sys.executable, "-I", "-S", str(Path(__file__).with_name("stand_in_child.py"))],
)
Worker(options).run()
