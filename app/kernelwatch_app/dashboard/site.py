"""Answers whatever no route does: a file of the front end, or its one page."""

from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from kernelwatch_app.foundation.errors import ProblemError

_FOLDER = Path(__file__).parent
BUILT_FOLDER = _FOLDER / "static"

_FOR_EVER = "public, max-age=31536000, immutable"


class Site(StaticFiles):
    def __init__(self, folder: Path) -> None:
        super().__init__(directory=folder, check_dir=False)
        self.config_checked = True  # The front end may be built later, or never.
        self._index = folder / "index.html"

    async def get_response(self, path: str, scope: Scope) -> Response:
        top = path.partition("/")[0]
        if top == "api" or scope["method"] not in ("GET", "HEAD") or "\x00" in path:
            detail = "there is no route at this URL; /docs lists those under /api/v1"
            raise ProblemError(404, detail, field="URL")
        try:
            response = await super().get_response(path, scope)
        except HTTPException:
            if top == "assets":
                raise
            page = self._index if self._index.is_file() else _FOLDER / "not_built.html"
            # Relative to the page's own address, so that they hold under any sub-path.
            to_root = "../" * (scope["path"].count("/") - 1)
            html = await run_in_threadpool(page.read_text)
            response = HTMLResponse(html.replace('="./', f'="./{to_root}'))
        # The name of an asset holds a hash of its content.
        response.headers["Cache-Control"] = _FOR_EVER if top == "assets" else "no-cache"
        return response
