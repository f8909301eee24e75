"""Runs `ocean`, and prints each SQL statement that takes SQLite more steps than OCEAN_TEST_STEPS."""

import os
import sqlite3.dbapi2

MARK = "a long statement: "
_BETWEEN_LOOKS = 1000


def _counting(connect, most):
    def counted(*arguments, **options):
        connection, statement, steps = connect(*arguments, **options), "", 0

        def begin(sql):
            nonlocal statement, steps
            statement, steps = sql, 0

        def go_on():
            nonlocal steps
            if (steps := steps + _BETWEEN_LOOKS) == most:
                os.write(1, f"{MARK}{' '.join(statement.split())}\n".encode())

        connection.set_trace_callback(begin)
        connection.set_progress_handler(go_on, _BETWEEN_LOOKS)
        return connection

    return counted


if __name__ == "__main__":
    from ocean_deploy.cli import main

    sqlite3.dbapi2.connect = _counting(sqlite3.dbapi2.connect, int(os.environ["OCEAN_TEST_STEPS"]))
    main()
