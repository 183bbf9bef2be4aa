// Games with `grace_moves`, in which deadlines really pass.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Replay } from "poker-dice";
import { device, proxied, record, seated, unaware, waitFor, WAYS } from "./playing.js";

const GRACE = { turn_seconds: 2, grace_moves: 10 };
const HIDDEN = { ...GRACE, mode: "table", hidden: true };
const isMiss = ({ type }) => type === "missed";

async function untilMissed(t, id, count) {
  const watcher = await device(t).open(id);
  await waitFor(async () => (await watcher.history()).filter(isMiss).length >= count);
}

async function quitAndCheck(game) {
  await game.quit();
  const { verdict, findings } = await game.checkDice();
  assert.equal(verdict, "passed", JSON.stringify(findings));
  return findings.at(-1);
}

describe("with grace", { concurrency: true }, () => {
  for (const [way, options] of Object.entries(WAYS)) {
    test(`only its own seat sees the hidden dice of a missed roll, over ${way}`, async (t) => {
      const table = { ...HIDDEN, players: [{}, { kind: "remote" }] };
      const games = await seated(table, device(t, options), device(t, options));
      const [own, rivals] = await Promise.all(games.map(firstThrow));
      await games[0].quit();

      const { hand } = (await games[0].history()).find(({ type }) => type === "thrown");
      assert.equal(hand.dice.length, 5);
      assert.deepEqual(own, { drawn: hand, hand });
      assert.deepEqual(rivals, { drawn: null, hand: null });
    });
  }

  test("a late move is refused, although the same move is due again", async (t) => {
    const game = await unaware(t).create(GRACE);
    const heard = record(game);
    await untilMissed(t, game.id, 2);
    await assert.rejects(game.roll(), { code: "version_mismatch" });

    assert.equal(game.state.round, 2);
    assert.deepEqual(
      heard.slice(0, 5).map(({ type }) => type),
      ["missed", "rolled", "missed", "rerolled", "round_settled"],
    );
    assert.equal((await quitAndCheck(game)).code, "no_own_throws");
  });

  test("a throw whose response is lost until after later misses keeps its dice", async (t) => {
    const proxy = await proxied(t);
    const dice = unaware(t, { url: proxy.url });
    const game = await dice.create({ ...HIDDEN, players: [{}, { kind: "bot" }] });
    proxy.lose(/roll$/, Infinity);
    const rolling = game.roll();
    await untilMissed(t, game.id, 2);
    proxy.lose(/roll$/, 0);
    await rolling;

    const { code, values } = await quitAndCheck(game);
    assert.deepEqual([code, values.count], ["own_seeds_match", 1]);
  });

  test("a match has a pool of its own", async (t) => {
    const game = await device(t).match({ grace_moves: 2, credits: 76 });
    assert.match(game.state.pool, /\.g2$/);
    await game.quit();
  });
});

/** What a viewer has of seat 0's first throw: in the replay, and as `game.hand`. */
function firstThrow(game) {
  const replay = new Replay(game);
  return new Promise((resolve) => {
    game.subscribe((_, events) => {
      const step = replay.advance(events).find(({ event }) => event.type === "thrown");
      if (step) resolve({ drawn: step.table.players[0].hand, hand: game.hand });
    });
  });
}
