"""Puts the app together."""

import gc
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager

from fastapi import FastAPI
from prometheus_client import CollectorRegistry, ProcessCollector
from starlette.middleware.gzip import GZipMiddleware

from kernelwatch_app.access import Authenticator
from kernelwatch_app.api.middleware.authentication import AccessMiddleware
from kernelwatch_app.api.middleware.problems import ProblemMiddleware, install_problem_handlers
from kernelwatch_app.api.middleware.request_log import RequestRecorder
from kernelwatch_app.api.middleware.security_headers import SecurityHeaders
from kernelwatch_app.api.middleware.sub_path import SubPath
from kernelwatch_app.dashboard import BUILT_FOLDER, Site
from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.loops import running
from kernelwatch_app.foundation.schema import migrate
from kernelwatch_app.foundation.settings import Settings, load_settings
from kernelwatch_app.monitoring import StateCollector
from kernelwatch_app.openapi import Api
from kernelwatch_app.registry import LOOPS


def create_app(settings: Settings | None = None) -> FastAPI:
    """Migrates the database at once. The background loops run for as long as the app is served."""
    settings = settings or load_settings()
    database = Database(settings)
    migrate(database)
    authenticator = Authenticator(database, settings)

    servers = [{"url": settings.public_path}] if settings.public_path else None
    app = Api(lifespan=_lifespan, servers=servers)
    app.state.settings, app.state.database, app.state.authenticator = (
        settings,
        database,
        authenticator,
    )
    app.state.metrics = metrics = CollectorRegistry()
    metrics.register(StateCollector(app.state))
    ProcessCollector(registry=metrics)
    app.router.default = Site(BUILT_FOLDER)
    install_problem_handlers(app)
    # The last one added is the outermost.
    app.add_middleware(AccessMiddleware, settings=settings, authenticator=authenticator)
    app.add_middleware(ProblemMiddleware)
    app.add_middleware(SecurityHeaders)
    app.add_middleware(RequestRecorder, registry=metrics)
    if settings.public_path:
        app.add_middleware(SubPath, prefix=settings.public_path)
    app.add_middleware(GZipMiddleware, compresslevel=4)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with (
        _fewer_gc_passes(),
        closing(app.state.database) as database,
        running(LOOPS, database, app.state.settings) as app.state.loops,
    ):
        yield


@contextmanager
def _fewer_gc_passes() -> Iterator[None]:
    """A large run makes many short-lived objects. Left alone, the collector would walk every
    module, model and route several times for each such request.
    """
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()
