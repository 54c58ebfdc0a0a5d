"""A followed repository, whose program the workers really check out, build and run."""

from tests.support import solver
from tests.support.programs import wait_until
from tests.support.repositories import Remote

_EARLY_COMMITS, _COMMITS_IN_A_PUSH = 3, 3


class Followed:
    """The second commit of push number `slow_push` makes it slower."""

    def __init__(self, site, project, slow_push):
        self._site, self.project, self._slow_push = site, project, slow_push
        self._remote, self._pushes, self.slow_sha = Remote(site.folder / project), 0, None
        build = "cat head.sh solve.in > solve.sh"
        files = {"kernelwatch.toml": solver.MANIFEST, "build.sh": build, "head.sh": solver.HEAD}
        self._remote.write(files)
        for number in range(_EARLY_COMMITS):
            self._commit(f"Early {number}")
        self._remote.push()
        following = {"url": self._remote.url, "project": project, "poll_s": 1}
        self._path = f"/repositories/{site.call('POST', '/repositories', json=following)['id']}"

    def push(self):
        for place in range(_COMMITS_IN_A_PUSH):
            is_guilty = (self._pushes, place) == (self._slow_push, 1)
            sha = self._commit(f"Change {self._pushes}.{place}", turns_slow=is_guilty)
            self.slow_sha = sha if is_guilty else self.slow_sha
        self._remote.push()
        self._pushes += 1

    def wait_for_poll(self):
        tip = self._remote.git("rev-parse", "HEAD")
        wait_until(lambda: self._site.call("GET", self._path)["tip"] == tip, "a poll", 240)

    def _commit(self, subject, *, turns_slow=False):
        milliseconds = 15 if turns_slow or self.slow_sha else 10
        return self._remote.commit(subject, {"solve.in": solver.body(milliseconds, subject)})
