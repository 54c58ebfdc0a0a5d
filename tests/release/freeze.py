"""Freezes this version's interfaces and a small database, for later versions to honour.

python -m tests.release.freeze [--replace]
"""

import argparse
import json
import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from kernelwatch_app.openapi import Api
from tests.release import HERE, interfaces, story
from tests.release.answers import answers_of, metrics_of
from tests.release.plans import plan_of
from tests.support.commands import run_command
from tests.support.postgres import Postgres
from tests.support.receivers import HttpReceiver
from tests.support.runs import post, result
from tests.support.servers import Server, ServerAtRest

# psql's own commands, and settings that an older Postgres may lack.
_NOT_PORTABLE = re.compile(r"^(\\\w+|SET |--).*\n", re.MULTILINE)


def freeze(folder: Path, data: Path) -> None:
    def keep(name, content):
        text = json.dumps(content, indent=1, ensure_ascii=False)
        (folder / f"{name}.json").write_text(f"{text}\n", encoding="utf-8")

    keep("openapi", Api().openapi())
    keep("commands", interfaces.commands())
    keep("settings", interfaces.settings())
    keep("python", interfaces.python())
    keep("manifest", story.EVERY_KEY)
    keep("plan", plan_of(story.EVERY_KEY))

    with (
        HttpReceiver() as hook,
        Server(data, public_url="https://kernelwatch.example.com") as server,
    ):
        keep("webhooks", story.live(server, hook))
        keep("metrics", metrics_of(server))
    with ServerAtRest(data) as server:
        post(server, result(2e-3, "reduce"))  # Detection has yet to see this one.
        keep("answers", answers_of(server))

    with closing(sqlite3.connect(data / "kernelwatch.db")) as connection:
        dump = "".join(f"{statement}\n" for statement in connection.iterdump())
    (folder / "sqlite.sql").write_text(dump, encoding="utf-8")
    export = folder / "export.jsonl.gz"
    run_command("export", export, "--data", data).check_returncode()
    with Postgres() as postgres:
        url = postgres.new_database("frozen")
        run_command("restore", export, env={"KERNELWATCH_DATABASE_URL": url}).check_returncode()
        dump = _NOT_PORTABLE.sub("", postgres.dump("frozen"))
    (folder / "postgres.sql").write_text(dump.lstrip(), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replace", action="store_true", help="only before it is released")
    folder = HERE / version("kernelwatch")
    if not parser.parse_args().replace and folder.exists():
        parser.error(f"{folder.name} is frozen; raise the version in pyproject.toml first")
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        freeze(draft, Path(scratch, "data"))
        shutil.rmtree(folder, ignore_errors=True)
        shutil.move(draft, folder)
    print(f"Froze {folder.name}.")


if __name__ == "__main__":
    main()
