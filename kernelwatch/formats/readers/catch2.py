"""Catch2's XML report. The value is the mean, in nanoseconds."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree import ElementTree

from kernelwatch.errors import InvalidInputError
from kernelwatch.formats.measurements import Items, Measurement
from kernelwatch.formats.source import Source
from kernelwatch.formats.text import quoted

_ROOT = re.compile(r"<(Catch2TestRun|Catch)[ >]")
_MAX_DEPTH = 100


def _benchmarks(
    element: ElementTree.Element, path: tuple[str, ...], failed: bool
) -> Iterator[tuple[tuple[str, ...], ElementTree.Element, bool]]:
    """Each benchmark, the names down to it, and whether an assertion beside it failed."""
    if len(path) > _MAX_DEPTH:
        raise InvalidInputError("", "the XML is nested too deeply")
    failed |= any(
        child.tag == "Failure" or (child.tag == "Expression" and child.get("success") == "false")
        for child in element
    )
    for child in element:
        name = child.get("name", "")
        if child.tag == "BenchmarkResults":
            yield (*path, name), child, failed
        elif child.tag in ("Group", "TestCase", "Section"):
            yield from _benchmarks(child, (*path, "" if child.tag == "Group" else name), failed)


def _measurement(name: str, benchmark: ElementTree.Element, failed: bool) -> Measurement:
    item = Measurement(quoted(name), name, None, "ns")
    mean, failure = benchmark.find("mean"), benchmark.find("failed")
    if failure is not None:
        item.status, item.message = "error", failure.get("message")
    elif failed:
        item.status, item.message = "incorrect", "an assertion in its test case failed"
    elif mean is not None:
        text = mean.get("value", "")
        try:
            item.value = float(text)
        except ValueError:
            raise InvalidInputError(item.where, f"{quoted(text)} is not a number") from None
    return item


def read(source: Source) -> Items:
    opening = _ROOT.search(source.text)
    if opening is None:
        return
    # From the root on, which leaves out the program's output and any entity that could expand.
    body, closing, _ = source.text[opening.start() :].rpartition(f"</{opening[1]}>")
    if not closing:
        raise InvalidInputError("", "the file ends in the middle of its XML: write it again")
    try:
        root = ElementTree.fromstring(body + closing)
    except ElementTree.ParseError as error:
        line = source.text.count("\n", 0, opening.start()) + error.position[0]
        raise InvalidInputError(f"line {line}", f"broken XML: {str(error).split(':')[0]}") from None
    seen = Counter[str]()
    for path, benchmark, failed in _benchmarks(root, (), failed=False):
        item = _measurement(" / ".join(filter(None, path)), benchmark, failed)
        # GENERATE repeats a name, and the report does not say with which values.
        seen[item.name] += 1
        item.details = {"occurrence": seen[item.name]}
        yield item
    if not seen:
        raise InvalidInputError("", "this Catch2 report holds no benchmark")
