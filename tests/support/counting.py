"""How much a request asks of the database, counted and not timed."""

import threading
from contextlib import contextmanager

from sqlalchemy import event


@contextmanager
def statements(server, thread="AnyIO"):
    """A list that gathers the (SQL, parameters) of requests, or of the loop that is named."""
    seen = []

    def record(_connection, _cursor, statement, parameters, *_):
        if threading.current_thread().name.startswith(thread):
            seen.append((statement, parameters))

    event.listen(server.database.engine, "before_cursor_execute", record)
    try:
        yield seen
    finally:
        event.remove(server.database.engine, "before_cursor_execute", record)


def sqlite_steps(server, queries):
    """The work of running the SELECTs among `queries` again, in SQLite's own instructions."""
    steps = []
    with server.database.engine.connect() as connection:
        driver = connection.connection.driver_connection
        driver.set_progress_handler(lambda: steps.append(1), 10)
        for statement, parameters in queries:
            if statement.startswith("SELECT"):
                driver.execute(statement, parameters).fetchall()
        driver.set_progress_handler(None, 0)
    return 10 * len(steps)
