"""Pages of lists that are worked out and not stored. The cursor is a place in the list."""

from collections.abc import Iterable

from ocean_shared.contracts.messages import Page, Paging, State
from ocean_shared.problems import invalid
from ocean_shared.store.queries import PAGE_BYTES


def place(paging: Paging) -> int:
    after = paging.after or "0"
    if not (after.isascii() and after.isdigit() and len(after) < 12):
        raise invalid("invalid", "Give `after` as the `next` of the page before.", "after")
    return int(after)


def page(from_place: Iterable[State], paging: Paging) -> Page[State]:
    items: list[State] = []
    size = 0
    for item in from_place:
        if len(items) == paging.limit or size > PAGE_BYTES:
            return Page(items=items, next=str(place(paging) + len(items)))
        items.append(item)
        size += len(item.model_dump_json().encode())
    return Page(items=items)
