// A back end that has the owner's key.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { describe, test } from "node:test";
import { Replay } from "poker-dice";
import { device, playOut, proxied, TABLE } from "./playing.js";
import { deviceOf, JWT_URL, newUser, OWNER_KEY, SIGN_INS } from "./signing-in.js";

const ownerAt = (t, url = JWT_URL) => device(t, { url, token: () => OWNER_KEY });
const users = (t, ...names) => names.map((name) => deviceOf(t, SIGN_INS["a JWT"], newUser(name)));

function pairing(devices, pool) {
  const players = devices.map(({ user }) => ({ user_id: user }));
  return { mode: "table", rounds: 1, pool, players };
}

describe("the owner", { concurrency: true }, () => {
  test("rates users in a named pool, and finds their players", async (t) => {
    const [owner, pool, pair] = [ownerAt(t), randomUUID(), users(t, "Ann", "Bo")];
    assert.equal(await owner.playerOfUser(pair[0].user), null);
    const { id, state } = await owner.create({ ...pairing(pair, pool), grace_moves: 2 });
    assert.deepEqual([state.pool, state.grace_moves, state.rated], [pool, 2, true]);
    await Promise.all(pair.map(async (each) => playOut(await each.open(id))));

    const player = await owner.playerOfUser(pair[0].user);
    assert.deepEqual([player.user_id, player.ratings[0].pool], [pair[0].user, pool]);
    assert.equal((await owner.player(player.id)).user_id, pair[0].user);
    assert.equal((await pair[1].player(player.id)).user_id, null);
    assert.equal((await owner.leaderboard({ pool })).players.length, 2);
    assert.equal((await pair[0].leaderboard({ pool })).you.id, player.id);
  });

  test("lists games by page and by filter", async (t) => {
    const [owner, pool, pair] = [ownerAt(t), randomUUID(), users(t, "Ann", "Bo")];
    const older = await owner.create(pairing(pair, pool));
    await owner.cancelGame(older.id);
    const newer = await owner.create(pairing(pair, pool));
    const ids = async (query) => (await owner.allGames(query)).games.map(({ id }) => id);

    const first = await owner.allGames({ pool, limit: 1 });
    const rest = await ids({ pool, cursor: first.next_cursor });
    assert.deepEqual([first.games[0].id, ...rest].sort(), [newer.id, older.id].sort());
    assert.deepEqual(first.games[0].user_ids, [pair[0].user, pair[1].user]);
    assert.deepEqual(await ids({ pool, status: "open" }), [newer.id]);
    assert.deepEqual(await ids({ id_prefix: older.id.slice(0, 12) }), [older.id]);
  });

  test("cancels a game once, although the response is lost", async (t) => {
    const game = await device(t, { url: JWT_URL }).create({ mode: "table", players: [{}, {}] });
    await game.roll();
    const proxy = await proxied(t, JWT_URL);
    const owner = ownerAt(t, proxy.url);
    proxy.lose(/cancel$/);
    const { result, events, players } = await owner.cancelGame(game.id);

    assert.equal(proxy.count(/cancel$/), 2);
    assert.deepEqual(result, { reason: "cancelled", winner: null, places: null });
    assert.deepEqual([events[0].by_owner, players[0].credits], [true, 100]);
    await assert.rejects(owner.cancelGame(game.id), { code: "game_finished" });
    await game.until((state) => state.result);
    assert.equal((await game.checkDice()).verdict, "passed");
  });

  test("cancels a table that is waiting", async (t) => {
    const host = await device(t, { url: JWT_URL }).create(TABLE);
    const replay = new Replay(host);
    const steps = [];
    host.subscribe((_, events) => steps.push(...replay.advance(events)));
    await ownerAt(t).cancelGame(host.id);
    await host.until(({ result }) => result);
    assert.deepEqual(
      steps.map(({ table }) => table.result.reason),
      ["cancelled"],
    );
    assert.equal(host.invite, null);
  });

  test("may send its key as a header, and nobody else gets in", async (t) => {
    const headers = { Authorization: `Bearer ${OWNER_KEY}` };
    assert.equal(await device(t, { url: JWT_URL, headers }).playerOfUser("a b&c=d"), null);
    for (const other of [device(t, { url: JWT_URL }), ...users(t, "Ann")]) {
      const { id } = await other.create();
      await assert.rejects(other.allGames(), { code: "owner_only" });
      await assert.rejects(other.playerOfUser("ann"), { code: "owner_only" });
      await assert.rejects(other.cancelGame(id), { code: "owner_only" });
    }
  });
});
