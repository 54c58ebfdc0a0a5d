"""A real git repository, and the `kernelwatch` command run inside it."""

import os
import subprocess

from tests.support.commands import KERNELWATCH

CI_VARIABLES = ("GITHUB_", "CI_")
_NO_OWN_SETTINGS = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{who}_NAME": "Test" for who in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{who}_EMAIL": "test@example.com" for who in ("AUTHOR", "COMMITTER")},
}


def _environment(more):
    own = {name: value for name, value in os.environ.items() if not name.startswith(CI_VARIABLES)}
    return own | _NO_OWN_SETTINGS | {"COLUMNS": "300"} | more


class Repository:
    """`server` is anything with a `url` and a `token`."""

    def __init__(self, folder, server=None):
        self.folder, self._server = folder, server
        folder.mkdir(exist_ok=True)
        if not (folder / ".git").exists():
            self.git("init", "--quiet", "--initial-branch", "main")

    def git(self, *arguments):
        command = ["git", "-C", str(self.folder), *map(str, arguments)]
        done = subprocess.run(command, env=_environment({}), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def write(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)

    def commit(self, subject, files=None):
        self.write(files or {})
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", subject)
        return self.git("rev-parse", "HEAD")

    def shallow_clone(self, folder):
        self.git("clone", "--quiet", "--depth", "1", self.folder.as_uri(), folder)
        return Repository(folder, self._server)

    def kernelwatch(self, *arguments, status=None):
        server = self._server
        access = (
            {"KERNELWATCH_SERVER": server.url, "KERNELWATCH_TOKEN": server.token} if server else {}
        )
        done = subprocess.run(
            [*KERNELWATCH, *map(str, arguments)],
            cwd=self.folder,
            env=_environment(access),
            capture_output=True,
            text=True,
            timeout=280,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert status in (None, done.returncode), done.stdout + done.stderr
        return done


class Remote(Repository):
    """A clone, and the bare repository at `url` to which it pushes."""

    def __init__(self, folder):
        super().__init__(folder)
        self.bare = folder.with_suffix(".git")
        self.url = str(self.bare)
        self.git("init", "--quiet", "--bare", "--initial-branch", "main", self.bare)

    def push(self, refspec="main"):
        self.git("push", "--quiet", "--force", self.bare, refspec)
