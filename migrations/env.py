"""Runs inside the transaction that `kernelwatch_app.foundation.schema` opened."""

from alembic import context
from sqlalchemy.types import TypeDecorator
from sqlmodel import SQLModel


def render_plain_type(kind, item, _context):
    """A revision must not change with SQLModel, so it names the types beneath SQLModel's own."""
    if kind == "type" and isinstance(item, TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=SQLModel.metadata,
    render_item=render_plain_type,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
