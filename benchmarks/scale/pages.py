"""The requests that each page of the dashboard makes, with the data of `growth`."""

from itertools import count
from statistics import median

from benchmarks.scale.connection import Connection, seconds
from benchmarks.scale.histories import DAYS, sha_of

MAX_SLOWING = 1.5
DASHBOARD_HISTORY = "details=true&max_points=20000"
_TILES = "limit=96&builtin"
_SEARCHES = ("tuned", "cublas+n%3D1024", "gpu-7+tiled", "operator-4+naive", "f16+2048")
_OF_FLEET = {"jobs": ["/jobs?limit=50"], "testbeds": ["/testbeds"]}


def medians(visits: list[dict[str, float]]) -> dict[str, float]:
    return {name: median(visit[name] for visit in visits) for name in visits[0]}


class Pages:
    """Each visit asks for something else, so that none finds its rows where the last left them."""

    def __init__(self, api: Connection, commits: int) -> None:
        self._api, self._commits, self._visits = api, commits, count()

    def visit(self, *, with_fleet: bool = False) -> dict[str, float]:
        """Seconds for each page: its requests one after another, compressed as for a browser."""
        pages = self._requests(next(self._visits)) | (_OF_FLEET if with_fleet else {})
        return {
            name: sum(seconds(self._get, path) for path in paths) for name, paths in pages.items()
        }

    def _requests(self, visit: int) -> dict[str, list[str]]:
        series = f"/series/{1 + visit * 997 % 10_000}"
        words = _SEARCHES[visit % len(_SEARCHES)]
        return {
            "summary": ["/facets", f"/projects/default/summary?days={DAYS}"],
            "matrix": [f"/projects/default/matrix?days={DAYS}"],
            "operation": [f"/ladder?operation=operator-{visit}&testbed=gpu-0&project=default"],
            "tiles": [
                "/facets",
                "/regressions?state=open&limit=20&max_changes=1",
                f"/series?{_TILES}=false",
                f"/series?{_TILES}=true",
            ],
            "search": [f"/series?q={words}&{_TILES}={builtin}" for builtin in ("false", "true")],
            "history": [series, f"{series}/history?{DASHBOARD_HISTORY}", f"{series}/changes"],
            "compare, one testbed": [f"{self._comparison(visit)}&testbed=gpu-{visit % 10}"],
            "compare, all 10,000 series": [self._comparison(visit)],
        }

    def _comparison(self, visit: int) -> str:
        return f"/compare/kernels?base={sha_of(self._commits - 2 - visit % 10)[:12]}&head=main"

    def _get(self, path: str) -> None:
        self._api.send(path, **{"Accept-Encoding": "gzip"})
