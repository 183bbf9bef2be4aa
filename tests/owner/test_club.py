"""The recipes of docs/club.md."""

import random
import re
from collections import Counter
from contextlib import ExitStack

import pytest

from tests.support.manual import blocks
from tests.support.playing import Seat, ok, play_on, refusal
from tests.support.postgres import free_port
from tests.support.receiver import WEBHOOK_SECRET
from tests.support.servers import Server, http_client, served, wait_until
from tests.support.starting import PYTHON, shell, started_by, uvicorn_started_by
from tests.support.tables import BOT
from tests.support.users import OWNED, OWNER_KEY, bearer, me, owner_of, user_of

PAGE = "docs/club.md"
CLUB, SUPPORT, SUPPORT_CALLS = blocks(PAGE, "python")
POOL = "friday-2027-w01"


def games_in(http, **filters):
    query = {"pool": POOL, "limit": 100, **filters}
    return ok(owner_of(http).send("GET", "/games", params=query))["games"]


@pytest.fixture
def load(monkeypatch):
    """Runs a recipe against the server at a URL, and returns its names."""

    def run(recipe, url="http://unused.invalid"):
        monkeypatch.setenv("POKER_DICE_OWNER_KEY", OWNER_KEY)
        monkeypatch.setenv("no_proxy", "*")
        with monkeypatch.context() as patch:
            patch.setenv("POKER_DICE_WEBHOOK_SECRET", WEBHOOK_SECRET)
            exec(recipe.replace("http://localhost:8000", url), names := {})
        return names

    return run


def names_of(members):
    names = {str(101 + number): f"Member {number}" for number in range(members)}
    return names | ({None: "a bye"} if members % 2 else {})


def test_the_tournament_takes_under_40_lines():
    assert len(CLUB.splitlines()) < 40


@pytest.mark.parametrize("members", [3, 5, 6, 9, 40])
def test_no_pair_meets_twice_and_nobody_has_two_byes_whoever_wins(load, members):
    club = load(CLUB)
    club["NAMES"] = names_of(members)
    chance = random.Random(1)
    games = []

    def at_random(pool, number, pair):
        games.append(frozenset(pair))
        return {"winner": chance.choice([0, 1, None])}

    club["result_of"] = at_random
    for _ in range(200):
        games.clear()
        assert None not in dict(club["advance"](POOL))
        assert len(set(games)) == len(games) == 3 * (members // 2)
        assert min(Counter(user for pair in games for user in pair).values()) >= 2


def test_the_commands_run_a_tournament_to_its_end(tmp_path):
    port = str(free_port())
    (commands,) = blocks(PAGE, "sh")
    start_service, start_club, begin = commands.replace("9000", port).splitlines()
    (make_secrets,) = [each for each in blocks("docs/users.md", "sh") if "umask" in each]
    shell(make_secrets.replace("9000", port), tmp_path)
    key = shell(". ./dice.env && printf %s $POKER_DICE_OWNER_KEY", tmp_path)
    with started_by(start_service, tmp_path) as server:
        (tmp_path / "club.py").write_text(CLUB.replace("http://localhost:8000", server.url))
        with (
            uvicorn_started_by(start_club, tmp_path) as (_, log),
            http_client(server.url, headers=bearer(key)) as owner,
        ):
            assert shell(begin.replace("python", PYTHON), tmp_path) == "Round 1 is in play.\n"

            def concede_until_the_end():
                for game in ok(owner.get("/games", params={"status": "open"}))["games"]:
                    ok(owner.post(f"/games/{game['id']}/quit", json={"seat": 1}))
                return re.search(r"^\[\('101', 3\), ", log.read_text(), re.MULTILINE)

            wait_until(concede_until_the_end)


def test_the_tournament_copes_with_no_shows_and_repeated_webhooks(serve, clock, load):
    port = free_port()
    url = f"http://127.0.0.1:{port}/dice-events"
    http = serve(**OWNED, webhook_url=url, webhook_secret=WEBHOOK_SECRET)
    club = load(CLUB, str(http.base_url))
    club["NAMES"] = names_of(9)
    club["httpx"] = http  # `httpx.post` would load the certificates for each request
    absent = {"101", "102", "105"}
    deliveries = Counter()

    @club["app"].middleware("http")
    async def lose_each_first_answer(request, call_next):
        response = await call_next(request)
        deliveries[request.headers["webhook-id"]] += 1
        if deliveries[request.headers["webhook-id"]] == 1:
            response.status_code = 502
        return response

    def play_until_the_end():
        for game in games_in(http, status="open"):
            users = game["user_ids"]
            seats = [user_of(http, each).seat_in(game) for each in users]
            while not game["result"] and users[game["turn"]] not in absent:
                game = play_on(seats, game)
        # Half a turn, so that those who are there move in time.
        clock.advance(30)
        return len(deliveries) == 12 and min(deliveries.values()) >= 2

    with served(club["app"], port=port):
        assert club["advance"](POOL) == "Round 1 is in play."
        wait_until(play_until_the_end, seconds=120)

    games = games_in(http)
    assert len(games) == len({frozenset(game["user_ids"]) for game in games}) == 12
    wins = Counter()
    for game in games:
        present = [each for each in game["user_ids"] if each not in absent]
        winner = game["result"]["winner"]
        if len(present) < 2:
            assert present == ([] if winner is None else [game["user_ids"][winner]])
        if winner is not None:
            wins[game["user_ids"][winner]] += 1
    played = Counter(user for game in games for user in game["user_ids"])
    byes = Counter({user: 3 - count for user, count in played.items()})
    assert dict(club["advance"](POOL)) == wins + byes
    assert any(absent >= set(game["user_ids"]) for game in games)
    board = ok(http.get("/leaderboard", params={"pool": POOL}))["players"]
    assert sum(each["wins"] for each in board) == wins.total()


def test_a_complaint_leads_from_the_log_to_the_game_an_export_and_a_ban(load, capsys):
    with Server(**OWNED, access_log=True) as server, ExitStack() as stack:
        http = server.http
        support = load(SUPPORT, server.url)
        stack.enter_context(support["dice"])
        member = user_of(http, "101")
        long_game = member.seat_in(member.create_game(rounds=40))
        while not (game := long_game.game)["result"]:
            play_on([long_game], game)
        solos = [member.create_game() for _ in range(25)]
        players = [{"user_id": "102"}, {"user_id": "101"}, BOT]
        table = owner_of(http).create_game(mode="table", players=players)
        queue, _ = (user_of(http, each).match(seats=4) for each in ("102", "101"))
        assert refusal(member.seat_in(table).send("roll")) == (409, "not_your_turn")

        (shown,) = blocks(PAGE, "text")
        pattern = re.escape(shown.strip()).replace("4316f7", "([0-9a-f]{6})")
        pattern = re.sub(r"(?<==)[0-9a-f]{32}", me(member)["id"], pattern)
        pattern = re.sub(r"\d+\\\.\dms", r"\\S+ms", pattern)
        digits = wait_until(lambda: re.search(pattern, server.log))[1]

        exported = support["export"]("101")
        assert (exported["user_id"], len(exported["games"])) == ("101", 28)
        assert exported["games"][-1]["events"] == long_game.history
        assert support["export"]("nobody") is None

        calls = re.sub("[0-9a-f]{32}", me(member)["id"], SUPPORT_CALLS.replace("4316f7", digits))
        exec(calls, support)
        assert capsys.readouterr().out.startswith("['102', '101', None] [{'type': 'created'")
        assert support["export"]("101") is None
        (still_open,) = support["games"]("/games", status="open")
        assert (still_open["id"], set(still_open["user_ids"])) == (queue["id"], {"102", None})
        assert Seat(http, table["id"]).game["result"]["reason"] == "cancelled"
        banned = Seat(http, solos[0]["id"], solos[0]["token"])
        assert refusal(banned.send("rematch")) == (403, "not_your_player")
