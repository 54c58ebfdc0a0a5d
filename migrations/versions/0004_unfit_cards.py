"""Keep the cards that are unfit to measure."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "unfit_cards",
        sa.Column(
            "testbed_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False
        ),
        sa.Column("device_uuid", sa.String(), nullable=False),
        sa.Column("project", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("since", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_unfit_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("recovered", sa.Boolean(), nullable=False),
        sa.Column("announced", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["testbed_id"],
            ["testbeds.id"],
            name=op.f("fk_unfit_cards_testbed_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("testbed_id", "device_uuid", name=op.f("pk_unfit_cards")),
    )
