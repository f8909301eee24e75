import pytest

from tests.lab.stores import database_of


@pytest.fixture
def db(store, tmp_path):
    db = database_of("auth", tmp_path)
    db.open()
    yield db
    db.close()
