// What only this device knows. tests/fairness/ has the forged games that any check must fail.

import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { describe, test } from "node:test";
import { checkDice } from "../../frontend/client/check/dice.js";
import { findFalseResult } from "../../frontend/client/check/results.js";
import { hmacWith, sha256 } from "../../frontend/client/check/sha256.js";
import { device, newStorage, playOut } from "./playing.js";

const BOT = { kind: "bot" };
const HIDDEN = {
  mode: "table",
  hidden: true,
  players: [{ credits: 500 }, { ...BOT, credits: 30 }],
  raise_limit: 3,
  rounds: 10,
};

const failures = ({ findings }) => findings.filter(({ passed }) => !passed).map(({ text }) => text);

describe("the dice check", { concurrency: true }, () => {
  test("fails altered throws, gaps, and what differs from what was seen in play", async (t) => {
    const storage = newStorage();
    const dice = device(t, { storage });
    const live = await dice.create({ rounds: 1 });
    const game = await playOut(live);
    const [events, ruleset] = [await live.history(), await dice.ruleset(game.ruleset)];
    const seen = JSON.parse(storage.items.get(`poker-dice:game:${game.id}`));
    const found = async (events, facts) =>
      failures(await checkDice(game, events, ruleset, { ...seen, ...facts })).join();
    const withRoll = (change) => events.with(1, { ...events[1], ...change });
    const otherDice = events[1].hand.dice.map((die) => (die % 10) + 1);

    const { verdict, findings, commitment } = await live.checkDice();
    assert.deepEqual([verdict, commitment], ["passed", game.fairness.commitment]);
    assert.match(findings.at(-1).text, /2 looked for/);
    assert.match(
      await found(withRoll({ hand: { ...events[1].hand, dice: otherDice } })),
      /should have been.*was shown/,
    );
    assert.match(await found(withRoll({ throw: 1 })), /out of order/);
    assert.match(await found(withRoll({ client_seed: "other" })), /the seed that this device sent/);
    assert.match(await found(events.slice(0, -1)), /gaps/);
    assert.match(await found(events, { commitment: "0".repeat(64) }), /does not match/);
  });

  test("lets other tasks run during a long game's check, and still reaches its end", async (t) => {
    const dice = device(t);
    const players = [{}, ...Array(5).fill({ ...BOT, level: "easy" })];
    const live = await dice.create({ mode: "table", players, rounds: 45, credits: 1000 });
    const game = await playOut(live);
    const events = await live.history({ limit: Infinity });
    const ruleset = await dice.ruleset(game.ruleset);
    let hasRun = false;
    setTimeout(() => (hasRun = true));
    assert.equal((await checkDice(game, events, ruleset, {})).verdict, "passed");
    assert.ok(hasRun);

    events.findLast(({ type }) => type === "rerolled").throw = 2;
    assert.match(failures(await checkDice(game, events, ruleset, {})).join(), /45 is out of order/);
  });

  test("tells namesakes apart when it names a thrower", async (t) => {
    const dice = device(t);
    const players = [{ name: "Ann" }, { name: "Ann" }];
    const live = await dice.create({ mode: "table", players, rounds: 1 });
    const game = await playOut(live);
    const forged = (await live.history()).map((event) =>
      event.type === "rolled" && event.seat === 1 ? { ...event, throw: 1 } : event,
    );
    const { findings } = await checkDice(game, forged, await dice.ruleset(game.ruleset), {});
    const { text, values } = findings.find(({ passed }) => !passed);
    assert.equal(text, "Throw 2 of Ann #2 in round 1 is out of order.");
    assert.equal(values.name, "Ann #2");
  });

  test("fails a hidden throw that is not the one which its seat was shown", async (t) => {
    const storage = newStorage();
    const dice = device(t, { storage });
    const live = await dice.create({ ...HIDDEN, rounds: 1, raise_limit: 0 });
    await live.roll();
    const shown = live.hand.dice;
    const game = await playOut(live);
    assert.equal((await live.checkDice()).verdict, "passed");

    const seen = JSON.parse(storage.items.get(`poker-dice:game:${game.id}`));
    const [roll] = Object.values(seen.throws);
    assert.deepEqual(roll.dice, shown);
    roll.dice[0] = (roll.dice[0] % 10) + 1;
    const [events, ruleset] = [await live.history(), await dice.ruleset(game.ruleset)];
    const check = await checkDice(game, events, ruleset, seen);
    assert.match(failures(check).join(), /the dice that this device was shown/);
  });

  test("follows the pot when the last human leaves bots in the middle of a round", async (t) => {
    const dice = device(t);
    const live = await dice.create({ ...HIDDEN, players: [{}, BOT, BOT], raise_limit: 0 });
    await live.roll();
    const game = await live.quit();
    assert.deepEqual(
      game.players.map(({ credits }) => credits),
      [99, 101, 100],
    );
    assert.equal((await live.checkDice()).verdict, "passed");
    const events = await live.history();
    const forged = events.with(-1, { ...events.at(-1), credits: [99, 100, 101] });
    const { code } = findFalseResult(game, forged, await dice.ruleset(game.ruleset));
    assert.equal(code, "wrong_final_credits");
  });

  test("has no verdict on a game that is unfinished or scripted", async (t) => {
    const unfinished = await device(t).create();
    const scripted = await device(t).create({ rounds: 1, script: [[1, 1, 1, 1, 1]] });
    await playOut(scripted);
    for (const [game, reason] of [
      [unfinished, /once the game is finished/],
      [scripted, /scripted/],
    ]) {
      const { verdict, findings } = await game.checkDice();
      assert.equal(verdict, "unchecked");
      assert.match(findings[0].text, reason);
    }
  });

  test("has no verdict on a game of a mode that it does not know", async (t) => {
    const game = await (await device(t).create()).quit();
    const { verdict, findings } = await checkDice({ ...game, mode: "marathon" }, [], null, {});
    assert.equal(verdict, "unchecked");
    assert.deepEqual(findings, [
      {
        passed: false,
        code: "unknown_mode",
        values: { mode: "marathon" },
        text: "This version cannot check a game of the mode marathon.",
      },
    ]);
  });

  test("has a SHA-256 and an HMAC that agree with OpenSSL's at every length of padding", () => {
    const bytes = Buffer.from(Array.from({ length: 300 }, (_, index) => index * 167));
    for (let length = 0; length <= bytes.length; length++) {
      const [key, message] = [bytes.subarray(7, 39), bytes.subarray(0, length)];
      assert.deepEqual(Buffer.from(sha256(message)), createHash("sha256").update(message).digest());
      assert.deepEqual(
        Buffer.from(hmacWith(key)(message)),
        createHmac("sha256", key).update(message).digest(),
      );
    }
  });
});
