"""Remembers what queries gave until a table that they read is written. That works as a database has one writer."""

import math
import re
import threading
import time
from collections.abc import Callable, Hashable, Set
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa

MAX_ANSWERS = 4096
MAX_SECONDS = 30
"""After this long an answer is read again all the same, so that a change made by hand shows."""
_WRITE = re.compile(r'\s*(?:INSERT INTO|UPDATE|DELETE FROM) "?(\w+)')


@dataclass(frozen=True, slots=True)
class Answer:
    value: Any
    tables: Set[str]
    as_of: int
    """The number of writes that had ended before its transaction began."""
    until: float


class _Reading(threading.local):
    tables: set[str] | None = None


class Memory:
    """It learns which tables an answer rests on from the SQL, so there is no list of them to forget one in.

    It does not see a deletion that cascades: remember nothing from a table that has one.
    """

    def __init__(self, *engines: sa.Engine) -> None:
        self.writes = 0
        self._written_by: dict[str, float] = {}
        """By table: the number of the write that last changed it. Infinite while that may yet commit."""
        self._answers: dict[Hashable, Answer] = {}
        self._reading = _Reading()
        for engine in engines:
            sa.event.listen(engine, "before_cursor_execute", self._see)

    def find(self, key: Hashable) -> Answer | None:
        answer = self._answers.get(key)
        if not answer or answer.until < time.monotonic():
            return None
        if any(self._written_by.get(table, 0) > answer.as_of for table in answer.tables):
            return None
        self.note_read(answer.tables)
        return answer

    def learn(self, key: Hashable, as_of: int, query: Callable[[], Any]) -> Any:
        outer, tables = self._reading.tables, set[str]()
        self._reading.tables = tables
        try:
            value = query()
        finally:
            self._reading.tables = outer
            self.note_read(tables)
        if len(self._answers) >= MAX_ANSWERS:
            self._answers = {}
        self._answers[key] = Answer(value, tables, as_of, time.monotonic() + MAX_SECONDS)
        return value

    def note_read(self, tables: Set[str]) -> None:
        if self._reading.tables is not None:
            self._reading.tables |= tables

    def end_write(self) -> None:
        """Whether it committed or not."""
        number = self.writes + 1
        self._written_by = {table: min(by, number) for table, by in self._written_by.items()}
        self.writes = number

    def _see(self, _: object, __: object, statement: str, *___: object) -> None:
        read, written = _tables_in(statement)
        if written:
            self._written_by[written] = math.inf
        self.note_read(read)


class _Tables(NamedTuple):
    read: frozenset[str]
    written: str | None


@lru_cache(1024)
def _tables_in(statement: str) -> _Tables:
    """A table is named after FROM or JOIN, before its column, or before its alias. An alias among them does no harm."""
    names = re.findall(r'(?:FROM|JOIN) "?(\w+)|(\w+)"?\.|, "?(\w+)"? AS', statement)
    write = _WRITE.match(statement)
    return _Tables(frozenset(map("".join, names)), write[1] if write else None)
