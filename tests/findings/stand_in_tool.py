"""Takes the place of ncu or compute-sanitizer and of the child under it, where there is no GPU.

What it reports of a kernel follows from the kernel's name, in the real tools' own format.
"""

import json
import os
import sys
from pathlib import Path

BAD_READ = """\
========= Invalid __global__ read of size 4 bytes
=========     at reads_past+0xe0 in /tmp/a/kernelwatch-src/src/k.cu:27
=========     by thread (231,0,0) in block (3,0,0)
=========     Access to 0x1fa0 is out of bounds
=========     and is 1 bytes after the nearest allocation at 0x1000 of size 4,000 bytes
=========
"""
RACE = """\
========= Warning: Race reported between Write access at void swap<(int)1>(float *)+0x120 in k.cu:37
=========     and Read access at void swap<(int)1>(float *)+0x160 in k.cu:39 [2048 hazards]
=========
"""
REFUSALS = {
    "ncu": "==ERROR== ERR_NVGPUCTRPERM - The user does not have permission\n",
    "memcheck": "========= Error: Device not supported\n========= ERROR SUMMARY: 1 error\n",
}
HEADER = '"ID","Kernel Name","Block Size","Grid Size","Metric Name","Metric Value"\n'


def rows(number, kernel):
    return (
        f'"{2 * number}","kernelwatch_mark","(1, 1, 1)","(1, 1, 1)","dram__bytes.sum","0"\n'
        f'"{2 * number + 1}","{kernel}","(32, 8, 1)","(4, 2, 1)","dram__bytes.sum","63,488"\n'
        f'"{2 * number + 1}","{kernel}","(32, 8, 1)","(4, 2, 1)","smsp__inst_executed.sum","n/a"\n'
    )


def main(arguments):
    tool = arguments[arguments.index("--tool") + 1] if "--tool" in arguments else "ncu"
    place = next(i for i, argument in enumerate(arguments) if argument.endswith("order.json"))
    probes = json.loads(Path(arguments[place]).read_text())["tool_calls"]
    log = HEADER * (tool == "ncu")

    def send(**message):
        os.write(int(arguments[place + 1]), json.dumps(message).encode() + b"\n")

    for number, kernel in enumerate(probe["kernel"] for probe in probes):
        send(kind="calling", buffers={4096: "x"})
        if (tool, kernel) == ("memcheck", "reads_past") or kernel == "dies":
            log += BAD_READ * 2 * (kernel != "dies")
            send(kind="stopped", reason="cudaErrorLaunchFailure")
            break
        log += rows(number, kernel) if tool == "ncu" else ""
        log += RACE * ((tool, kernel) == ("racecheck", "races"))
        send(kind="called")
    log += "========= ERROR SUMMARY: some\n" * (tool != "ncu")
    if probes[0]["kernel"] == "refused":
        log = REFUSALS.get(tool, "")
    Path(arguments[arguments.index("--log-file") + 1]).write_text(log)


if __name__ == "__main__" and "--help" not in sys.argv:
    main(sys.argv)
