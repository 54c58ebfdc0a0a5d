"""Made-up daily histories that end today."""

from datetime import UTC, datetime, timedelta

from sqlmodel import select

from kernelwatch_app.results.trends.tables import IS_VERSION, TrendQueueRow
from tests.support.programs import wait_until
from tests.support.runs import get, post, result

_NOW = datetime.now(UTC)


def days_ago(days):
    return (_NOW - timedelta(days=days, hours=1)).isoformat()


def post_day(server, age, values, **run):
    """`values` has for each kernel a number, or the keys of its result."""
    results = [
        result(kernel=kernel, **{"operation": "scan"} | each)
        if isinstance(each, dict)
        else result(each, kernel, operation="scan")
        for kernel, each in values.items()
    ]
    commit = {"sha": f"{age:07x}", "branch": "main", "time": days_ago(age)}
    return post(server, *results, **{"commit": commit, "started_at": days_ago(age)} | run)


def post_days(server, values_at, days=14, **run):
    for age in reversed(range(days)):
        post_day(server, age, values_at(age), **run)


def wait_for_trends(server):
    def is_idle():
        with server.database.reading() as session:
            return session.exec(select(TrendQueueRow.id).where(~IS_VERSION)).first() is None

    wait_until(is_idle, "the trends")


def summary(server, **query):
    return get(server, f"/projects/{server.project}/summary", **query)


def kernels(listed):
    return [each["kernel"] for each in listed["top"]]
