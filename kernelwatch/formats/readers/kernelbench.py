"""KernelBench's eval_results.json, and its files of baseline times. Both are in milliseconds."""

from typing import Any

from pydantic import BaseModel, TypeAdapter

from kernelwatch.formats.measurements import Items, Measurement, Origin
from kernelwatch.formats.param_text import param_value
from kernelwatch.formats.source import Source


class _Sample(BaseModel):
    sample_id: int = 0
    compiled: bool
    correctness: bool
    runtime: float | None = None
    metadata: dict[str, Any] | str = {}
    runtime_stats: dict[str, Any] = {}

    @property
    def notes(self) -> dict[str, Any]:
        return self.runtime_stats | (self.metadata if isinstance(self.metadata, dict) else {})


class _Baseline(BaseModel):
    mean: float
    hardware: str | None = None


_RESULTS = TypeAdapter(dict[str, list[_Sample]])
_BASELINES = TypeAdapter(dict[str, dict[str, _Baseline | None]])


def _sample(problem: str, sample: _Sample, gpu: str | None) -> Measurement:
    item = Measurement(
        f"problem {problem[:60]}",
        f"problem {problem} sample {sample.sample_id}",
        sample.runtime,
        "ms",
        Origin(gpu=gpu),
        kernel=f"sample {sample.sample_id}",
        operation="kernelbench",
        params={"problem": param_value(problem)},
        status="ok",
    )
    if not (sample.compiled and sample.correctness):
        said = [str(v) for key, v in sample.notes.items() if "error" in key or "issue" in key]
        crashed = not sample.compiled or "runtime_error" in sample.notes
        item.status = "error" if crashed else "incorrect"
        item.message = "; ".join(said) or ("wrong" if sample.compiled else "did not compile")
    return item


def _samples(problems: dict[str, list[_Sample]]) -> Items:
    samples = [(problem, each) for problem, listed in problems.items() for each in listed]
    gpus = [str(each.notes.get("hardware") or "") for _, each in samples]
    # A sample that did not compile may name no GPU.
    usual = next(filter(None, gpus), None)
    for (problem, sample), gpu in zip(samples, gpus, strict=True):
        yield _sample(problem, sample, gpu or usual)


def _baselines(levels: dict[str, dict[str, _Baseline | None]]) -> Items:
    for level, problems in levels.items():
        for name, times in problems.items():
            yield Measurement(
                level[:60],
                name.removesuffix(".py"),
                times.mean if times else None,
                "ms",
                Origin(gpu=times.hardware if times else None),
                operation="kernelbench",
                params={"level": param_value(level.removeprefix("level"))},
            )


def _has(entries: Any, *keys: str) -> bool:
    return any(isinstance(entry, dict) and entry.keys() >= set(keys) for entry in entries)


def read(content: Any, _source: Source) -> Items | None:
    if not isinstance(content, dict):
        return None
    # The older layout has one sample for a problem, and no list.
    listed = {key: entry if isinstance(entry, list) else [entry] for key, entry in content.items()}
    if any(_has(entries, "compiled", "correctness") for entries in listed.values()):
        return _samples(_RESULTS.validate_python(listed))
    levels = (v for key, v in content.items() if key.startswith("level") and isinstance(v, dict))
    if any(_has(level.values(), "mean", "num_trials") for level in levels):
        return _baselines(_BASELINES.validate_python(content))
    return None
