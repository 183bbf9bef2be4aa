// What the page says of a review, for games that would be slow to play in a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { totalByPeriod } from "../../frontend/page/review/findings.js";
import { describeDecision } from "../../frontend/page/words/decisions.js";
import { formatLoss, summariseSeat } from "../../frontend/page/words/review.js";

const NAMES = ["Ann", "Bo", "Cy"];

/** The summary of seat 0. `own` is the seats that the reader played. */
function summary(seats, { own = [0], goal = "win", events = [], ...options } = {}) {
  const places = seats.length > 1 ? seats.map(({ place }) => place) : null;
  const leaders = seats.flatMap(({ place }, seat) => (place === 1 ? [seat] : []));
  const game = {
    ...options,
    players: seats.map(({ status = "playing" }, seat) => ({ seat, status, name: NAMES[seat] })),
    result: { places, winner: leaders.length === 1 ? leaders[0] : null },
  };
  const usual = { decisions: 3, accuracy: 90, luck: 0, loss: 0.1 };
  const totals = seats.map((each, seat) => ({ seat, ...usual, ...each }));
  return summariseSeat(game, { goal, seats: totals }, 0, own, events);
}

test("a summary compares play and luck with the best-placed rival, whoever won", () => {
  const cases = [
    [
      [{ place: 2, accuracy: 70, luck: -0.2 }, { place: 1, luck: -0.6 }],
      "You rerolled less accurately than Bo, had better luck, and lost.",
    ],
    [
      [{ place: 2, accuracy: 100, luck: 0.2 }, { place: 1, luck: 0.6 }],
      "You rerolled more accurately than Bo, had worse luck, and lost.",
    ],
    [
      [{ place: 1, accuracy: 90.5, luck: 0.01 }, { place: 1 }],
      "You rerolled about as accurately as Bo, had about the same luck, and drew.",
    ],
    [
      [{ place: 1, accuracy: 50, luck: -1 }, { place: 2, status: "left" }],
      "You rerolled less accurately than Bo, had worse luck, and won a game that the other player left.",
    ],
    [
      [{ place: 2, accuracy: 99, luck: 1, status: "left" }, { place: 1 }],
      "You rerolled more accurately than Bo, had better luck, and dropped out.",
    ],
    [
      [{ place: 2 }, { place: 2, accuracy: 10 }, { place: 1, accuracy: 100, luck: 1 }],
      "You rerolled less accurately than Cy, had worse luck, and came joint 2nd.",
    ],
    [
      [{ place: 1, luck: 1 }, { place: 2 }, { place: null, status: "empty", accuracy: null }],
      "You rerolled about as accurately as Bo, had better luck, and won.",
    ],
  ];
  for (const [seats, sentence] of cases) assert.equal(summary(seats), sentence);
});

test("a summary claims no more than the figures show", () => {
  const hopeless = [{ place: 2, accuracy: 0, loss: 0.0001 }, { place: 1, accuracy: 100, loss: 0 }];
  assert.match(summary(hopeless), /about as accurately as Bo/);

  const lucky = [{ place: 1, luck: 3 }, { place: 2 }];
  const withoutLuck = "You rerolled about as accurately as Bo, and won.";
  assert.equal(summary(lucky, { events: [{ type: "folded", seat: 1 }] }), withoutLuck);

  const leftAhead = [{ place: 1, status: "left" }, { place: 2 }];
  assert.match(summary(leftAhead, { mode: "duel" }), /, and won\.$/);
  assert.match(summary([...leftAhead].reverse(), { mode: "duel" }), /, and lost\.$/);
  const leftBehind = [{ place: 2, status: "left" }, { place: 1 }];
  assert.match(summary(leftBehind, { mode: "duel" }), /, and lost\.$/);
  assert.match(summary(leftBehind, { mode: "duel", rounds: 3 }), /, and dropped out\.$/);
});

test("only the one seat that the reader played is called you", () => {
  const seats = [{ place: 1, luck: 1 }, { place: 2, accuracy: 100 }];
  const naming = (rival) => `Ann rerolled less accurately than ${rival}, had better luck, and won.`;
  assert.equal(summary(seats, { own: [] }), naming("Bo"));
  assert.equal(summary(seats, { own: [0, 1] }), naming("Bo"));
  assert.equal(summary(seats, { own: [1] }), naming("you"));
});

test("with nobody to compare with, a summary gives the seat's own figures", () => {
  const folder = { place: 2, decisions: 0, accuracy: null };
  const cases = [
    [[{ luck: -0.305 }], "gave away 10 points in rerolls, and lost 30.5 points to bad luck"],
    [[{ loss: 0, luck: 0.01 }], "rerolled perfectly, and had about average luck"],
    [[{ loss: 0.0001 }], "rerolled almost perfectly, and had about average luck"],
    [[{ accuracy: null }], "had no reroll where the choice mattered, and had about average luck"],
    [[{ place: 1, loss: 0 }, folder], "rerolled perfectly, and had about average luck"],
    [[folder, { place: 1 }], "had no turn to review, and lost"],
  ];
  for (const [seats, words] of cases) assert.equal(summary(seats), `You ${words}.`);
  assert.equal(
    summary([{ loss: 1, luck: 2.345678 }], { goal: "payout" }),
    "You gave away 1 credit in rerolls, and gained 2.35 credits by good luck.",
  );
});

test("a tiny loss is not shown as none, and a tie for best is the player's own choice", () => {
  const rules = { faces: ["1", "2", "3"] };
  const decision = { dice: [1, 2, 3], indices: [0], best_indices: [1, 2], best_value: 0.5 };
  assert.equal(
    describeDecision({ ...decision, value: 0.4999, grade: "good" }, "win", rules),
    "Keeping only the 1 wins 50% of the time, which is only just better.",
  );
  assert.equal(
    describeDecision({ ...decision, value: 0.5, grade: "best" }, "win", rules),
    "Keeping 2, 3 wins 50% of the time, and nothing does better.",
  );
  assert.deepEqual([formatLoss(0.0001, "win"), formatLoss(0, "win")], ["<0.1", "0"]);
});

test("the chart of a long game adds up runs of rounds, and leaves none out", () => {
  const turns = Array.from({ length: 103 }, (_, n) => ({ round: n + 1, luck: -1, loss: 2 }));
  const review = { turns: [0, 1].flatMap((seat) => turns.map((turn) => ({ ...turn, seat }))) };
  const periods = totalByPeriod(review, 1, 103);
  assert.equal(periods.length, 21);
  assert.deepEqual(periods[0], { first: 1, last: 5, turns: 5, luck: -5, loss: 10 });
  assert.deepEqual(periods[20], { first: 101, last: 103, turns: 3, luck: -3, loss: 6 });
  assert.equal(totalByPeriod({ turns: [] }, 0, 10_000).length, 20);
});
