"""Databases and a bus for the tests of one service. With `store`, a test runs on SQLite and on PostgreSQL."""

import secrets
import tempfile
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path

import psycopg
import pytest

from ocean_deploy import nats_server
from ocean_deploy.services import package
from ocean_shared.settings import ServiceSettings
from ocean_shared.store import sqlite
from ocean_shared.store.backend import file_in
from ocean_shared.store.database import Database
from ocean_shared.store.migrate import upgrade
from tests.lab import programs

NO_BUS = {"nats_url": "nats://unused", "nats_password": ""}
_EMPTY = """SET session_replication_role = replica; DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> 'alembic_version'
    LOOP EXECUTE format('DELETE FROM %I', name); END LOOP; END $$"""


class PostgresqlServer:
    def __init__(self, url):
        self.url = url

    @contextmanager
    def databases(self):
        """Gives an OCEAN_DATABASE_URL. Each service makes its own database, and all go at the end."""
        prefix = f"ocean_{secrets.token_hex(4)}"
        try:
            yield f"{self.url}/{prefix}_{{service}}"
        finally:
            for name in self._named(prefix):
                self.execute("postgres", f"DROP DATABASE {name} WITH (FORCE)")

    @contextmanager
    def used_databases(self):
        """The same ones each time, emptied, as making and migrating one takes longer than most tests."""
        try:
            yield f"{self.url}/used_{{service}}"
        finally:
            for name in self._named("used"):
                self.execute(name, _EMPTY)

    def execute(self, database, statement):
        with psycopg.connect(f"{self.url}/{database}", autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _named(self, prefix):
        return [
            row[0] for row in self.execute("postgres", f"SELECT datname FROM pg_database WHERE datname ^@ '{prefix}'")
        ]


@pytest.fixture(scope="session")
def postgresql():
    with programs.postgresql_server() as url:
        yield PostgresqlServer(url)


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, monkeypatch):
    """The settings that are made from here on name it."""
    if request.param == "sqlite":
        monkeypatch.delenv("OCEAN_DATABASE_URL", raising=False)
        yield request.param
        return
    with request.getfixturevalue("postgresql").used_databases() as url:
        monkeypatch.setenv("OCEAN_DATABASE_URL", url)
        yield request.param


@pytest.fixture
async def nats(tmp_path):
    """The settings for a new server, as a user who may do anything."""
    if programs.docker_answers():
        with programs.nats_container() as url:
            yield {"nats_url": url, "nats_password": programs.PASSWORD}
    else:
        async with nats_server.running(tmp_path / "nats") as server:
            yield {"nats_url": server.url, "nats_password": server.password}


def migrations_of(service):
    return Path(import_module(package(service)).__file__).with_name("migrations")


def database_of(service, folder):
    """Not yet open."""
    return Database(service, ServiceSettings(data=folder, **NO_BUS), migrations_of(service))


def open_migrated(db):
    """A new SQLite file begins as a copy, as migrating one takes longer than most tests."""
    file = file_in(db.folder, db.service)
    if isinstance(db.backend, sqlite.Sqlite) and not file.exists():
        db.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file.write_bytes(_migrated_file(db.migrations))
    db.open()


@cache
def _migrated_file(migrations):
    with tempfile.TemporaryDirectory() as folder:
        engine = sqlite.engine(file := Path(folder, "migrated"))
        with engine.begin() as connection:
            upgrade(connection, migrations)
        engine.dispose()
        return file.read_bytes()


@contextmanager
def bare_connection(service, folder):
    """To a database that no migration has touched."""
    db = database_of(service, folder)
    db.folder.mkdir(exist_ok=True)
    db.backend.prepare()
    try:
        with db.backend.writing.begin() as connection:
            if connection.dialect.name == "postgresql":
                connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
            yield connection
    finally:
        db.close()


def insert(connection, table, row):
    mark = "?" if connection.dialect.name == "sqlite" else "%s"
    connection.exec_driver_sql(f"INSERT INTO {table} VALUES ({', '.join([mark] * len(row))})", tuple(row))
