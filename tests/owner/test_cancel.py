"""The owner ends a game, or takes one seat out of it."""

import pytest

from tests.support.databases import ALL_STORES
from tests.support.playing import ONLINE, Seat, ok, online_duel, refusal
from tests.support.servers import wait_until
from tests.support.sockets import Socket
from tests.support.tables import Person, match_of, of_seats, online_table, types
from tests.support.users import OWNED, OWNER_KEY, bearer

CANCELLED = {"reason": "cancelled", "winner": None, "places": None}


def as_owner(seat):
    return seat.but(token=OWNER_KEY)


@ALL_STORES
def test_a_cancel_returns_the_rounds_bets_and_keeps_what_was_won_before(serve, store_url):
    seats = online_table(serve(store=store_url, **OWNED), 4, raise_limit=5)
    for seat in seats:
        seat.play("roll")
    for seat in seats[:3]:
        seat.play("fold")
    for seat in (*seats[1:], seats[0]):
        seat.play("roll")
    seats[1].play("raise", amount=5)
    seats[2].play("fold")
    seats[3].play("quit")

    game = as_owner(seats[0]).play("cancel")
    assert (game["result"], game["phase"], game["pot"]) == (CANCELLED, "finished", 0)
    assert (game["turn"], game["turn_deadline"]) == (None, None)
    assert of_seats(game, "credits") == [99, 99, 99, 103]
    assert of_seats(game, "status") == ["playing", "playing", "playing", "left"]
    assert game["fairness"]["server_seed"]
    (event,) = game["events"]
    assert event.items() >= (CANCELLED | {"type": "finished", "seat": None}).items()
    assert (event["credits"], event["by_owner"]) == ([99, 99, 99, 103], True)
    assert seats[0].history[-1] == event


@pytest.mark.parametrize(("mode", "credits"), [("solo", None), ("credits", 100)])
def test_a_game_of_one_seat_is_cancelled_and_its_stake_goes_back(owned, mode, credits):
    seat = Seat.create(owned, mode=mode)
    seat.play("roll")
    game = as_owner(seat).play("cancel")
    assert (game["result"], of_seats(game, "credits")) == (CANCELLED, [credits])


def test_the_players_hear_of_it_and_may_have_a_rematch(owned):
    host, guest = online_duel(owned)
    host.play("bet", amount=3)
    with guest.stream() as messages, Socket(guest) as socket:
        next(messages)
        as_owner(host).play("cancel")
        assert next(messages)["data"]["game"]["result"] == CANCELLED
        assert "owner cancelled" in socket.ask("bet", amount=1)["problem"]["detail"]
    assert of_seats(guest.game, "actions") == [["rematch"], ["rematch"]]
    assert guest.play("rematch")["phase"] == "bet"


@ALL_STORES
def test_a_cancelled_match_changes_no_rating_and_sends_its_webhook(serve, store_url, clock):
    sent = []
    http = serve(store=store_url, on_event=sent.append, **OWNED)
    people, (lead, _) = match_of([Person.create(http) for _ in range(2)])
    assert lead.play("roll")["rated"] is True
    game = as_owner(lead).play("cancel")
    assert (game["rated"], game["events"][0]["ratings"]) == (False, None)
    assert [each.profile["ratings"] for each in people] == [[], []]
    assert [each.games(status="open")["games"] for each in people] == [[], []]
    wait_until(lambda: clock.advance(0.05) or sent)
    assert (sent[0]["type"], sent[0]["data"]["game"]["result"]) == ("game.finished", CANCELLED)


@ALL_STORES
def test_a_waiting_match_is_cancelled_and_its_pool_opens_another(serve, store_url, clock):
    person = Person.create(serve(store=store_url, **OWNED))
    waiting = person.seat_in(person.match())
    game = as_owner(waiting).play("cancel")
    assert (game["result"], game["starts_at"]) == (CANCELLED, None)
    assert person.match()["id"] != waiting.id
    clock.advance(30)
    assert waiting.game["version"] == game["version"]


def test_a_cancelled_invitation_cannot_be_taken_up(owned):
    host = Seat.create(owned, **ONLINE)
    as_owner(host).play("cancel")
    assert refusal(host.send("join", invite=host.invite)) == (409, "game_finished")


@ALL_STORES
def test_a_cancel_takes_a_version_and_a_key_as_a_move_does(serve, store_url):
    owner = as_owner(Seat.create(serve(store=store_url, **OWNED)))
    assert refusal(owner.send("cancel", version=7)) == (412, "version_mismatch")
    first = owner.send("cancel", version=1, key="key")
    again = owner.send("cancel", version=1, key="key")
    assert (again.json(), again.headers["idempotent-replayed"]) == (ok(first), "true")
    assert first.headers["etag"] == '"2"'
    assert refusal(owner.send("quit", key="key")) == (422, "idempotency_key_reused")
    assert refusal(owner.send("cancel")) == (409, "game_finished")
    assert refusal(owner.but(id="0" * 32).send("cancel")) == (404, "game_not_found")


def test_a_deadline_that_has_passed_comes_first(serve, clock):
    host, _ = online_duel(serve(**OWNED), rounds=1, turn_seconds=5)
    clock.advance(5)
    assert refusal(as_owner(host).send("cancel")) == (409, "game_finished")
    assert host.game["result"]["reason"] == "timeout"


def test_the_metrics_count_it(serve):
    http = serve(**OWNED)
    as_owner(Seat.create(http)).play("cancel")
    metrics = http.get("/metrics", headers=bearer(OWNER_KEY)).text
    assert 'poker_dice_games_finished_total{reason="cancelled"} 1.0' in metrics


def test_only_a_quit_that_the_owner_made_says_so(owned):
    host, first, second, _ = online_table(owned, 4)
    (own,) = first.play("quit")["events"]
    (removed,) = as_owner(second).play("quit", seat=2)["events"]
    last = as_owner(host).play("quit", seat=0)["events"]
    assert types([own, removed, *last]) == ["left", "left", "left", "finished"]
    assert [each["by_owner"] for each in (own, removed, *last)] == [False, True, True, True]
    assert host.history[-4:] == [own, removed, *last]

    for token, by_owner in [(None, False), (OWNER_KEY, True)]:
        (finished,) = Seat.create(owned, mode="duel").but(token=token).play("quit")["events"]
        assert finished["by_owner"] is by_owner


@pytest.mark.parametrize("body", [b"", b"{}", b"[]", b"null", "{}".encode("utf-16")])
def test_a_cancel_takes_any_empty_body(owned, body):
    path = f"/games/{Seat.create(owned).id}/cancel"
    assert ok(owned.post(path, content=body, headers=bearer(OWNER_KEY)))["result"] == CANCELLED


@pytest.mark.parametrize(
    ("body", "refused"),
    [
        (b'{"seat": 1}', (422, "invalid_request")),
        (b'{"version": 7}', (422, "invalid_request")),
        (b"false", (422, "invalid_request")),
        (b"seat=1", (400, "malformed_json")),
        (b"{%b}" % (b" " * 2**20), (413, "body_too_large")),
    ],
    ids=["seat", "version", "false", "form", "large"],
)
def test_a_cancel_with_any_other_body_ends_nothing(owned, body, refused):
    seat = Seat.create(owned)
    path = f"/games/{seat.id}/cancel"
    assert refusal(owned.post(path, content=body, headers=bearer(OWNER_KEY))) == refused
    assert refusal(owned.post(path, json={"seat": 1})) == (403, "owner_only")
    assert seat.game["result"] is None
