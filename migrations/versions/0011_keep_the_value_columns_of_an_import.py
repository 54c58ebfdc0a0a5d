"""Keep the headings of the columns that an import's values came from."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("imports", sa.Column("value_columns", sa.JSON(none_as_null=True), nullable=True))
