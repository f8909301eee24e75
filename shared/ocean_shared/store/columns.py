"""Column types, and the tables that every service's database has."""

from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
from pydantic import BaseModel
from sqlalchemy.orm import registry
from sqlmodel import Field, SQLModel


class Row(SQLModel):
    """SQLModel sets each field twice and through five layers, which would be a tenth of a submission's time."""

    if not TYPE_CHECKING:
        __setattr__ = object.__setattr__

        def __init__(self, /, **given: Any) -> None:
            defaults, factories, names = _fields_of(type(self))
            vars(self).update(defaults, **{name: make() for name, make in factories if name not in given})
            vars(self).update({name: value for name, value in given.items() if name in names})


@cache
def _fields_of(table: type[Row]) -> tuple[dict[str, Any], list[tuple[str, Any]], frozenset[str]]:
    optional = {name: field for name, field in table.model_fields.items() if not field.is_required()}
    factories = [(name, field.default_factory) for name, field in optional.items() if field.default_factory]
    defaults = {name: field.default for name, field in optional.items() if not field.default_factory}
    return defaults, factories, frozenset(table.model_fields)


class UtcTime(sa.TypeDecorator[datetime]):
    """SQLite forgets time zones."""

    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and (value if value.tzinfo else value.replace(tzinfo=UTC))


class Document(sa.TypeDecorator[BaseModel]):
    """A Pydantic model, as JSON. Assign a new one to change it."""

    impl = sa.Text
    cache_ok = True

    def __init__(self, model: type[BaseModel]) -> None:
        super().__init__()
        self.model = model

    def process_bind_param(self, value: BaseModel | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else value.model_dump_json()

    def process_result_value(self, value: str | None, dialect: sa.Dialect) -> BaseModel | None:
        return None if value is None else self.model.model_validate_json(value)


def time(**options: Any) -> Any:
    return Field(sa_type=UtcTime, **options)


def big(**options: Any) -> Any:
    return Field(sa_type=sa.BigInteger, **options)


def json(**options: Any) -> Any:
    return Field(sa_type=sa.JSON, **options)


def document(model: type[BaseModel], **options: Any) -> Any:
    return Field(sa_type=Document(model), **options)


def word(enum: type[Any], **options: Any) -> Any:
    """An enum, stored as its value with no constraint, so that a new member needs no migration."""
    kind = sa.Enum(enum, native_enum=False, length=32, values_callable=lambda members: [m.value for m in members])
    return Field(sa_type=kind, **options)


_plumbing = sa.MetaData()
OUTBOX = sa.Table(
    "outbox",
    _plumbing,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("subject", sa.String, nullable=False),
    sa.Column("event", sa.LargeBinary, nullable=False),
    sa.Column("trace", sa.String),
)
RECEIPTS = sa.Table(
    "receipts",
    _plumbing,
    sa.Column("user_id", sa.String, primary_key=True),
    sa.Column("key", sa.String, primary_key=True),
    sa.Column("digest", sa.String, nullable=False),
    sa.Column("object_id", sa.String, nullable=False),
    sa.Column("at", UtcTime, nullable=False, index=True),
)
LEASE = sa.Table("lease", _plumbing, sa.Column("epoch", sa.Integer, primary_key=True, autoincrement=False))


def new_registry() -> registry:
    """SQLModel's default registry is global, and would put every service's tables in every database."""
    metadata = sa.MetaData()
    for table in _plumbing.tables.values():
        table.to_metadata(metadata)
    return registry(metadata=metadata)
