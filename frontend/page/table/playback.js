// Animates events one at a time, since one response may hold five bots' turns and the result.

import { Replay } from "../../client/index.js";
import { asOpenThrow } from "./hidden-dice.js";

// Milliseconds. The player's own move pauses too, which absorbs the second tap of a double tap.
const OWN_MOVE = 550;
const WATCHED_MOVE = 950;
const RESULT = 2500;
// At a hidden table the hands are new too, and not only the result.
const SHOWDOWN = 4000;
// Playback speeds up to end within this time, and within a small share of the turn's time limit.
const LONGEST_WATCH = 8000;
const SHARE_OF_CLOCK = 0.15;
const LONGEST_BACKLOG = 60;

export class Playback {
  /**
   * What the table shows:
   *   game      as the server sent it or, while `playing`, as it stood after `event`
   *   event     the one that has just happened
   *   picked    `{ seat, indices }` of dice that are about to be thrown again
   *   played    the events so far, oldest first
   */
  scene;
  #queue = [];
  #pace = 1;
  #replay;
  #live;
  #onScene;
  #signal;

  constructor(live, past, onScene, signal) {
    this.#replay = new Replay(live);
    const played = past.map((event) => asOpenThrow(event));
    this.scene = { game: this.#replay.table, playing: false, played };
    this.#live = live;
    this.#onScene = onScene;
    this.#signal = signal;
  }

  async add(game, events) {
    for (const { event, table } of this.#replay.advance(events)) {
      this.#queue.push({ event: asOpenThrow(event, table), table });
    }
    const allowed = Math.min(
      LONGEST_WATCH,
      (game.turn_seconds ?? Infinity) * 1000 * SHARE_OF_CLOCK,
    );
    const picks = this.#queue.filter(({ event }) => event.indices?.length).length;
    this.#pace = Math.min(1, allowed / ((this.#queue.length + picks) * WATCHED_MOVE));
    if (this.scene.playing) return;
    while (this.#queue.length && !this.#signal.aborted) {
      const excess = this.#queue.length - (document.hidden ? 0 : LONGEST_BACKLOG);
      if (excess > 0) this.#skip(excess);
      else await this.#play(this.#queue.shift());
    }
    this.#show({ game: this.#replay.table, playing: false });
  }

  /** Nobody would see these events, so they are not drawn. */
  #skip(count) {
    const skipped = this.#queue.splice(0, count);
    for (const { event } of skipped) this.scene.played.push(event);
    this.scene = { ...this.scene, game: skipped.at(-1).table };
  }

  async #play({ event, table }) {
    const { game, played } = this.scene;
    const watched = event.seat !== null && !this.#live.seats.includes(event.seat);
    if (watched && event.indices?.length) {
      this.#show({ game, playing: true, picked: event });
      await this.#pause(WATCHED_MOVE * this.#pace);
    }
    played.push(event);
    // The game's result waits for the last scene.
    const after = event.type === "finished" ? game : table;
    this.#show({ game: { ...after, turn: event.seat }, playing: true, event });
    if (event.seat !== null) await this.#pause(watched ? WATCHED_MOVE * this.#pace : OWN_MOVE);
    else if (event.type === "round_settled") await this.#holdResult(event);
  }

  // Pause longer before a new round, which clears the hands, than before the game's end.
  async #holdResult({ showdown }) {
    const next = this.#queue[0]?.event;
    const { hidden, turn } = this.#live.state;
    if (next?.type === "finished") return this.#pause(WATCHED_MOVE);
    const turnedOver = hidden && showdown.length > 0;
    // A rival who leads the next round may roll at any moment.
    const mayBeCleared = turnedOver && !this.#live.seats.includes(turn);
    if (!next && !mayBeCleared) return;
    await this.#pause((turnedOver ? SHOWDOWN : RESULT) * Math.max(0.6, this.#pace));
  }

  async #pause(milliseconds) {
    if (document.hidden) return;
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
  }

  #show(scene) {
    this.scene = { played: this.scene.played, ...scene };
    this.#onScene();
  }
}
