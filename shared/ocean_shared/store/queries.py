"""Paging, counting and searching."""

from collections.abc import Callable
from typing import Any, TypeVar

import sqlalchemy as sa
from sqlalchemy import Select
from sqlmodel.sql.expression import SelectOfScalar

from ocean_shared.contracts.messages import Page, Paging, State, Versions
from ocean_shared.store.transaction import Transaction

Row = TypeVar("Row")
_VERSIONS_A_PAGE = 20_000
PAGE_BYTES = 600_000  # with one more item, still a message


def page(
    tx: Transaction,
    query: SelectOfScalar[Row],
    paging: Paging,
    view: Callable[[Row], State],
    oldest_first: bool = False,
) -> Page[State]:
    """Newest first by default. A page of large items ends early."""
    row_id = query.column_descriptions[0]["entity"].id
    if paging.after:
        query = query.where(row_id > paging.after if oldest_first else row_id < paging.after)
    items: list[State] = []
    size, last = 0, None
    for row in tx.exec(query.order_by(row_id if oldest_first else row_id.desc()).limit(paging.limit + 1)):
        if len(items) == paging.limit or size > PAGE_BYTES:
            return Page(items=items, next=last)
        items.append(view(row))
        size += len(items[-1].model_dump_json().encode())
        last = row.id  # type: ignore[attr-defined]
    return Page(items=items)


def versions(tx: Transaction, query: Select[str, int], after: str | None) -> Versions:
    """`query` selects an id and a version."""
    row_id = query.selected_columns[0]
    rows = tx.connection().execute(query.where(row_id > (after or "")).order_by(row_id).limit(_VERSIONS_A_PAGE)).all()
    return Versions(items=dict(rows), next=rows[-1][0] if len(rows) == _VERSIONS_A_PAGE else None)


def unindexed(column: Any) -> sa.ColumnElement[str]:
    """No index serves a cast, which steers SQLite to another."""
    return sa.cast(column, sa.String)


def count(tx: Transaction, query: SelectOfScalar[Any]) -> int:
    return tx.scalar(sa.select(sa.func.count()).select_from(query.subquery())) or 0


def matching(query: SelectOfScalar[Row], **wanted: object) -> SelectOfScalar[Row]:
    """Narrows by each filter that was given."""
    return query.filter_by(**{column: value for column, value in wanted.items() if value is not None})


def containing(query: SelectOfScalar[Row], text: str | None, *columns: Any) -> SelectOfScalar[Row]:
    """Narrows to the rows that have the text in any of the columns, in any case."""
    return query.where(sa.or_(*(column.icontains(text, autoescape=True) for column in columns))) if text else query
