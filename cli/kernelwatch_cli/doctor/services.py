"""The server, database and broker that are configured."""

import os
from collections.abc import Iterator

import redis
from sqlalchemy.exc import SQLAlchemyError

from kernelwatch.broker_url import checked_broker_url
from kernelwatch.client import Client
from kernelwatch.errors import KernelwatchError
from kernelwatch.local_server import local_address
from kernelwatch_app.foundation.database import Database, describe_outage
from kernelwatch_app.foundation.settings import load_settings
from kernelwatch_cli.doctor.check import Check

_TIMEOUT_S = 5


def check_services(server: str | None, token: str | None) -> Iterator[Check]:
    yield _server(server, token)
    if os.environ.get("KERNELWATCH_DATABASE_URL"):
        yield _database()
    try:
        if url := checked_broker_url(os.environ.get("KERNELWATCH_BROKER_URL")):
            yield _broker(url)
    except KernelwatchError as error:
        yield Check("BROKEN", "Redis", str(error))


def _server(server: str | None, token: str | None) -> Check:
    if not server and not local_address():
        return Check("absent", "Server", "run `kernelwatch serve`, or set KERNELWATCH_SERVER")
    try:
        with Client(server, token, retry_s=0) as client:
            role = client.request("GET", "/session", timeout_s=_TIMEOUT_S).json().get("role")
    except KernelwatchError as error:
        return Check("BROKEN", "Server", str(error))
    if role is None:
        return Check("absent", "Token", f"{client.server} answers; set KERNELWATCH_TOKEN to use it")
    return Check("ok", "Server", f"{client.server}, with the role {role}")


def _database() -> Check:
    try:
        database = Database(load_settings())
        database.engine.connect().close()
    except (KernelwatchError, SQLAlchemyError) as error:
        return Check(
            "BROKEN", "Database", f"check KERNELWATCH_DATABASE_URL: {describe_outage(error)}"
        )
    return Check("ok", "Database", database.engine.url.set(query={}).render_as_string())


def _broker(url: str) -> Check:
    try:
        with redis.Redis.from_url(url, socket_timeout=_TIMEOUT_S) as broker:
            broker.ping()
    except (redis.RedisError, ValueError) as error:
        return Check("BROKEN", "Redis", f"jobs start late; check KERNELWATCH_BROKER_URL: {error}")
    return Check("ok", "Redis", "answers")
