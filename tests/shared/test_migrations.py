"""Each service's migrations make the tables that its code expects."""

from importlib import import_module

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from ocean_deploy.services import package
from ocean_shared.contracts.messages import SERVICES
from ocean_shared.store.migrate import NewerDatabase, is_current, upgrade
from tests.lab.stores import bare_connection, migrations_of


@pytest.fixture(params=SERVICES)
def migrated(request, store, tmp_path):
    import_module(f"{package(request.param)}.app")
    tables, migrations = import_module(f"{package(request.param)}.tables"), migrations_of(request.param)
    with bare_connection(request.param, tmp_path) as connection:
        upgrade(connection, migrations)
        yield connection, tables.Table.metadata, migrations


def test_the_migrations_match_the_tables(migrated):
    connection, metadata, _ = migrated

    def is_shared(_, name, *__):
        return name != "ix_shapes_spelling" or connection.dialect.name == "sqlite"  # see its table

    assert compare_metadata(MigrationContext.configure(connection, opts={"include_object": is_shared}), metadata) == []


def test_only_a_database_with_the_last_migration_is_current(migrated):
    connection, _, migrations = migrated
    assert is_current(connection, migrations)

    connection.exec_driver_sql("update alembic_version set version_num = '0001'")

    assert not is_current(connection, migrations)
    connection.rollback()


def test_a_database_of_a_newer_ocean_is_refused(migrated):
    connection, _, migrations = migrated
    connection.exec_driver_sql("update alembic_version set version_num = '9999'")

    with pytest.raises(NewerDatabase, match="newer Ocean"):
        upgrade(connection, migrations)
    connection.rollback()
