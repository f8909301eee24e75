"""What a handler works with: rows, and the events that leave when they are committed."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any, TypeVar, TypeVarTuple

import sqlalchemy as sa
from sqlmodel import Session, select

from ocean_shared.clock import now
from ocean_shared.contracts.messages import Caller, State, Topic
from ocean_shared.ids import new_id
from ocean_shared.sealing import Sealer
from ocean_shared.store.columns import OUTBOX
from ocean_shared.store.memory import Memory
from ocean_shared.telemetry import current_trace

Keys = TypeVarTuple("Keys")
Result = TypeVar("Result")
_INTO_OUTBOX = OUTBOX.insert()


class Transaction(Session):
    def __init__(self, engine: sa.Engine, sealer: Sealer, service: str = "", memory: Memory | None = None) -> None:
        super().__init__(engine, expire_on_commit=False)
        self.sealer = sealer
        self.service = service
        self.events: list[dict[str, Any]] = []
        self.touched: set[str] = set()
        self._memory = memory
        self._as_of = memory.writes if memory else 0
        self._loaded: list[object] = []  # a session holds its rows only weakly
        self._absent: set[tuple[type, object]] = set()

    def emit(
        self, topic: Topic[State], verb: str, state: State, by: Caller | None = None, trace: str | None = None
    ) -> None:
        """The event leaves if, and only if, this transaction commits."""
        event = topic.event(id=new_id("evt"), at=now(), actor=by.person if by and by.id else None, object=state)
        payload = event.model_dump_json().encode()
        self.events.append(
            {"id": event.id, "subject": topic.subject(verb), "event": payload, "trace": trace or current_trace()}
        )

    def touch(self, key: str) -> None:
        """Once this commits, tells the service's own listeners that `key` needs a look."""
        self.touched.add(key)

    def recall(self, query: Callable[["Transaction", *Keys], Result], *keys: *Keys) -> Result:
        """What `query` gives, without running it if no table that it read has changed since it last ran.

        It must depend on nothing but tables and `keys`, not the clock either, and give no row and nothing to alter.
        """
        if not self._memory:
            return query(self, *keys)
        answer, unflushed = self._memory.find((query, *keys)), self._unflushed_tables()
        if answer and answer.tables.isdisjoint(unflushed):
            return answer.value  # type: ignore[no-any-return]
        if unflushed:
            self.flush()  # or a changed row that it meets would go unnoticed into the answer
        return self._memory.learn((query, *keys), self._as_of, lambda: query(self, *keys))  # type: ignore[no-any-return]

    def load(self, table: Any, ids: Collection[str]) -> None:
        """In one query. `get` then needs none for them, also for those that do not exist."""
        rows = self.scalars(_by_ids(table), {"ids": list(ids)}).all()
        self._loaded += rows
        self._absent |= {(table, id) for id in set(ids).difference(row.id for row in rows)}

    def get(self, entity: type[Result], ident: Any, **options: Any) -> Result | None:  # type: ignore[override]
        if self._memory:  # a row that this transaction holds is found with no SQL
            self._memory.note_read({entity.__tablename__})  # type: ignore[attr-defined]
        if (entity, ident) in self._absent:
            return None
        keys = ident if isinstance(ident, tuple) else (ident,)
        if any(options.values()) or (entity, keys, None) in self.identity_map:
            return super().get(entity, ident, **options)
        query = _by_key(entity)  # type: ignore[arg-type]
        return self.scalar(query, {f"key{place}": key for place, key in enumerate(keys)})  # type: ignore[no-any-return]

    def add(self, instance: object, *, _warn: bool = True) -> None:
        self._absent.discard((type(instance), vars(instance).get("id")))
        super().add(instance, _warn=_warn)

    def merge(self, instance: Result, **options: Any) -> Result:
        self._absent.discard((type(instance), vars(instance).get("id")))
        return super().merge(instance, **options)

    def finish(self) -> None:
        if self.events:
            self.connection().execute(_INTO_OUTBOX, self.events)
        self.commit()

    def _unflushed_tables(self) -> set[str]:
        if self._is_clean():
            return set()
        return {row.__tablename__ for row in (*self.new, *self.dirty, *self.deleted)}


@cache
def _by_key(table: Any) -> sa.Select[Any]:
    """Made once: to build a query and find it in SQLAlchemy's cache takes as long as to run it."""
    keys = enumerate(sa.inspect(table).primary_key)
    return select(table).where(*(column == sa.bindparam(f"key{place}") for place, column in keys))


@cache
def _by_ids(table: Any) -> sa.Select[Any]:
    return select(table).where(table.id.in_(sa.bindparam("ids")))
