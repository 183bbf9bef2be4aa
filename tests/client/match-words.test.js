// The page's sentences about matches, ratings and leaving.

import assert from "node:assert/strict";
import { test } from "node:test";
import { poolName, readPool } from "../../frontend/page/pools.js";
import { describeEnd, gameHeadline } from "../../frontend/page/words/ending.js";
import { countdown, ordinal } from "../../frontend/page/words/figures.js";
import { describeLeaving } from "../../frontend/page/words/leaving.js";
import * as match from "../../frontend/page/words/match.js";
import { noShows } from "../../frontend/page/words/presence.js";
import { describePool } from "../../frontend/page/words/terms.js";

const POOL = "five-dice.s2.r4.w0.c100.a1.l0.t30.b1";
const LEFT = { status: "left" };
const BOT = { kind: "bot" };
const rolled = (seat) => ({ type: "rolled", seat });

/** A match in its first round, with a seat for each of `seats`. */
function table(seats, changes = {}) {
  const usual = { kind: "remote", status: "playing", credits: 100, starting_credits: 100 };
  const names = ["Ann", "Bo", "Cy"];
  const players = seats.map((each, seat) => ({ seat, name: names[seat], ...usual, ...each }));
  const start = { phase: "roll", round: 1, result: null, turn_seconds: 30 };
  return { mode: "table", pool: POOL, rated: true, players, ...start, ...changes };
}

test("a game says whether it is rated, and why not", () => {
  const rematch = { pool: null, rated: false, previous_game_id: "earlier" };
  const cases = [
    [table([{}, {}]), "Rated. Move within 30 seconds, or you lose."],
    [table([{}, BOT], { rated: false }), "Not rated: only bots sat down."],
    [table([{}, {}], rematch), "Not rated: a rematch. Move within 30 seconds, or you lose."],
    [table([{ kind: "local" }, {}], rematch), ""],
    [table([{}, {}], { rated: false, phase: "waiting" }), ""],
  ];
  for (const [game, text] of cases) assert.equal(match.describeGroundRules(game), text);
});

test("a finished match tells each seat what it did to its rating", () => {
  const game = table([{}, {}, LEFT]);
  const ratings = [{ before: 1065, after: 990 }, { before: 1000, after: 1000 }, null];
  assert.deepEqual(
    [0, 1, 2, null].map((seat) => match.describeRatingChange(game, ratings, seat)),
    [
      "Your rating went from 1065 to 990 (−75).",
      "Your rating stayed at 1000.",
      "Not rated for you: you were out before the first roll.",
      "Rated.",
    ],
  );
  assert.equal(match.describeRatingChange(game, null, 0), "Rated.");
});

const absent = (game, events = []) => noShows(game, 0, events).map(({ name }) => name);

test("strangers are no-shows if all are gone before a human has rolled", () => {
  assert.deepEqual(absent(table([{}, LEFT, LEFT])), ["Bo", "Cy"]);
  assert.deepEqual(absent(table([{}, LEFT, BOT]), [rolled(2)]), ["Bo"]);
  assert.deepEqual(absent(table([{}, LEFT]), [rolled(0)]), []);
  assert.deepEqual(absent(table([{}, LEFT], { round: 2 })), []);
  assert.deepEqual(absent(table([{}, LEFT, {}])), []);
  assert.deepEqual(absent(table([LEFT, LEFT, BOT])), []);
  assert.deepEqual(absent(table([{}, BOT])), []);
  assert.deepEqual(absent(table([{}, LEFT], { pool: null })), []);
});

test("after one's own roll, they are no-shows only if their silence has ended the game", () => {
  const timedOut = (seat) => ({ type: "left", seat, reason: "timeout" });
  const result = { reason: "timeout", winner: 0 };
  const [duel, three] = [table([{}, LEFT], { result }), table([{}, LEFT, LEFT], { result })];
  assert.deepEqual(absent(duel, [rolled(0), timedOut(1)]), ["Bo"]);
  assert.deepEqual(absent(three, [rolled(0), timedOut(1), timedOut(2)]), ["Bo", "Cy"]);
  assert.deepEqual(absent(duel, [rolled(0), rolled(1), timedOut(1)]), []);
  assert.deepEqual(absent(three, [rolled(0), timedOut(2)]), []);
  assert.deepEqual(absent({ ...duel, round: 2 }, [timedOut(1)]), []);
  for (const end of [null, { reason: "rounds_played", winner: 2 }]) {
    assert.deepEqual(absent(table([{}, LEFT, BOT], { result: end }), [rolled(0), timedOut(1)]), []);
  }
});

test("a stranger who times out without a roll never showed up", () => {
  const game = table([{}, LEFT], { result: { reason: "timeout", winner: 0, places: [1, 2] } });
  assert.match(describeEnd(game, 1, [rolled(0)]), /^Bo never showed up, and ran out of time\./);
  assert.match(describeEnd(game, 1, [rolled(1)]), /^Bo ran out of time\./);
});

test("a leaver who was ahead is told why poorer seats rank higher", () => {
  const end = (credits, winner, places) => {
    const seats = credits.map((each, seat) => ({ credits: each, ...(seat === 0 && LEFT) }));
    const game = table(seats, { turn_seconds: null, result: { reason: "quit", winner, places } });
    return `${gameHeadline(game)}. ${describeEnd(game, 0, [])}`;
  };
  const why = "Ann left the game. Leavers rank below all who stay. Of those,";
  assert.equal(
    end([104, 98, 98], null, [3, 1, 1]),
    `A tie for first place. ${why} Bo and Cy have 98 credits each.`,
  );
  assert.equal(
    end([103, 99, 98], 1, [3, 1, 2]),
    `Bo wins the game. ${why} Bo has more credits, 99 to 98.`,
  );
  assert.equal(
    end([90, 106, 104], 1, [3, 1, 2]),
    "Bo wins the game. Ann left the game. Bo has more credits, 106 to 104.",
  );
});

test("being ahead counts bets, and rounds won where the game is for wins", () => {
  const warns = (seats, changes) =>
    describeLeaving({ state: table(seats, changes), seats: [0] }, []).startsWith("You are ahead");
  assert.ok(warns([{ credits: 97, bet: 5 }, { credits: 98 }]));
  assert.ok(!warns([{}, { credits: 95, bet: 5 }]));
  assert.ok(warns([{ credits: 90, rounds_won: 2 }, { rounds_won: 1 }], { wins: 3 }));
});

test("a pool is named by what sets it apart", () => {
  const classic = { id: "classic", name: "Classic" };
  const house = { id: "house-x", name: "House Rules", dice_count: 2, faces: [1, 6], rerolls: 0 };
  const cases = [
    ["classic.s3.r6.w0.c100.a1.l5.t30.b1.h1", classic, "Classic, 3 seats, hidden dice"],
    [
      "classic.s2.r0.w3.c20.a2.l10.t60.b0",
      classic,
      "Classic, 2 seats, first to 3 wins, 20 credits, ante 2, raises up to 10, " +
        "1 minute a move, no bots",
    ],
    [
      "classic.s2.r4.w0.c100.a1.l5.t30.b1.h1.g2",
      classic,
      "Classic, 2 seats, hidden dice, 2 moves may be missed",
    ],
    [
      "house-x.s2.r4.w0.c100.a1.l0.t30.b1",
      house,
      "House Rules (2 dice, 1 to 6, no rerolls), 2 seats",
    ],
  ];
  for (const [name, ruleset, text] of cases) {
    assert.equal(describePool(readPool(name), ruleset), text);
    assert.equal(poolName(readPool(name)), name);
  }
});

test("places and clocks are written out at any size", () => {
  assert.equal([1, 2, 3, 11, 22, 113].map(ordinal).join(" "), "1st 2nd 3rd 11th 22nd 113th");
  assert.deepEqual([5, 3600, 86_399].map(countdown), ["0:05", "60:00", "23 h"]);
});
