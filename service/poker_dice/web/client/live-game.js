// One game, kept up to date from the answers to moves and from the stream.

import * as api from "./api.js";
import { pause } from "./connection.js";
import { Problem } from "./http.js";
import { randomHex } from "./random.js";
import { noteGame, recall, remember } from "./saved.js";
import { GameStream } from "./stream.js";

const POLL_SOONEST = 1500;
const POLL_LATEST = 20_000;

export const isOnline = (game) => game.players.some((player) => player.kind === "remote");

export class LiveGame {
  game;
  #signal;
  #listener;
  #stream;
  #catchingUp;

  /** `listener` has `onUpdate(game, events)`, which gets each event once, and `onError(error)`. */
  constructor(game, listener, signal) {
    this.game = game;
    this.#listener = listener;
    this.#signal = signal;
    this.#stream = new GameStream(game.id, {
      version: () => this.game.version,
      onMessage: (next, events) => this.#accept(next, events),
      onRefused: () => this.#catchUp().catch(listener.onError),
    });
    noteGame(game);
  }

  /** The seats that this browser plays: none for someone who only watches. */
  get seats() {
    const { id, players } = this.game;
    if (!isOnline(this.game)) return players.filter((p) => p.kind === "local").map((p) => p.seat);
    const { seat, token } = recall(id);
    return token ? [seat] : [];
  }

  follow() {
    if (this.game.result) return this.#awaitRematch();
    const signal = this.#signal;
    signal.addEventListener("abort", () => this.#stream.close());
    addEventListener("offline", () => this.#reconnect(), { signal });
    addEventListener("online", () => this.#reconnect(), { signal });
    document.addEventListener("visibilitychange", () => this.#reconnect(), { signal });
    this.#reconnect();
  }

  /** The move is saved before it is sent, so that a reload can send the very same again. */
  async move(action, body) {
    const pending = { action, body, key: randomHex(), version: this.game.version };
    remember(this.game.id, { pending });
    await this.#send(pending);
  }

  async resumeMove() {
    const { pending } = recall(this.game.id);
    if (pending) await this.#send(pending);
  }

  /** The next game's id. Seats and tokens carry over to it. */
  async rematch() {
    const { id, next_game_id: known } = this.game;
    const { seat, token } = recall(id);
    const nextId = known ?? (await api.rematch(id, token, this.#signal)).id;
    if (token) remember(nextId, { seat, token });
    return nextId;
  }

  async #send(pending) {
    const { id } = this.game;
    try {
      const { events, ...game } = await api.move(id, pending, recall(id).token, this.#signal);
      this.#settle(pending);
      this.#noteThrow(pending.body.client_seed, events[0]);
      this.#accept(game, events);
    } catch (error) {
      if (error instanceof Problem) {
        this.#settle(pending);
        this.#reconnect();
      }
      throw error;
    }
  }

  #settle({ key }) {
    if (recall(this.game.id).pending?.key === key) remember(this.game.id, { pending: null });
  }

  #noteThrow(seed, { seq, hand }) {
    if (!seed) return;
    const { id } = this.game;
    remember(id, { throws: { ...recall(id).throws, [seq]: { seed, dice: hand.dice } } });
  }

  #accept(game, events) {
    const { version, result } = this.game;
    if (game.version <= version) return;
    this.game = game;
    const fresh = events.filter(({ seq }) => seq > version && seq <= game.version);
    this.#listener.onUpdate(game, fresh);
    if (game.result && !result) {
      this.#stream.close();
      this.#awaitRematch();
    }
  }

  // One at a time: each insists until it is answered, so they would pile up during an outage.
  #catchUp() {
    this.#catchingUp ??= this.#fetchNews().finally(() => (this.#catchingUp = null));
    return this.#catchingUp;
  }

  async #fetchNews() {
    const { id, version } = this.game;
    const game = await api.getGame(id, this.#signal);
    if (game.version > version) this.#accept(game, await api.listEvents(id, version, this.#signal));
  }

  // Browsers allow a server six connections, so a hidden tab keeps one only to hear from a friend.
  #reconnect() {
    const unwatched = document.hidden && !isOnline(this.game);
    if (unwatched || this.game.result || this.#signal.aborted) this.#stream.close();
    else this.#stream.open();
  }

  // The stream ends with the game, so a friend's rematch has to be asked after.
  async #awaitRematch() {
    const possible = this.game.players.some((player) => player.actions.includes("rematch"));
    if (!possible || !isOnline(this.game)) return;
    try {
      for (let wait = POLL_SOONEST; !this.game.next_game_id; wait *= 1.03) {
        await pause(Math.min(wait, POLL_LATEST));
        await this.#catchUp();
      }
    } catch (error) {
      this.#listener.onError(error);
    }
  }
}
