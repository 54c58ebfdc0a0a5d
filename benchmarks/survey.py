"""`tuned` beside cuBLAS on shapes drawn from a seed, over all four operations.

Usage: python -m benchmarks.survey [--seed N]    (needs a GPU)

Seeds below 100 are for tuning. Report from one that no change was tried on.
"""

import argparse
import statistics
import sys
from collections import defaultdict

from benchmarks.precompiling import precompile
from benchmarks.survey_shapes import Drawn, draw
from kernelwatch.units import format_value
from kernelwatch.wire.requests import JobRequest
from kernelwatch.wire.results import Result
from kernelwatch_kernels.builtin import OPERATIONS
from kernelwatch_worker.devices.discovery import choose_device
from kernelwatch_worker.measuring.supervisor import measure

TARGET = 0.95


def row(case: Drawn, result: Result) -> str:
    params = result.params
    sizes = "x".join(str(params[name]) for name in OPERATIONS[case.operation].dimensions)
    precision = "tf32" if params.get("math") == "tf32" else params["dtype"]
    start = f"| {case.operation}, {case.kind} | {sizes} {precision} {params['layout']} |"
    if not (result.value and result.vs_baseline):
        return f"{start} {result.status}: {result.message or 'cuBLAS gave no time'} | | | |"
    times = map(format_value, (result.value, result.value * result.vs_baseline))
    rates = result.rates
    share = f"{rates.share:.1%} {rates.bound}" if rates and rates.share else ""
    return f"{start} {' | '.join(times)} | {result.vs_baseline:.2f}x | {share} |"


def summary(name: str, results: list[Result]) -> str:
    speeds = [each.vs_baseline for each in results if each.status == "ok" and each.vs_baseline]
    counts = f"| {name} | {len(results)} | {len(results) - len(speeds)} |"
    if not speeds:
        return f"{counts} | | | |"
    figures = (min(speeds), statistics.median(speeds), statistics.geometric_mean(speeds))
    slow = sum(speed < TARGET for speed in speeds)
    return f"{counts} {slow} | {' | '.join(f'{figure:.2f}x' for figure in figures)} |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    drawn: dict[str, list[Drawn]] = defaultdict(list)
    for case in draw(parser.parse_args().seed):
        drawn[case.operation].append(case)
    requests = [
        JobRequest(operation=operation, kernels=["tuned"], shapes=[case.params for case in cases])
        for operation, cases in drawn.items()
    ]
    device = choose_device(None, False)
    precompile(requests)

    print(f"{device.model}\n\n| Kind | Case | Time | cuBLAS | Speed | Of its limit |")
    print("| --- " * 6 + "|")
    kinds: dict[str, list[Result]] = defaultdict(list)
    operations: dict[str, list[Result]] = {}
    for request, (operation, cases) in zip(requests, drawn.items(), strict=True):
        outcome = measure(request, device, testbed="here")
        if outcome.error:
            sys.exit(outcome.error)
        operations[operation] = [each for each in outcome.run.results if each.kernel == "tuned"]
        for case, result in zip(cases, operations[operation], strict=True):
            print(row(case, result), flush=True)
            kinds[f"{operation}, {case.kind}"].append(result)

    everything = [result for results in operations.values() for result in results]
    print(f"\n{outcome.run.ceilings}\n{outcome.run.environment}\n")
    print(
        f"| Kind | Cases | Skipped or wrong | Under {TARGET}x | Worst | Median | Geometric mean |"
    )
    print("| --- " * 7 + "|")
    for name, results in (kinds | operations | {"all": everything}).items():
        print(summary(name, results))
    return int(any(result.status != "ok" for result in everything))


if __name__ == "__main__":
    sys.exit(main())
