"""Moves many rows in and out of the database in few steps, with the little SQL that the two kinds do not share.

Row by row, SQLite's driver gives up the interpreter's lock at each, and beside a busy thread waits 5 ms to get it back.
"""

import json
import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

from ocean_shared.store.transaction import Transaction

TEXT, INTEGER, FLOAT, BOOLEAN = "TEXT", "BIGINT", "DOUBLE PRECISION", "BOOLEAN"
_ROWS_AT_ONCE = 1000


def given(tx: Transaction, **columns: str) -> str:
    """A query for the rows of the parameter `rows`, with these names and types."""
    if _is_sqlite(tx):
        value, source = "json_extract(value, '$[{}]')", "json_each(:rows)"
    else:
        value, source = "value ->> {}", "jsonb_array_elements(CAST(:rows AS JSONB))"
    named = (f"CAST({value.format(place)} AS {kind}) AS {name}" for place, (name, kind) in enumerate(columns.items()))
    return f"SELECT {', '.join(named)} FROM {source}"


def among(tx: Transaction, kind: str = TEXT) -> str:
    """Follows a column that is to be one of the values in the parameter `rows`."""
    if _is_sqlite(tx):
        return "IN (SELECT value FROM json_each(:rows))"
    return f"= ANY (ARRAY(SELECT CAST(value AS {kind}) FROM jsonb_array_elements_text(CAST(:rows AS JSONB))))"


def run(tx: Transaction, sql: str, rows: Sequence[object] = (), **values: object) -> Any:
    """It may use `least` and `greatest`, on values that are not null."""
    if _is_sqlite(tx):
        sql, listed = sql.replace("least(", "min(").replace("greatest(", "max("), json.dumps(rows)
    else:
        sql, listed = re.sub(r":(\w+)", r"%(\1)s", sql), _without_nul(json.dumps(rows))
    return tx.connection().exec_driver_sql(sql, {"rows": listed, **values})


def insert(tx: Transaction, table: str, columns: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    into = f"{table} ({quoted(columns)})"
    if not _is_sqlite(tx):
        with tx.connection().connection.cursor().copy(f"COPY {into} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return
    one = f"({', '.join('?' * len(columns))})"
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        some = rows[start : start + _ROWS_AT_ONCE]
        sql = f"INSERT INTO {into} VALUES {', '.join([one] * len(some))}"
        tx.connection().exec_driver_sql(sql, tuple(chain.from_iterable(some)))


def fetch(
    tx: Transaction, columns: Sequence[str], source: str, rows: Sequence[object] = (), **values: object
) -> list[Any]:
    """SQLite writes 15 digits of a float, which is exact for whole seconds."""
    if not _is_sqlite(tx):
        return list(map(list, run(tx, f"SELECT {quoted(columns)} FROM {source}", rows, **values)))
    gathered = f"SELECT json_group_array(json_array({quoted(columns)})) FROM {source}"
    found: list[Any] = json.loads(run(tx, gathered, rows, **values).scalar_one())
    return found


def quoted(columns: Sequence[str]) -> str:
    return ", ".join(f'"{name}"' for name in columns)


def _is_sqlite(tx: Transaction) -> bool:
    return tx.get_bind().dialect.name == "sqlite"


def _without_nul(listed: str) -> str:
    """As in all text that goes to PostgreSQL. An escaped backslash may come before the same letters."""
    return re.sub(r"\\(\\|u0000)", lambda found: found[0].replace("0000", "fffd"), listed)
