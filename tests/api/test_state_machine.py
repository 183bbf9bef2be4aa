"""Random legal and illegal moves over HTTP, checked against the rules after each one."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.support import naive
from tests.support.playing import WITH_BOT, Seat, refusal

RULESETS = st.sampled_from(list(naive.SHAPES))
CREDITS = st.sampled_from([1, 2, 5, 100])
DUEL = {"ruleset": RULESETS, "credits": CREDITS, "mode": st.just("duel")}
OPTIONS = st.one_of(
    st.fixed_dictionaries(DUEL),
    st.fixed_dictionaries(DUEL | {"players": st.just(WITH_BOT["players"])}),
    st.fixed_dictionaries({"mode": st.just("credits"), "credits": CREDITS}),
    st.fixed_dictionaries({"ruleset": RULESETS}),
)
AMOUNTS = st.integers(1, 3)
INDICES = st.lists(st.integers(0, 4), unique=True)


class Playing(RuleBasedStateMachine):
    def __init__(self, hot, ordinary):
        super().__init__()
        self.hot, self.ordinary = hot, ordinary

    @initialize(
        options=OPTIONS,
        rounds=st.sampled_from([None, 1, 3]),
        seed=st.integers(0, 99),
        is_hot=st.booleans(),
    )
    def create(self, options, rounds, seed, is_hot):
        http = self.hot if is_hot else self.ordinary
        self.seat = Seat.create(http, **options, rounds=rounds, seed=str(seed))
        self.game, self.events = self.seat.game, self.seat.history

    @precondition(lambda self: self.game["turn"] is not None)
    @rule(moves=st.lists(st.tuples(AMOUNTS, INDICES), min_size=1, max_size=5))
    def make_the_moves_that_are_due(self, moves):
        for amount, indices in moves:
            if self.game["turn"] is not None:
                self.try_any_move(self.game["phase"], self.game["turn"], amount, indices)

    @precondition(lambda self: self.game["version"] > 8 or self.game["result"])
    @rule(seat=st.integers(0, 1))
    def try_to_quit(self, seat):
        self.try_any_move("quit", seat, 1, [])

    @rule(
        action=st.sampled_from(["bet", "roll", "reroll", "rematch"]),
        seat=st.integers(0, 1),
        amount=AMOUNTS,
        indices=INDICES,
    )
    def try_any_move(self, action, seat, amount, indices):
        before = self.game
        body = {"bet": {"amount": amount}, "reroll": {"indices": indices}}.get(action, {})
        response = self.seat.send(action, seat=seat, **body)
        self.game = self.seat.game

        offered = seat < len(before["players"]) and action in before["players"][seat]["actions"]
        if not offered:
            assert refusal(response)[1] in ("game_finished", "wrong_phase", "not_your_turn")
        elif action == "bet" and amount > before["bet_limits"]["max"]:
            assert refusal(response) == (409, "not_enough_credits")
        elif action == "reroll" and any(i >= before["rules"]["dice_count"] for i in indices):
            assert refusal(response) == (422, "invalid_request")
        else:
            assert response.status_code == 200
            self.check_success(action, response.json(), before, seat, indices)
            return
        assert self.game == before

    def check_success(self, action, answer, before, seat, indices):
        if action == "rematch":
            assert answer["id"] == self.game["next_game_id"]
            self.events = self.seat.history
            return
        events = answer.pop("events")
        assert answer == self.game | {"own_hand": None}
        self.events += events
        if action == "reroll":
            old, new = before["players"][seat]["hand"]["dice"], events[0]["hand"]["dice"]
            assert all(old[i] == new[i] for i in range(len(old)) if i not in indices)

    @invariant()
    def credits_are_never_negative_and_a_duel_conserves_them(self):
        players = self.game["players"]
        assert all((player["credits"] or 0) >= 0 for player in players)
        if self.game["mode"] == "duel":
            held = sum(player["credits"] + (player["bet"] or 0) for player in players)
            assert held == 2 * self.game["starting_credits"]

    @invariant()
    def events_have_no_gaps(self):
        assert [event["seq"] for event in self.events] == list(range(1, self.game["version"] + 1))


def test_actions_are_exactly_what_succeeds_and_the_rules_hold(server, guarded):
    quick = settings(max_examples=60, stateful_step_count=20)
    run_state_machine_as_test(lambda: Playing(server.http, guarded), settings=quick)
