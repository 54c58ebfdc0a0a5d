"""One gemm plan of each kind, since `tuned` alone would reach only those that it likes best.

As a script, it runs them for one mode: python -m tests.support.gemm_plans MODE [--sanitized]
"""

import sys
from dataclasses import replace

from kernelwatch_kernels.builtin import OPERATIONS, planned_contender
from kernelwatch_kernels.gemm.plans.choosing import candidates
from kernelwatch_kernels.problem import make_problem
from kernelwatch_worker.checking.checks import Checks
from kernelwatch_worker.measuring.opening import open_workspace
from kernelwatch_worker.measuring.trial import Trial

SCALED = {"alpha": 2, "beta": -1}
MODES = {
    "bf16": {"dtype": "bf16", **SCALED},
    "f16-linear": {"dtype": "f16", "layout": "B:col"},
    "f16-a-col": {"dtype": "f16", "layout": "A:col"},
    "tf32": {"dtype": "f32", "math": "tf32", **SCALED},
    "tf32-a-col": {"dtype": "f32", "math": "tf32", "layout": "A:col B:col"},
    "e4m3": {"dtype": "e4m3", **SCALED},
    "i8": {"dtype": "i8", "layout": "col", **SCALED},
    "f32": {"dtype": "f32", **SCALED},
    "f32-a-col": {"dtype": "f32", "layout": "A:col B:col"},
    "f64": {"dtype": "f64", **SCALED},
    "f64-a-col": {"dtype": "f64", "layout": "A:col B:col"},
}
# Odd, and aligned just well enough for TMA. Neither fills its last tiles.
SIZES = [(261, 309, 533), (272, 336, 528)]
# The sanitizer is slow on kernels whose threads do their own loads.
SMALLER_SIZES = [(133, 147, 77), (136, 152, 80)]
# With few SMs a block takes several tiles, and with many k is split.
SM_COUNTS = (2, 132)
TRAITS = (
    *("store", "multicast", "held", "reuses_ring", "resident", "tile", "warps"),
    *("transposes_first", "aligns_first"),
)
# A last wave is shared only when k is long enough to cut pieces from.
LONG_SIZES = [(261, 309, 1101), (272, 336, 1104)]
SMALLER_LONG_SIZES = [(133, 147, 173)]
SHARING_SM_COUNTS = (5, 8)


def traits(plan):
    own = {(name, getattr(plan, name, None)) for name in TRAITS}
    own |= {("splits", min(plan.splits, 4)), ("transposed", plan.product.transposed)}
    own |= {("many splits", plan.writes_partials and plan.splits > 8)}
    own |= {("rows", plan.rows), ("cols", plan.cols % 32, plan.cols > 256)}
    own |= {(getattr(plan, "store", None), plan.product.transposed)}
    return {(type(plan), trait) for trait in own}


def sharing_traits(plan):
    wave, tile = plan.last_wave, getattr(plan, "tile", None)
    return {
        ("several pieces", wave.pieces > 1),
        ("several turns", wave.turns > 1),
        ("after whole tiles", wave.first_tile > 0),
        ("in clusters", plan.cluster_size > 1),
        ("holds panels", getattr(plan, "held", 0) > 0),
        ("in slices", bool(tile and tile.slices > 1)),
        ("large", plan.rows * plan.cols >= 128 * 128),
    }


def covering_contenders(mode, hardware):
    """Few plans that between them have every trait, with those of older GPUs among them."""
    is_slow = mode.startswith(("f32", "f64"))
    cards = [replace(hardware, sm_count=count) for count in SM_COUNTS]
    older = [sm for sm in (75, 80, 89) if sm < hardware.sm and runs_on(mode, sm)]
    cards += [replace(hardware, sm=sm) for sm in older]
    for size in SMALLER_SIZES if is_slow else SIZES:
        yield from covering(mode, size, cards, hardware, shared=False)
    cards = [replace(hardware, sm_count=count) for count in SHARING_SM_COUNTS]
    for size in SMALLER_LONG_SIZES if is_slow else LONG_SIZES:
        yield from covering(mode, size, cards, hardware, shared=True)


def covering(mode, size, cards, hardware, *, shared):
    params = dict(zip("mnk", size, strict=True)) | MODES[mode]
    problem = make_problem(OPERATIONS["gemm"], params, mode)
    plans = [p for card in cards for p in candidates(problem, card) if bool(p.last_wave) == shared]
    offered = [(plan, sharing_traits(plan) if shared else traits(plan)) for plan in plans]
    missing = set().union(*(own for _, own in offered))
    while missing:
        plan, own = max(offered, key=lambda pair: len(pair[1] & missing))
        missing -= own
        yield planned_contender("tuned", plan.launches(), problem, hardware)


def runs_on(mode, sm):
    # Elsewhere, TF32 takes the plans of f32.
    return not mode.startswith("tf32") and sm >= {"e4m3": 89, "i8": 80, "bf16": 80}.get(
        MODES[mode]["dtype"], 0
    )


def run(contender, backend, sanitized):
    # Guard bands are inside the allocation, so memcheck would allow access to them.
    workspace, load = open_workspace(contender, backend, guarded=not sanitized)
    if sanitized:
        workspace.refill(1)
        load(contender).reset_and_run()
        return
    checks, trial = Checks(workspace, load, backend), Trial(0, contender)
    checks.new_data()
    checks.compute_reference(trial)
    checks.before_timing(trial)
    assert trial.accuracy.error is not None
    assert not trial.accuracy.varies


def main(mode, sanitized):
    from kernelwatch_worker.cuda.backend import CudaBackend

    backend = CudaBackend(timed=False)
    for contender in covering_contenders(mode, backend.hardware):
        print(*(step.entry for step in contender.invocation.steps), flush=True)
        run(contender, backend, sanitized)


if __name__ == "__main__":
    main(sys.argv[1], "--sanitized" in sys.argv)
