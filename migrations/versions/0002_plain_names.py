"""Name four columns and a table for what they hold."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_COLUMNS = (
    ("runs", "line", "branch_key"),
    ("results", "line", "branch_key"),
    ("series", "default_line", "default_branch_key"),
    ("tasks", "route", "constraints"),
)


def upgrade() -> None:
    op.drop_index("ix_runs_project_id_line_position", "runs")
    for table, old, new in _COLUMNS:
        op.execute(f'ALTER TABLE {table} RENAME COLUMN "{old}" TO "{new}"')
    columns = ["project_id", "branch_key", "position"]
    op.create_index("ix_runs_project_id_branch_key_position", "runs", columns)

    op.create_table(
        "detection_queue",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("series_ids", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("run_id", sa.BigInteger()),
        sa.PrimaryKeyConstraint("id", name="pk_detection_queue"),
        sqlite_autoincrement=True,
    )
    op.execute(
        "INSERT INTO detection_queue (series_ids, run_id)"
        " SELECT series_ids, run_id FROM marks ORDER BY id"
    )
    op.drop_table("marks")
