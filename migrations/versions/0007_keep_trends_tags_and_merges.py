"""Keep each series' trend, what undoing a merge takes, projects' tags, and who wants a digest."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "trend_queue",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("run_id", sa.BigInteger(), nullable=True),
        sa.Column("series_id", sa.BigInteger(), nullable=True),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_trend_queue")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_trend_queue_series_id"), "trend_queue", ["series_id"], unique=False)
    op.create_table(
        "merges",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column(
            "series_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("series", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("keys", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("note_ids", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("merged_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["series_id"], ["series.id"], name=op.f("fk_merges_series_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_merges")),
    )
    op.create_index(op.f("ix_merges_series_id"), "merges", ["series_id"], unique=False)
    op.create_table(
        "trends",
        sa.Column(
            "series_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("through_id", sa.BigInteger(), nullable=False),
        sa.Column("result_id", sa.BigInteger(), nullable=False),
        sa.Column("position", sa.BigInteger(), nullable=False),
        sa.Column("started_us", sa.BigInteger(), nullable=False),
        sa.Column("time_s", sa.Float(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("value", sa.Float(), nullable=True),
        sa.Column("source_hash", sa.String(), nullable=True),
        sa.Column("vs_baseline", sa.Float(), nullable=True),
        sa.Column("share", sa.Float(), nullable=True),
        sa.Column("first_s", sa.Float(), nullable=True),
        sa.Column("settled_s", sa.Float(), nullable=True),
        sa.Column("level", sa.Float(), nullable=True),
        sa.Column("margin", sa.Float(), nullable=False),
        sa.Column("odd_s", sa.Float(), nullable=True),
        sa.Column("odd", sa.Float(), nullable=True),
        sa.Column("past", sa.LargeBinary(), nullable=False),
        sa.Column("points", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["series_id"], ["series.id"], name=op.f("fk_trends_series_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("series_id", name=op.f("pk_trends")),
    )
    op.add_column("projects", sa.Column("tags", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("results", sa.Column("alias", sa.String(), nullable=True))
    op.add_column("series_keys", sa.Column("name", sa.JSON(none_as_null=True), nullable=True))
    op.add_column(
        "channels", sa.Column("digest", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute(
        "INSERT INTO trend_queue (series_id)"
        " SELECT id FROM series WHERE default_branch_key = '' ORDER BY id"
    )
