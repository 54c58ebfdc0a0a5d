"""Keeps the results of two GPU models from forming one series under one testbed's name."""

from sqlmodel import col, select

from kernelwatch.wire.runs import Run
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.projects import ProjectRow
from kernelwatch_app.results import EnvironmentRow, RunRow
from kernelwatch_app.testbeds import TestbedRow


class GpuModels:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._models: dict[tuple[str, str, str], object] = {}
        self.renamed: dict[str, str] = {}
        """A warning for each testbed that was given a new name."""

    def _stored_model(self, run: Run) -> object:
        """By the same method, since each tool spells a model in its own way."""
        newest = (
            select(EnvironmentRow.content)
            .join_from(RunRow, EnvironmentRow)
            .join_from(RunRow, ProjectRow)
            .join_from(RunRow, TestbedRow)
            .where(ProjectRow.name == run.project, TestbedRow.name == run.testbed)
            .where(RunRow.method == run.method)
            .order_by(col(RunRow.id).desc())
            .limit(1)
        )
        with self._database.reading() as session:
            return (session.exec(newest).first() or {}).get("gpu")

    def keep_apart(self, run: Run) -> None:
        model, key = run.environment.get("gpu"), (run.project, run.testbed, run.method)
        if not model or run.testbed == model:
            return
        if key not in self._models:
            self._models[key] = self._stored_model(run) or model
        if model != self._models[key]:
            name = f"{run.testbed} {model}"[:200].strip()
            self.renamed[name] = (
                f"the testbed {run.testbed!r} holds results of {self._models[key]}, "
                f"so those of {model} go to {name!r}"
            )
            run.testbed = name
