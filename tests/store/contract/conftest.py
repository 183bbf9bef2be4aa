"""What every Repository must do. A new store joins by being named here."""

import uuid

import pytest

from tests.embedding.own_store import OwnStore
from tests.store.commits import store_at
from tests.support.releases import RELEASE_2_0, released_store

STORES = ["memory", "sqlite", "postgres", "own"]
# It must keep passing every test but those of what came later, which name STORES.
RELEASED = "own_2_0"


@pytest.fixture(params=[*STORES, RELEASED])
async def repository(request, tmp_path):
    if request.param == "own":
        repository = OwnStore()
    elif request.param == RELEASED:
        repository = released_store(RELEASE_2_0)()
    elif request.param == "postgres":
        repository = store_at(in_a_new_schema(request.getfixturevalue("postgres")))
    elif request.param == "sqlite":
        repository = store_at(f"sqlite:///{tmp_path}/games.db")
    else:
        repository = store_at("memory://")
    async with repository.open():
        yield repository


def in_a_new_schema(postgres):
    """A schema is much quicker to make than a database."""
    schema = f"test_{uuid.uuid4().hex}"
    postgres.sql(postgres.url("postgres"), f"CREATE SCHEMA {schema}")
    return f"{postgres.url('postgres')}?search_path={schema}"
