// Plays events out one at a time. One answer may hold a bot's whole turn and the round's result.

import { pause } from "../client/connection.js";

// Milliseconds. Even one's own move takes a moment, which swallows the second half of a double tap.
const OWN_MOVE = 550;
const WATCHED_MOVE = 950;
const LONGEST_BACKLOG = 12;

export class Playback {
  /**
   * What the table shows:
   *   game      as the server sent it or, while `playing`, as it stood after `event`
   *   event     the one that has just happened
   *   picked    `{ seat, indices }` of dice that are about to be thrown again
   *   played    every event so far, oldest first
   */
  scene;
  #queue = [];
  #latest;
  #seats;
  #onScene;
  #signal;

  constructor(game, past, seats, onScene, signal) {
    this.scene = { game, playing: false, played: past };
    this.#seats = seats;
    this.#onScene = onScene;
    this.#signal = signal;
  }

  async add(game, events) {
    this.#latest = game;
    this.#queue.push(...events);
    if (this.scene.playing) return;
    while (this.#queue.length && !this.#signal.aborted) await this.#play(this.#queue.shift());
    this.#show({ game: this.#latest, playing: false });
  }

  async #play(event) {
    const { game, played } = this.scene;
    const watched = event.seat !== null && !this.#seats.includes(event.seat);
    if (watched && event.indices?.length) {
      this.#show({ game, playing: true, picked: event });
      await this.#linger(WATCHED_MOVE);
    }
    const after = applyEvent(game, event, roundOnTable(played));
    played.push(event);
    this.#show({ game: after, playing: true, event });
    if (event.seat !== null) await this.#linger(watched ? WATCHED_MOVE : OWN_MOVE);
    else if (this.#queue.length) await this.#linger(WATCHED_MOVE);
  }

  async #linger(milliseconds) {
    if (!document.hidden && this.#queue.length <= LONGEST_BACKLOG) await pause(milliseconds);
  }

  #show(scene) {
    this.scene = { played: this.scene.played, ...scene };
    this.#onScene();
  }
}

/** The round that the dice on the table were thrown in. */
export const roundOnTable = (played) => played.findLast((event) => event.hand)?.round;

/** Only what can be seen of a game. The server's own replaces it when the events run out. */
function applyEvent(before, event, tableRound) {
  const game = structuredClone(before);
  const player = game.players[event.seat];
  Object.assign(game, { round: event.round, turn: event.seat, turn_deadline: null });
  switch (event.type) {
    case "joined":
      Object.assign(player, { name: event.name });
      break;
    case "bet":
      Object.assign(player, { bet: event.amount, credits: player.credits - event.amount });
      break;
    case "rolled":
    case "rerolled":
      if (event.round !== tableRound) game.players.forEach((each) => (each.hand = null));
      player.hand = event.hand;
      break;
    case "round_settled":
      game.last_round = event;
      for (const each of game.players) {
        Object.assign(each, { bet: null, credits: event.credits?.[each.seat] ?? null });
      }
      break;
  }
  return game;
}
