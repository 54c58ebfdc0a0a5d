"""Let a schedule repeat its manifest as it is."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column(
        "schedules", sa.Column("follow", sa.Boolean(), nullable=False, server_default=sa.true())
    )
