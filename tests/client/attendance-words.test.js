// The page's sentences about missed moves, for games that are hard to arrange in a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { describeEnd, gameHeadline } from "../../frontend/page/words/ending.js";
import { describeLeaving } from "../../frontend/page/words/leaving.js";
import { noShows, wasRemoved } from "../../frontend/page/words/presence.js";

const POOL = "five-dice.s2.r4.w0.c100.a1.l0.t30.b1.g2";
const LAST = "missed every move, and so is placed last, whatever the dice did.";
const rolled = (seat) => [{ type: "rolled", seat }];
const missed = (seat) => [{ type: "missed", seat }, ...rolled(seat)];
const history = (...moves) =>
  [{ type: "created", seat: null }, ...moves.flat()].map((each, at) => ({ ...each, seq: at + 1 }));

function table(seats, changes) {
  const usual = { kind: "remote", status: "playing", credits: 100, starting_credits: 100 };
  const names = ["Ann", "Bo", "Cy"];
  const players = seats.map((each, seat) => ({ seat, name: names[seat], ...usual, ...each }));
  return { mode: "table", round: 2, grace_moves: 2, result: null, players, ...changes };
}

test("a seat that missed every move is last, however the game was played out", () => {
  const cases = [
    [
      [{ credits: 99 }, { credits: 104 }, { credits: 97 }],
      { result: { reason: "rounds_played", winner: 0, places: [1, 3, 2] } },
      `The last round has been played. Bo ${LAST} Of the others, Ann has more credits, 99 to 97.`,
    ],
    [
      [{ rounds_won: 0 }, { rounds_won: 1 }],
      { wins: 1, result: { reason: "wins_reached", winner: 0, places: [1, 2] } },
      `Bo was first to 1 win. Bo ${LAST}`,
    ],
    [
      [{ status: "out", credits: 0 }, { credits: 200 }],
      { result: { reason: "out_of_credits", winner: 0, places: [1, 2] } },
      `Ann is out of credits. Bo ${LAST}`,
    ],
  ];
  const events = history(rolled(0), missed(1), missed(2), rolled(2));
  for (const [seats, changes, text] of cases) {
    assert.equal(describeEnd(table(seats, changes), null, events), text);
  }
});

test("nobody is said to be last if all missed every move, or if earlier events are unknown", () => {
  const result = { reason: "rounds_played", winner: 0, places: [1, 2] };
  const game = table([{ credits: 101 }, { credits: 99 }], { result });
  const events = history(missed(0), missed(1));
  const [over, lead] = ["The last round has been played.", "Ann has more credits, 101 to 99."];
  assert.equal(describeEnd(game, null, events), `${over} Everyone missed every move. ${lead}`);
  assert.equal(describeEnd(game, null, events.slice(1)), `${over} ${lead}`);
});

test("a seat that missed every move is not said to be last unless another seat played", () => {
  const result = { reason: "timeout", winner: 1, places: [2, 1] };
  const game = table([{ status: "left" }, {}], { result });
  const text = describeEnd(game, 0, history(missed(0)));
  assert.equal(text, "Ann ran out of time. Bo is the last one in the game.");
});

test("a rematch that was never seen is called off, and is not the owner's no-show", () => {
  const result = { reason: "timeout", winner: null, places: null };
  const game = table([{ status: "left" }, {}], { result });
  assert.equal(gameHeadline(game), "Nobody turned up");
  assert.equal(gameHeadline({ ...game, previous_game_id: "earlier" }), "Called off");
});

test("leaving is free until a move of somebody's own", () => {
  const live = { state: table([{}, {}], { pool: POOL, rated: true }), seats: [0] };
  assert.match(describeLeaving(live, history(missed(0), missed(1))), /is not rated for you\.$/);
  assert.match(describeLeaving(live, history(missed(0), rolled(1))), /as a loss\.$/);
});

test("only in a match is a player replaced whose every move was made for them", () => {
  const game = table([{}, { status: "left" }], { result: { reason: "timeout", winner: 0 } });
  const timedOut = { type: "left", seat: 1, reason: "timeout" };
  const absent = (pool, ...moves) => noShows({ ...game, pool }, 0, history(...moves, timedOut));
  assert.deepEqual(absent(POOL, rolled(0), missed(1)), [game.players[1]]);
  assert.deepEqual(absent(POOL, rolled(0), rolled(1), missed(1)), []);
  assert.deepEqual(absent("friday", rolled(0), missed(1)), []);
});

test("a guest who leaves was not removed, although an earlier one in that seat was", () => {
  const left = (byOwner) => ({ type: "left", seat: 1, by_owner: byOwner });
  assert.equal(wasRemoved(1, [left(true)]), true);
  assert.equal(wasRemoved(1, [left(true), left(false)]), false);
});
