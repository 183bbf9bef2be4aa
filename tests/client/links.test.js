import assert from "node:assert/strict";
import { test } from "node:test";
import { readLink } from "poker-dice";
import { device, DUEL } from "./playing.js";

test("a link keeps a hash route, replaces an earlier game, and is read back", async (t) => {
  const game = await device(t).create(DUEL);
  const { id, invite } = game;
  for (const [page, start] of [
    ["/", "/#"],
    ["/?a=b#game=1&invite=2", "/?a=b#"],
    ["/#/table", "/#/table?"],
    ["/#!/table?", "/#!/table?"],
    ["/#/table?game=1&minigame=a%20b&invite=2", "/#/table?minigame=a%20b&"],
    ["/?colour=%23fff", "/?colour=%23fff#"],
    ["/?a=b%23game=1&invite=2", "/?a=b#"],
  ]) {
    const link = game.link(`https://my.app${page}`);
    assert.equal(link, `https://my.app${start}game=${id}&invite=${invite}`);
    const escaped = link.replace(/#.*/, (fragment) => fragment.replaceAll("&", "&amp;"));
    for (const sent of [link, link.replace("#", "%23"), escaped, escaped.replace("#", "%23")]) {
      assert.deepEqual(readLink(sent), { id, invite });
      assert.equal(game.link(sent), link);
    }
  }
});

test("only a fragment names a game", () => {
  for (const url of [
    "https://my.app/?game=1&invite=2",
    "https://my.app/?colour=%23fff&game=1",
    "https://my.app/#/table?minigame=1",
    "https://my.app/?a=b%23game=1#leaderboard",
    "https://my.app/sign-in?next=%2F%23game%3D1",
  ]) {
    assert.deepEqual(readLink(url), { id: null, invite: null }, url);
  }
});
