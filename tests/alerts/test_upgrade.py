"""The accidents that kept a database of release 0.1.0 silent are mended, with no message."""

from contextlib import closing

from sqlalchemy import text
from sqlmodel import select

from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.regressions import passes
from kernelwatch_app.regressions.tables import BeliefRow
from tests.alerts.watching import regressions
from tests.release import RELEASES
from tests.release.test_stored_data import load_database
from tests.support.programs import wait_until
from tests.support.runs import get

YEAR_2100_US = 4_102_444_800_000_000
ACCIDENTS = f"""
UPDATE runs SET branch = 'origin/main', line = 'origin/main' WHERE id = 2;
UPDATE results SET line = 'origin/main' WHERE run_id = 2;
UPDATE commits SET position = {YEAR_2100_US} WHERE sha = (SELECT sha FROM runs WHERE id = 6);
UPDATE runs SET position = {YEAR_2100_US} WHERE id IN (6, 7);
UPDATE results SET position = {YEAR_2100_US} WHERE run_id IN (6, 7);
UPDATE regressions SET state = 'fixed' WHERE id = 1
"""


def test_the_upgrade_mends_histories_keeps_triage_and_sends_nothing(
    database_url, start_server, monkeypatch
):
    load_database(RELEASES[0], database_url)
    with closing(Database(Settings(database_url=database_url))) as old, old.writing() as session:
        for statement in ACCIDENTS.split(";"):
            session.execute(text(statement))
        sent = session.scalar(
            text("SELECT count(*) FROM deliveries WHERE event LIKE 'regression%'")
        )

    monkeypatch.setattr(passes, "_SWEEP_EVERY_S", 0.5)
    server = start_server(database_url=database_url, deliveries=False)
    server.project = "default"

    def is_swept():
        with server.database.reading() as session:
            return session.exec(select(BeliefRow.known).where(BeliefRow.series_id == 1)).one()

    wait_until(is_swept, "the sweep")
    assert [each["state"] for each in regressions(server)][:2] == ["fixed", "fixed"]
    assert get(server, "/regressions/1")["triage"][-1]["note"] == "Looking into it."
    history = get(server, "/series/1/history")
    assert history["total"] == 6
    assert max(history["times"]) < YEAR_2100_US / 1e6
    events = [each["event"] for each in get(server, "/deliveries")["items"]]
    assert len([each for each in events if each.startswith("regression")]) == sent
