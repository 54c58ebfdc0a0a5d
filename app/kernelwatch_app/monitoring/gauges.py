"""The state of the whole installation, read from the database at each scrape."""

from collections.abc import Iterator
from typing import Any

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func
from sqlmodel import col, select
from starlette.datastructures import State

from kernelwatch_app.alerts import DeliveryRow
from kernelwatch_app.foundation.database import OUTAGES
from kernelwatch_app.jobs import TaskRow
from kernelwatch_app.regressions import RegressionRow
from kernelwatch_app.results import DetectionQueueRow, SeriesRow
from kernelwatch_app.workers import online


def _counts() -> dict[str, tuple[str, Any]]:
    count = select(func.count())
    return {
        "series": (
            "Series with a history.",
            count.where(col(SeriesRow.default_branch_key).is_not(None)),
        ),
        "tasks_queued": ("Tasks that wait.", count.where(col(TaskRow.status) == "queued")),
        "tasks_running": ("Tasks being run.", count.where(col(TaskRow.status) == "running")),
        "workers_online": ("Workers that are online.", count.where(online())),
        "regressions_open": ("Open regressions.", count.where(col(RegressionRow.state) == "open")),
        "deliveries_pending": ("Unsent alerts.", count.where(col(DeliveryRow.state) == "pending")),
        "detection_backlog": (
            "Runs and edits not yet judged.",
            count.select_from(DetectionQueueRow),
        ),
    }


class StateCollector(Collector):
    def __init__(self, state: State) -> None:
        self._state = state

    def collect(self) -> Iterator[Metric]:
        failures = CounterMetricFamily(
            "kernelwatch_loop_failures", "Times that a background loop failed.", labels=["loop"]
        )
        for loop in self._state.loops:
            failures.add_metric([loop.name], loop.failures)
        yield failures
        try:
            with self._state.database.reading() as session:
                gauges = [
                    GaugeMetricFamily(f"kernelwatch_{name}", text, session.exec(query).one())
                    for name, (text, query) in _counts().items()
                ]
        except OUTAGES:
            gauges = []
        yield GaugeMetricFamily("kernelwatch_database_up", "1 if it answers.", bool(gauges))
        yield from gauges
