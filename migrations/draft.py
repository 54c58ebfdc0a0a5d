"""Drafts a revision from what the models have and the revisions lack.

python migrations/draft.py 0002 "Add a column"
"""

import sys
import tempfile

from alembic import command

from kernelwatch_app.foundation.database import Database
from kernelwatch_app.foundation.schema import alembic_config, migrate
from kernelwatch_app.foundation.settings import Settings
from kernelwatch_app.registry import all_tables

revision, message = sys.argv[1:]
all_tables()
with tempfile.TemporaryDirectory() as folder:
    database = Database(Settings(data=folder, database_url=None))
    migrate(database)
    with database.writing() as session:
        config = alembic_config(session.connection())
        command.revision(config, message, autogenerate=True, rev_id=revision)
