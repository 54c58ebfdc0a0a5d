"""Small runs to post, and the quickest ways to read them back."""

from datetime import UTC, datetime, timedelta

_START = datetime(2026, 3, 1, tzinfo=UTC)


def at(minutes):
    return (_START + timedelta(minutes=minutes)).isoformat()


def result(value=1.0, kernel="mine", **more):
    return {"kernel": kernel, "value": value, "unit": "s", **more}


def commit(sha, minutes=None, branch="main", **more):
    return {"sha": sha, "branch": branch, "time": None if minutes is None else at(minutes), **more}


def post(server, *results, **run):
    """The stored run. A bare number stands for a result with that value."""
    listed = [each if isinstance(each, dict) else result(each) for each in results]
    body = {"testbed": "bench", "project": server.project, "results": listed, **run}
    reply = server.api.post("/runs", json=body)
    assert reply.status_code == 201, reply.text
    return reply.json()


def get(server, path, **params):
    reply = server.api.get(path, params=params)
    assert reply.status_code == 200, reply.text
    return reply.json()


def all_series(server, **filters):
    return get(server, "/series", **{"project": server.project, **filters})["items"]


def history(server, kernel="mine", **view):
    (series,) = all_series(server, kernel=kernel)
    return get(server, f"/series/{series['id']}/history", **view)
