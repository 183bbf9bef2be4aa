// The page's sentences about timeouts, no-shows and rematches, for games that are hard to arrange.

import assert from "node:assert/strict";
import { test } from "node:test";
import { describeEnd, gameHeadline } from "../../frontend/page/words/ending.js";
import { describeAwaited, describeListedEnd } from "../../frontend/page/words/game-news.js";
import { describeNoShows } from "../../frontend/page/words/match.js";
import { describeExit } from "../../frontend/page/words/play.js";
import { isUnacceptedRematch } from "../../frontend/page/words/rematch.js";
import { summariseSeat } from "../../frontend/page/words/review.js";

const POOL = "five-dice.s2.r4.w0.c100.a1.l0.t30.b1";
const LEFT = { status: "left" };
const BOT = { kind: "bot" };
const left = (seat, reason) => ({ type: "left", seat, reason });
const ended = (reason, places) => ({ result: { reason, places, winner: places.indexOf(1) } });

function table(seats, changes) {
  const usual = { kind: "remote", status: "playing", credits: 100, starting_credits: 100 };
  const names = ["Ann", "Bo", "Cy"];
  const players = seats.map((each, seat) => ({ seat, name: names[seat], ...usual, ...each }));
  return { mode: "table", pool: POOL, rated: false, round: 1, result: null, players, ...changes };
}

test("a match has no winner only if none of its people played", () => {
  const headline = (seats, places, changes) =>
    gameHeadline(table(seats, { ...ended("timeout", places), ...changes }));
  assert.equal(headline([{}, LEFT], [1, 2]), "No contest");
  assert.equal(headline([LEFT, LEFT, BOT], [2, 3, 1]), "No contest");
  assert.equal(headline([{ ...LEFT, hand: {} }, LEFT, BOT], [2, 3, 1]), "Cy wins the game");
  assert.equal(headline([LEFT, BOT], [2, 1]), "Bo wins the game");
  assert.equal(headline([{}, LEFT], [1, 2], { rated: true }), "Ann wins the game");
  assert.equal(headline([{}, LEFT], [1, 2], { pool: "friday" }), "Ann wins the game");
});

test("a list names whoever went last, and says why one's own place is low", () => {
  const game = table([LEFT, LEFT, {}], { rated: true, ...ended("timeout", [3, 2, 1]) });
  const finished = { ratings: [null, { before: 1000, after: 935 }, null] };
  assert.equal(
    describeListedEnd(game, [0], finished),
    "Bo ran out of time. You came 3rd, as you were out before the end. " +
      "Not rated for you: you were out before the first roll.",
  );
});

test("a game that goes on without the player is no longer said to have begun", () => {
  const game = table([LEFT, {}, { status: "empty" }], { phase: "roll" });
  const stages = [0, 1, 2].map((seat) => describeAwaited(game, [seat])?.stage);
  assert.deepEqual(stages, ["over", "begun", undefined]);
});

test("a leaver's place is explained whenever a seat above it was not ahead", () => {
  const explain = (seats, places) =>
    describeEnd(table(seats, { rated: true, ...ended("rounds_played", places) }), null, []);
  const [first, second, third] = [106, 99, 95].map((credits) => ({ credits }));
  assert.match(explain([first, { ...second, ...LEFT }, third], [1, 3, 2]), /all who stay\. Ann/);
  assert.match(
    explain([first, { ...second, ...LEFT }, { ...third, ...LEFT }], [1, 3, 2]),
    /last one in the game\. Leavers rank below all who stay longer\.$/,
  );
  assert.doesNotMatch(explain([first, second, { ...third, ...LEFT }], [1, 2, 3]), /Leavers/);
});

test("a timeout is never called leaving", () => {
  const game = table([{}, LEFT, LEFT], { rated: true, ...ended("timeout", [1, 3, 2]) });
  const events = [left(1, "quit"), left(2, "timeout")];
  const noShows = describeNoShows(game, 0, game.players.slice(1), events);
  assert.match(noShows, /^Cy never showed up\. Bo left before the first roll\./);

  const review = { seats: game.players.map(({ seat }) => ({ seat, decisions: 0 })) };
  const summary = (seat) => summariseSeat(game, review, seat, [], events);
  assert.match(summary(0), /won when the others left or ran out of time\.$/);
  assert.match(summary(1), /dropped out, so came 3rd\.$/);
  assert.match(summary(2), /ran out of time, so came 2nd\.$/);

  const later = [...events, { type: "folded", seat: 0 }, left(0, "timeout")];
  const exits = [0, 1, 2].map((seat) => describeExit(seat, later));
  assert.deepEqual(exits, ["folded", "left", "timed out"]);
});

test("a removal is never called dropping out", () => {
  const game = table([{}, LEFT], { pool: null, ...ended("quit", [1, 2]) });
  const finished = { type: "finished", seat: 1, reason: "quit", by_owner: true };
  assert.equal(describeListedEnd(game, [0], finished), "The server's owner removed Bo.");
  assert.equal(describeListedEnd(game, [1], finished), "The server's owner removed you.");
  assert.equal(describeListedEnd(game, [0], { ...finished, by_owner: false }), "Bo dropped out.");

  const review = { seats: game.players.map(({ seat }) => ({ seat, decisions: 0 })) };
  const summary = (seat) => summariseSeat(game, review, seat, [], [finished]);
  assert.match(summary(0), /won when the server's owner removed the other player\.$/);
  assert.match(summary(1), /got removed by the server's owner\.$/);
});

test("a rematch that nobody else sits down at is given up on after ten minutes", () => {
  const rematch = { pool: null, previous_game_id: "earlier", created_at: "1970-01-01T00:00:00Z" };
  const isDropped = (seats, minutes) =>
    isUnacceptedRematch(
      { game: table(seats, { ...rematch, phase: "waiting" }), seats: [0] },
      minutes * 60_000,
    );
  const awaited = { status: "waiting" };
  assert.equal(isDropped([{}, awaited], 9), false);
  assert.equal(isDropped([{}, awaited], 11), true);
  assert.equal(isDropped([{}, {}, awaited], 11), false);
  assert.equal(isDropped([awaited, {}], 0), true);
  assert.equal(isDropped([awaited, { kind: "local" }], 11), false);
});
