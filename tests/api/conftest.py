import pytest
from fastapi import Depends

from poker_dice.app import create_app
from poker_dice.settings import Settings
from tests.support.servers import served


async def let_in():
    """Any guard, even this one, turns the hot routes' shortcut off."""


@pytest.fixture(scope="session")
def guarded():
    settings = Settings(creates_per_minute=0, access_log=False)
    with served(create_app(settings, dependencies=[Depends(let_in)])) as client:
        yield client


@pytest.fixture(scope="session", params=["hot", "ordinary"])
def http(request):
    """Each test of the API runs with the hot routes' shortcut, and with FastAPI's own handler."""
    if request.param == "hot":
        return request.getfixturevalue("server").http
    return request.getfixturevalue("guarded")
