"""A file's runs, kept on disk a line each, so that no more than one is in memory."""

import tempfile
from array import array
from collections.abc import Iterator
from typing import Self

from kernelwatch.wire.imports import ImportReport, Reading
from kernelwatch.wire.results import TRENDED
from kernelwatch.wire.runs import Run


class Spool:
    def __init__(self) -> None:
        # It has no name, so that nothing is left behind if the process is killed.
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._starts = array("Q", [0])
        self._parents: dict[str, str] = {}
        self._shas: list[str | None] = []
        self._testbeds: set[str] = set()
        self._result_count = self._failed_count = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def __len__(self) -> int:
        return len(self._shas)

    def add(self, run: Run) -> None:
        size = self._file.write(run.model_dump_json(exclude_defaults=True).encode() + b"\n")
        self._starts.append(self._starts[-1] + size)
        self._shas.append(run.commit.sha if run.commit else None)
        if run.commit and run.commit.parent:
            self._parents.setdefault(run.commit.sha, run.commit.parent)
        self._testbeds.add(run.testbed)
        self._result_count += len(run.results)
        self._failed_count += sum(result.status not in TRENDED for result in run.results)

    def report_of(self, reading: Reading) -> ImportReport:
        """Of a dry run, but without its runs."""
        return ImportReport(
            **vars(reading),
            dry_run=True,
            testbeds=sorted(self._testbeds),
            run_count=len(self),
            result_count=self._result_count,
            failed_count=self._failed_count,
        )

    @property
    def has_commits(self) -> bool:
        return any(self._shas)

    def content(self) -> bytes:
        self._file.seek(0)
        return self._file.read()

    def line(self, index: int) -> bytes:
        self._file.seek(self._starts[index])
        return self._file.read(self._starts[index + 1] - self._starts[index])

    def run(self, index: int) -> Run:
        return Run.model_validate_json(self.line(index))

    def lines_to_store(self) -> Iterator[bytes]:
        """In the file's order, except that a commit follows its parent.

        A parent that arrived later would move all its descendants, which takes quadratic time.
        """
        if not self._parents:
            yield from map(self.line, range(len(self)))
            return
        waiting: dict[str | None, list[int]] = {}
        for index, sha in enumerate(self._shas):
            waiting.setdefault(sha, []).append(index)
        done = bytearray(len(self))
        for index, sha in enumerate(self._shas):
            line_of_descent = [[index]]
            waiting.pop(sha, None)
            while sha in self._parents and (sha := self._parents[sha]) in waiting:
                line_of_descent.append(waiting.pop(sha))
            for each in (each for runs in reversed(line_of_descent) for each in runs):
                if not done[each]:
                    done[each] = True
                    yield self.line(each)
