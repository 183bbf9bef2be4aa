"""`poker_dice.main:app`, on stock uvicorn."""

from tests.support.playing import Seat
from tests.support.servers import http_client
from tests.support.starting import uvicorn_started_by


def test_it_plays_with_the_settings_from_the_environment(tmp_path):
    command = "export POKER_DICE_STORE=sqlite:///games.db; uvicorn poker_dice.main:app"
    with uvicorn_started_by(command, tmp_path) as (url, _), http_client(url) as http:
        assert Seat.create(http).play("roll")["phase"] == "reroll"
    assert (tmp_path / "games.db").exists()
