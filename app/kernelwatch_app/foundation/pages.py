"""Cursor pages: the cost of a page does not depend on how deep it lies."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from pydantic import BaseModel
from sqlmodel import Session

Item = TypeVar("Item")


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = None
    """Pass it as `cursor` for the next page. Null on the last."""

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        """Generated clients take the name for a class: `JobPage`, and not `Page_Job_`."""
        return f"{params[0].__name__}Page"


@dataclass(frozen=True)
class PageRequest:
    after: int | None = None
    limit: int = 100


def page_of(
    session: Session,
    statement: Any,
    paging: PageRequest,
    describe: Callable[[Session, Sequence[Any]], Iterable[Item]],
    *,
    oldest_first: bool = False,
) -> Page[Item]:
    """By the id of the first table selected. `describe` gets all rows, to query once for them."""
    (key,) = statement.selected_columns[0].table.primary_key
    if paging.after is not None:
        statement = statement.where(key > paging.after if oldest_first else key < paging.after)
    statement = statement.order_by(key if oldest_first else key.desc())
    found = session.execute(statement.add_columns(key).limit(paging.limit + 1)).all()
    shown = found[: paging.limit]
    items = describe(session, [row[0] if len(row) == 2 else row[:-1] for row in shown])
    return Page(items=list(items), next=str(shown[-1][-1]) if len(found) > len(shown) else None)
