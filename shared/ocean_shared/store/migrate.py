"""Brings a database to its service's newest schema, and drafts new migrations."""

import threading
from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa

if TYPE_CHECKING:
    from alembic.config import Config

_ONE_AT_A_TIME = threading.Lock()  # Alembic keeps its context in a module


class NewerDatabase(Exception):
    pass


def is_current(connection: sa.Connection, migrations: Path) -> bool:
    """Told without Alembic, which most starts then need not load."""
    if not sa.inspect(connection).has_table("alembic_version"):
        return False
    return list(connection.scalars(sa.text("SELECT version_num FROM alembic_version"))) == [_newest(migrations)]


def upgrade(connection: sa.Connection, migrations: Path) -> None:
    if is_current(connection, migrations):
        return
    from alembic import command
    from alembic.util import CommandError

    try:
        with _ONE_AT_A_TIME:
            command.upgrade(_config(connection, migrations), "head")
    except CommandError as error:
        raise NewerDatabase(
            f"{connection.engine.url.database} was written by a newer Ocean ({error}). Install that version again."
        ) from error


def draft(metadata: sa.MetaData, migrations: Path, message: str) -> None:
    """Writes the migration from the newest schema to the tables as they are in code."""
    from alembic import command

    with sa.create_engine("sqlite://").begin() as connection:
        upgrade(connection, migrations)
        config = _config(connection, migrations)
        config.attributes["metadata"] = metadata
        command.revision(config, message, autogenerate=True, rev_id=f"{int(_newest(migrations)) + 1:04}")


def _newest(migrations: Path) -> str:
    """A migration's file is named for its revision."""
    return max((path.name[:4] for path in migrations.glob("[0-9]*.py")), default="0000")


def _config(connection: sa.Connection, migrations: Path) -> "Config":
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    for option, path in (("script_location", Path(__file__).with_name("alembic")), ("version_locations", migrations)):
        config.set_main_option(option, str(path).replace("%", "%%"))
    config.set_main_option("path_separator", "newline")
    return config
