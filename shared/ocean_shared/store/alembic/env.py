"""Alembic's entry point, the same for every service."""

from typing import Literal

import sqlalchemy as sa
from alembic import context


def _plain_type(kind: str, item: object, _: object) -> str | Literal[False]:
    """A migration must not depend on Ocean's own types, which may change after it is written."""
    if kind == "type" and isinstance(item, sa.TypeDecorator):
        return f"sa.{item.impl_instance!r}"
    if kind == "type" and isinstance(item, sa.Enum):
        return f"sa.String(length={item.length})"
    return False


context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=context.config.attributes.get("metadata"),
    render_as_batch=True,
    render_item=_plain_type,
)
context.run_migrations()
