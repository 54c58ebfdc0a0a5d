"""Device conditions that make a time unreliable."""

from kernelwatch.findings.subject import Subject
from kernelwatch.fitness import describe_throttling, why_discounted
from kernelwatch.wire.diagnosis import Finding

# A power cap is harmless while the clock stays above this share of its maximum.
_FULL_CLOCK = 0.97


def shared_gpu(subject: Subject) -> Finding | None:
    if not (others := subject.conditions.other_processes):
        return None
    who = "Another process" if others == 1 else f"{others} other processes"
    return Finding(
        kind="shared_gpu",
        message=f"{who} had the GPU open, so the time may include work that is not this kernel's.",
        next_step="Find them with nvidia-smi, and measure again on an idle card.",
    )


def unfit(subject: Subject) -> Finding | None:
    if not why_discounted(subject.result):
        return None
    return Finding(
        kind="unfit",
        message=f"The GPU was unfit to measure, throttled {describe_throttling(subject.conditions)}"
        ", so neither times nor ratios to the baseline hold.",
        next_step="Check its power supply, power limit and cooling, and measure again.",
    )


def throttled(subject: Subject) -> Finding | None:
    conditions = subject.conditions
    reasons = conditions.throttle_reasons
    clock, top = conditions.clock_mhz, conditions.max_clock_mhz
    only_power = reasons == ["power_cap"]
    if not reasons or (only_power and clock and top and clock >= _FULL_CLOCK * top):
        return None
    return Finding(
        kind="throttled",
        message=f"The GPU was throttled {describe_throttling(conditions)}.",
        next_step="Heavy kernels do that. It slows compute more than memory, so compare times "
        "and ratios only with those at a like clock."
        if only_power
        else "Let it cool, check its fan and power supply, and measure again.",
    )


def unlocked_clocks(subject: Subject) -> Finding | None:
    conditions = subject.conditions
    if conditions.clocks_locked is not False:
        return None
    clock, top = conditions.clock_mhz, conditions.max_clock_mhz
    now = f" (here {clock:,.0f} of {top:,.0f} MHz)" if clock and top else ""
    return Finding(
        kind="unlocked_clocks",
        message=f"The GPU's clock follows the load{now}, so times wander from run to run.",
        next_step="Run `sudo jetson_clocks` before measuring.",
    )
