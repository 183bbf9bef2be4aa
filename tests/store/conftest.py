import pytest

from poker_dice.store.location import read_location, repository_at
from tests.support.databases import PostgresDatabase, SqliteFile


@pytest.fixture
async def repository(store_url):
    repository = repository_at(read_location(store_url), 2**26)
    async with repository.open():
        yield repository


@pytest.fixture
def database(request, store_url):
    if store_url.startswith("sqlite"):
        return SqliteFile(store_url)
    return PostgresDatabase(store_url, request.getfixturevalue("postgres"))
