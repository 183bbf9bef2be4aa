// A game's server-sent events, kept open through any failure.

import { streamPath } from "./api.js";
import { backOff, connection } from "./connection.js";
import { learnServerTime } from "./server-time.js";

// The server pings after 15 idle seconds, so a longer silence is a connection that died unnoticed.
const LONGEST_SILENCE = 25_000;

export class GameStream {
  #id;
  #listener;
  #source;
  #timer;
  #failures = 0;

  /** `listener` has `version()`, `onMessage(game, events)` and `onRefused()`. */
  constructor(id, listener) {
    this.#id = id;
    this.#listener = listener;
  }

  open() {
    this.#source?.close();
    const source = new EventSource(streamPath(this.#id, this.#listener.version()));
    this.#source = source;
    this.#after(LONGEST_SILENCE, () => this.#reopenLater());

    source.onmessage = ({ data }) => {
      this.#heard();
      const { game, events } = JSON.parse(data);
      this.#listener.onMessage(game, events);
    };
    source.addEventListener("ping", ({ data }) => {
      this.#heard();
      learnServerTime(JSON.parse(data).time);
    });
    // EventSource gives up for good on any status but 200, and does not say which it got.
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      this.#reopenLater();
      if (refused) this.#listener.onRefused();
    };
  }

  close() {
    this.#source?.close();
    clearTimeout(this.#timer);
    connection.mended(this);
  }

  #heard() {
    this.#failures = 0;
    connection.mended(this);
    this.#after(LONGEST_SILENCE, () => this.#reopenLater());
  }

  #reopenLater() {
    this.#source.close();
    connection.lost(this);
    this.#after(backOff(this.#failures++), () => this.open());
  }

  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
