import assert from "node:assert/strict";
import { describe, test } from "node:test";
import {
  closing,
  device,
  DUEL,
  newStorage,
  playOut,
  proxied,
  seated,
  TABLE,
  waitFor,
} from "./playing.js";
import { deviceOf, JWT_URL, newUser, SIGN_INS, signed } from "./signing-in.js";

/** @import * as Api from "poker-dice" */

const UNAVAILABLE = { name: "Problem", code: "reactions_unavailable" };

/**
 * @param {Api.LiveGame} game
 * @param {Partial<Api.Presence>} expected
 */
function sees(game, { here = [], away = [], watchers = 0 }) {
  const wanted = JSON.stringify({ here, away, watchers });
  return waitFor(() => JSON.stringify(game.presence) === wanted);
}

/** @param {Api.LiveGame} game */
function reactionsIn(game) {
  /** @type {Api.Reaction[]} */
  const heard = [];
  game.onReaction((reaction) => heard.push(reaction));
  return heard;
}

describe("presence", { concurrency: true }, () => {
  test("has the seats that are here or away, and the watchers", async (t) => {
    const [ann, bo] = await seated(DUEL, device(t), device(t));
    const watcher = await device(t).open(ann.id);
    await sees(ann, { here: [0, 1], watchers: 1 });
    bo.close();
    await sees(watcher, { here: [0], away: [1], watchers: 1 });
    assert.equal(bo.presence, null);
  });

  test("reaches subscribers only once it has been read", async (t) => {
    const [ann] = await seated(DUEL, device(t), device(t));
    const calls = [];
    let latest;
    ann.subscribe((state, events) => calls.push([state, events]));
    ann.onPresence((presence) => (latest = presence));
    await device(t).open(ann.id);
    await waitFor(() => latest?.watchers === 1 && latest.here.length === 2);
    assert.equal(calls.length, 1);

    await device(t).open(ann.id);
    await ann.until(() => ann.presence.watchers === 2);
    assert.deepEqual(calls, [calls[0], calls[0]]);
  });

  test("is dropped with the socket, and comes back with one hello", async (t) => {
    const proxy = await proxied(t);
    const [ann, bo] = await seated(DUEL, device(t, { url: proxy.url }), device(t));
    await sees(ann, { here: [0, 1] });
    const heard = reactionsIn(bo);
    proxy.cut();
    await ann.until(() => ann.presence === null);
    await assert.rejects(ann.react("lost"), UNAVAILABLE);

    await sees(ann, { here: [0, 1] });
    await ann.react("back");
    await Promise.all([playOut(ann), playOut(bo)]);
    assert.deepEqual(heard, [{ seat: 0, reaction: "back" }]);
    assert.deepEqual([proxy.count(/^SOCKET/), proxy.count(/^HELLO/)], [2, 2]);
  });

  test("counts a player's seat when another device takes it, until it is freed", async (t) => {
    const ann = await device(t).create(TABLE);
    const [phone, laptop] = [device(t, { WebSocket: null }), device(t)];
    await laptop.usePlayer(await phone.createPlayer());
    const watching = await laptop.open(ann.id);
    await sees(ann, { here: [0], watchers: 1 });
    await phone.join(ann.id, ann.invite);
    await sees(ann, { here: [0, 1] });
    await watching.react("hello");

    await ann.quit({ seat: 1 });
    await sees(watching, { here: [0], watchers: 1 });
  });

  test("counts a seat in a table's rematch once it is taken", async (t) => {
    const storage = newStorage();
    const games = await seated(TABLE, device(t), device(t, { storage }), device(t));
    await Promise.all(games.map((game) => playOut(game)));
    const next = closing(t, await games[0].rematch());
    const looking = await device(t, { storage }).open(next.id);
    await looking.until(() => looking.presence);
    await device(t, { storage, WebSocket: null }).join(next.id);
    await sees(next, { here: [0, 1] });
  });

  test("is unknown without a socket, and a reaction fails", async (t) => {
    const proxy = await proxied(t);
    const streaming = device(t, { url: proxy.url, WebSocket: null });
    const [ann, bo] = await seated(DUEL, device(t), streaming);
    await sees(ann, { here: [0] });
    await assert.rejects(bo.react("hello"), UNAVAILABLE);
    assert.deepEqual([bo.presence, proxy.count(/react/)], [null, 0]);
  });

  test("is heard while a JWT fails, and the seat counts after its next move", async (t) => {
    const user = newUser("Ann");
    let seconds = 600;
    const proxy = await proxied(t, JWT_URL);
    const game = await device(t, { url: proxy.url, token: () => signed(user, seconds) }).create();
    await sees(game, { here: [0] });
    seconds = -5;
    proxy.cut();
    await sees(game, { away: [0], watchers: 1 });
    await assert.rejects(game.react("hello"), { code: "token_expired" });

    seconds = 600;
    await game.roll();
    await sees(game, { here: [0] });
  });

  for (const name of ["a JWT", "a host's cookie"]) {
    test(`and reactions work with ${name}, in a rematch too`, async (t) => {
      const users = ["Ann", "Bo"].map((user) => deviceOf(t, SIGN_INS[name], newUser(user)));
      const games = await seated(DUEL, ...users);
      await sees(games[0], { here: [0, 1] });
      await Promise.all(games.map((game) => playOut(game)));
      const ann = closing(t, await games[0].rematch());
      const bo = closing(t, await games[1].rematch());
      await Promise.all([ann, bo].map((game) => sees(game, { here: [0, 1] })));
      const heard = reactionsIn(ann);
      await bo.react("good_luck");
      await waitFor(() => heard.length);
      assert.deepEqual(heard, [{ seat: 1, reaction: "good_luck" }]);
    });
  }
});

describe("a reaction", { concurrency: true }, () => {
  test("is heard once by everyone, changes no state, and is limited", async (t) => {
    const [ann, bo] = await seated(DUEL, device(t), device(t));
    const games = [ann, bo, await device(t).open(ann.id)];
    await Promise.all(games.map((game) => sees(game, { here: [0, 1], watchers: 1 })));
    const heard = games.map(reactionsIn);
    const { state } = ann;
    const sent = ["a", "b", "c", "d", "e"].map((reaction) => ({ seat: 1, reaction }));
    for (const { reaction } of sent) await bo.react(reaction);
    await assert.rejects(bo.react("f"), { code: "rate_limited" });
    await assert.rejects(ann.react("Nice roll!"), { code: "invalid_request" });
    await assert.rejects(games[2].react("wow"), { code: "token_required" });

    await waitFor(() => heard.every(({ length }) => length >= sent.length));
    assert.deepEqual(heard, [sent, sent, sent]);
    assert.equal(ann.state, state);
  });

  test("comes from the seat named on a shared screen", async (t) => {
    const game = await device(t).create({ mode: "duel", players: [{}, {}] });
    await sees(game, { here: [0, 1] });
    const heard = reactionsIn(game);
    await game.react("wow", { seat: 1 });
    assert.deepEqual(heard, [{ seat: 1, reaction: "wow" }]);
    game.close();
    await assert.rejects(game.react("wow"), { name: "AbortError" });
  });

  test("whose reply is lost is not sent again", async (t) => {
    const proxy = await proxied(t);
    const game = await device(t, { url: proxy.url }).create();
    await sees(game, { here: [0] });
    proxy.lose(/^MESSAGE/);
    await assert.rejects(game.react("wow"), UNAVAILABLE);
    await sees(game, { here: [0] });
    assert.equal(proxy.count(/^MESSAGE|react/), 1);
  });
});
