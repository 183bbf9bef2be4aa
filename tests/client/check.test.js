import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import { describe, test } from "node:test";
import { checkDice } from "../../service/poker_dice/web/client/check/dice.js";
import { findFalseResult } from "../../service/poker_dice/web/client/check/results.js";
import { hmac, sha256 } from "../../service/poker_dice/web/client/check/sha256.js";
import { device, DUEL, newStorage, playOut, SERVER } from "./playing.js";

const BOT = { kind: "bot" };
const GAMES = {
  solo: { rounds: 3 },
  credits: { mode: "credits", rounds: 6 },
  duel: { mode: "duel", ruleset: "three-dice", players: [{}, BOT], rounds: 8 },
  table: {
    mode: "table",
    ruleset: "three-dice",
    players: [{}, {}, {}, {}, BOT],
    raise_limit: 3,
    credits: 20,
    rounds: 12,
  },
};
const HIDDEN = {
  mode: "table",
  hidden: true,
  players: [{ credits: 500 }, { ...BOT, credits: 30 }],
  raise_limit: 3,
  rounds: 10,
};

/** Seeded and without client seeds, so that it is the same game each time. */
async function history(t, options) {
  let token;
  const post = async (path, body) => {
    const response = await fetch(`${SERVER}/games${path}`, {
      method: "POST",
      headers: token ? { "Dice-Token": token } : {},
      body: JSON.stringify(body),
    });
    assert.ok(response.ok, await response.clone().text());
    return response.json();
  };
  let game = await post("", { ...options, seed: "check" });
  token = game.token;
  for (let made = 0; !game.result; made++) {
    assert.ok(made < 500, "the game does not end");
    const [action, body] = choose(game, made);
    game = await post(`/${game.id}/${action}`, body);
  }
  const dice = device(t);
  const { events } = await dice.events(game.id, { limit: 1000 });
  return { game, events, ruleset: await dice.ruleset(game.ruleset) };
}

function choose({ phase, round, turn, players, betting }, made) {
  if (phase === "bet") return ["bet", { amount: 1 + (made % 3) }];
  if (phase !== "raise")
    return phase === "roll" ? ["roll", {}] : ["reroll", { indices: [made % 3] }];
  if (round === 6 && turn === 1) return ["quit", { seat: 1 }];
  if (round === 3 && betting.to_call === 0 && betting.max_raise)
    return ["raise", { amount: betting.max_raise }];
  if (round === 3 || made % 7 === 0) return ["fold", {}];
  return made % 4 === 0 && players[turn].actions.includes("raise")
    ? ["raise", { amount: 1 }]
    : ["call", {}];
}

/** Copies of `value`, each with one number one higher, or one null made a number. */
function* alterations(value, keep) {
  if (typeof value === "number" || value === null) yield (value ?? -1) + 1;
  if (typeof value !== "object" || value === null) return;
  for (const [name, inner] of Object.entries(value)) {
    if (keep.includes(name)) continue;
    for (const altered of alterations(inner, keep)) {
      yield Object.assign(structuredClone(value), { [name]: altered });
    }
  }
}

const failures = ({ findings }) => findings.filter(({ passed }) => !passed).map(({ text }) => text);

describe("the dice check", { concurrency: true }, () => {
  for (const [mode, options] of Object.entries(GAMES)) {
    test(`passes an honest ${mode} game, and none with a result altered or left out`, async (t) => {
      const { game, events, ruleset } = await history(t, options);
      assert.deepEqual(failures(checkDice(game, events, ruleset, {})), []);

      const results = events.filter(({ type }) => type === "round_settled");
      const unchecked = [
        "seq",
        "seat",
        "rank",
        "counts",
        "scoring_indices",
        "played_as",
        "decided_by",
      ];
      for (const result of results) {
        const nulls = Object.keys(result).filter(
          (name) => name !== "winner" && result[name] === null,
        );
        for (const altered of alterations(result, [...unchecked, ...nulls])) {
          const fault = findFalseResult(game, events.with(result.seq - 1, altered), ruleset);
          assert.match(fault ?? JSON.stringify(altered), /^The result of round/);
        }
        const blanked = events.with(result.seq - 1, { ...result, type: "unknown" });
        assert.match(failures(checkDice(game, blanked, ruleset, {}))[0], /has no result/);
      }
      if (mode === "solo") return;
      const enriched = events.with(-1, {
        ...events.at(-1),
        credits: events.at(-1).credits.with(0, 999),
      });
      assert.match(findFalseResult(game, enriched, ruleset), /final credits/);
      if (mode !== "table") return;
      const shares = results.map(({ showdown }) => showdown.map(({ won }) => won).filter(Boolean));
      assert.ok(
        shares.some((won) => new Set(won).size > 1),
        "a pot was shared unevenly",
      );
      assert.ok(
        results.some(({ decided_by }) => decided_by === "fold"),
        "a pot went uncontested",
      );
      assert.ok(
        events.some(({ type }) => type === "left"),
        "a seat left",
      );
      assert.ok(
        game.players.some(({ status }) => status === "out"),
        "a seat ran out",
      );
    });
  }

  test("fails altered throws, gaps, and what differs from what was seen in play", async (t) => {
    const storage = newStorage();
    const dice = device(t, { storage });
    const live = await dice.create({ rounds: 1 });
    const game = await playOut(live);
    const [events, ruleset] = [await live.history(), await dice.ruleset(game.ruleset)];
    const seen = JSON.parse(storage.items.get(`poker-dice:game:${game.id}`));
    const found = (events, facts) =>
      failures(checkDice(game, events, ruleset, { ...seen, ...facts })).join();
    const withRoll = (change) => events.with(1, { ...events[1], ...change });
    const otherDice = events[1].hand.dice.map((die) => (die % 10) + 1);

    const { verdict, findings, commitment } = await live.checkDice();
    assert.deepEqual([verdict, commitment], ["passed", game.fairness.commitment]);
    assert.match(findings.at(-1).text, /2 looked for/);
    assert.match(
      found(withRoll({ hand: { ...events[1].hand, dice: otherDice } })),
      /should have been.*was shown/,
    );
    assert.match(found(withRoll({ throw: 1 })), /out of order/);
    assert.match(found(withRoll({ client_seed: "other" })), /the seed that this device sent/);
    assert.match(found(events.slice(0, -1)), /gaps/);
    assert.match(found(events, { commitment: "0".repeat(64) }), /does not match/);
  });

  test("passes an honest hidden game, and none with a throw or a showdown forged", async (t) => {
    const { game, events, ruleset } = await history(t, HIDDEN);
    const found = (event, change) => {
      const forged = events.with(event.seq - 1, { ...event, ...change });
      return failures(checkDice(game, forged, ruleset, {})).join();
    };
    assert.equal(game.fairness.scheme, "hmac-sha256-v2");
    assert.equal(checkDice(game, events, ruleset, {}).verdict, "passed");

    const lone = events.find(({ showdown }) => showdown?.length === 0);
    const contested = events.find(({ showdown }) => showdown?.length === 2);
    const unshown = events.filter(({ type, round }) => type === "thrown" && round === lone.round);
    for (const roll of unshown) {
      const dice = roll.hand.dice.with(4, (roll.hand.dice[4] % 10) + 1);
      assert.match(found(roll, { hand: { ...roll.hand, dice } }), /should have been/);
      assert.match(found(roll, { hand: null }), /is still hidden/);
      assert.match(found(roll, { indices: [0] }), /does not throw all the dice/);
    }
    assert.equal(unshown.length, 2);
    assert.match(found(contested, { showdown: [] }), /does not have the hands that were thrown/);
    assert.match(found(lone, { winner: 1 - lone.winner }), /names the wrong winner/);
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
    const check = checkDice(game, await live.history(), await dice.ruleset(game.ruleset), seen);
    assert.match(failures(check).join(), /the dice that this device was shown/);
  });

  for (const mode of ["duel", "table"]) {
    test(`gives a ${mode} with unequal purses to the greater gain, not total`, async (t) => {
      const players = [{ credits: 500 }, { ...BOT, credits: 30 }];
      const { game, events, ruleset } = await history(t, { mode, players, rounds: 5 });
      const [rich, poor] = game.players;
      assert.deepEqual([game.result.winner, rich.credits > poor.credits], [1, true]);
      assert.equal(checkDice(game, events, ruleset, {}).verdict, "passed");

      const byTotal = { ...game, result: { ...game.result, winner: 0 } };
      const forged = events.with(-1, { ...events.at(-1), winner: 0 });
      assert.deepEqual(failures(checkDice(byTotal, forged, ruleset, {})), [
        "The game's result names the wrong winner.",
      ]);
      const equal = { ...game, players: [rich, { ...poor, starting_credits: 500 }] };
      assert.match(findFalseResult(equal, events, ruleset), /round 1 has credits that do not/);
    });
  }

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
    assert.match(findFalseResult(game, forged, await dice.ruleset(game.ruleset)), /final credits/);
  });

  test("passes a table with an empty seat, a guest who came and went, and own first rolls", async (t) => {
    const host = await device(t).create({
      ...DUEL,
      mode: "table",
      players: [{}, BOT, ...Array(3).fill({ kind: "remote" })],
    });
    await (await device(t).join(host.id, host.invite)).quit();
    const guest = await device(t).join(host.id, host.invite);
    await host.start();
    await Promise.all([playOut(host), playOut(guest)]);
    assert.deepEqual(failures(await host.checkDice()), []);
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
    const { game, events, ruleset } = await history(t, GAMES.solo);
    const { verdict, findings } = checkDice({ ...game, mode: "marathon" }, events, ruleset, {});
    assert.equal(verdict, "unchecked");
    assert.deepEqual(failures({ findings }), [
      "This version cannot check a game of the mode marathon.",
    ]);
  });

  test("has a SHA-256 and an HMAC that agree with OpenSSL's at every length of padding", () => {
    const bytes = Buffer.from(Array.from({ length: 300 }, (_, index) => index * 167));
    for (let length = 0; length <= bytes.length; length++) {
      const [key, message] = [bytes.subarray(7, 39), bytes.subarray(0, length)];
      assert.deepEqual(Buffer.from(sha256(message)), createHash("sha256").update(message).digest());
      assert.deepEqual(
        Buffer.from(hmac(key, message)),
        createHmac("sha256", key).update(message).digest(),
      );
    }
  });
});
