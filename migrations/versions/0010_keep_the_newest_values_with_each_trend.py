"""Keep each series' newest values with its trend, and a version of the trends for each project."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("trends", sa.Column("tail", sa.LargeBinary(), nullable=True))
    op.add_column("trend_queue", sa.Column("project_id", sa.BigInteger(), nullable=True))
    op.execute("DELETE FROM trend_queue")
    op.execute(
        "INSERT INTO trend_queue (series_id) SELECT id FROM series"
        " WHERE default_branch_key = '' OR id IN (SELECT series_id FROM trends) ORDER BY id"
    )
