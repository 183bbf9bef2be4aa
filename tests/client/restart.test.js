import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { device, DUEL, playOut, record, seated, waitFor } from "./playing.js";

async function serve(t, port) {
  const env = { ...process.env, POKER_DICE_STORE: process.env.SQLITE_URL, POKER_DICE_PORT: port };
  const server = spawn(process.env.PYTHON, ["-m", "poker_dice", "serve"], { env });
  t.after(() => server.kill("SIGKILL"));
  let log = "";
  for (const output of [server.stdout, server.stderr]) output.on("data", (text) => (log += text));
  const announced = () => log.match(/is at (http:\S+)/)?.[1];
  await waitFor(announced);
  return { server, url: announced() };
}

test("a game goes on after the server is killed, over the socket and the stream", async (t) => {
  const { server, url } = await serve(t, 0);
  const devices = [device(t, { url }), device(t, { url, WebSocket: null })];
  const games = await seated({ ...DUEL, rounds: 2 }, ...devices);
  const heard = games.map(record);
  await games[0].bet(2);

  server.kill("SIGKILL");
  await once(server, "exit");
  await waitFor(() => devices.every((dice) => !dice.connected));
  const finished = Promise.all(games.map((game) => playOut(game)));
  await serve(t, new URL(url).port);
  await finished;

  const { events } = await devices[0].events(games[0].id, { after: 2 });
  assert.deepEqual(heard, [events, events]);
  assert.equal(events.filter(({ type }) => type === "bet").length, 4);
  for (const game of games) assert.equal((await game.checkDice()).verdict, "passed");
  assert.ok(devices.every((dice) => dice.connected));
});
