"""Cursor pages: the cost of a page does not depend on how deep it lies."""

from collections.abc import Callable, Sequence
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
    id_column: Any,
    paging: PageRequest,
    describe: Callable[[Sequence[Any]], list[Item]],
    *,
    newest_first: bool = True,
) -> Page[Item]:
    """One page of `statement` by id. `describe` gets all its rows, so as to query once for them."""
    if paging.after is not None:
        beyond = id_column < paging.after if newest_first else id_column > paging.after
        statement = statement.where(beyond)
    statement = statement.order_by(id_column.desc() if newest_first else id_column)
    found = session.execute(statement.add_columns(id_column).limit(paging.limit + 1)).all()
    shown = found[: paging.limit]
    rows = [row[0] if len(row) == 2 else row[:-1] for row in shown]
    return Page(items=describe(rows), next=str(shown[-1][-1]) if len(found) > len(shown) else None)
