// Today's client beside release 2.0. Each function gives what test_presence_releases.py compares.

import { PokerDice } from "poker-dice";
import { DUEL, playOut, seated, waitFor } from "./playing.js";

/**
 * A WebSocket class that keeps what it sends and receives.
 * @param {{ sent: object[], received: object[] }} messages
 */
function recording({ sent, received }) {
  return class extends WebSocket {
    /** @param {string} url */
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => received.push(JSON.parse(data)));
    }

    /** @param {string} message */
    send(message) {
      sent.push(JSON.parse(message));
      super.send(message);
    }
  };
}

/** @param {string} url Of a 2.0 server. */
export async function playOnReleasedServer(url) {
  const messages = { sent: [], received: [] };
  const connect = () => new PokerDice(url, { WebSocket: recording(messages) });
  const games = await seated(DUEL, connect(), connect());
  games.push(await connect().open(games[0].id));
  const errors = [];
  const refusals = () => messages.received.filter(({ type }) => type === "problem");
  for (const game of games) game.subscribe(Boolean, (error) => errors.push(error.code));
  await waitFor(() => refusals().length >= games.length);
  const reaction = await games[0].react("hello").catch(({ code }) => code);
  await Promise.all(games.map((game) => playOut(game)));
  const seen = {
    hellos: messages.sent.filter(({ action }) => action === "hello").length,
    refusals: refusals().length,
    presence: games.map(({ presence }) => presence),
    reaction,
    errors,
  };
  for (const game of games) game.close();
  return seen;
}

/**
 * @param {string} url Of today's server.
 * @param {string} client The URL of the released client's index.js.
 */
export async function playWithReleasedClient(url, client) {
  const released = await import(client);
  const messages = { sent: [], received: [] };
  const older = new released.PokerDice(url, { WebSocket: recording(messages) });
  const [ann, bo] = await seated(DUEL, new PokerDice(url), older);
  await waitFor(() => messages.received.length);
  let callsWithoutEvents = 0;
  bo.subscribe((_, events) => (callsWithoutEvents += Number(!events.length)));
  const watcher = await new PokerDice(url).open(ann.id);
  const heard = [];
  watcher.onReaction(({ reaction }) => heard.push(reaction));
  await ann.until(() => ann.presence?.watchers);
  await ann.react("good_luck");
  await Promise.all([ann, bo, watcher].map((game) => playOut(game)));
  const types = new Set(messages.received.map(({ type }) => type));
  types.delete("ping");
  const seen = { types: [...types], callsWithoutEvents, heard, presence: ann.presence };
  for (const game of [ann, bo, watcher]) game.close();
  return seen;
}
