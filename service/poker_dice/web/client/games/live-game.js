import { checkDice } from "../check/dice.js";
import { Listeners } from "../listeners.js";
import { hasCode, Problem } from "../problem.js";
import { Channel } from "../transport/channel.js";
import { path } from "../transport/http.js";
import { Scope, throwIfAborted } from "../transport/waiting.js";
import { fetchEvents } from "./history.js";
import { writeLink } from "./links.js";
import { Mover } from "./mover.js";
import { Timeline } from "./timeline.js";

/** @import * as Api from "#schemas" */
/** @import { Http } from "../transport/http.js" */
/** @import { Found, Seating } from "./seating.js" */
/**
 * @typedef {{ http: Http, Socket: typeof WebSocket | null, seating: Seating }} Server
 * @typedef {{ seat?: number | null }} ForSeat
 */

/** One game, kept up to date, and the moves of the seats that are played from here. */
export class LiveGame {
  #server;
  #place;
  #scope;
  #timeline;
  #channel;
  #mover;
  /** @type {Listeners<[Problem]>} */
  #errorListeners = new Listeners();

  /**
   * @private
   * @param {Server} server
   * @param {Found} found
   * @param {AbortSignal} [signal]
   */
  constructor(server, { game, place }, signal) {
    this.#server = server;
    this.#place = place;
    this.#scope = new Scope(signal);
    this.#timeline = new Timeline(server.http, game, place, this.#scope.signal);
    this.#channel = new Channel(server.http, server.Socket, this.#timeline, this.#scope.signal);
    this.#mover = new Mover(this.#channel, this.#timeline, place);
    /** @readonly */
    this.id = game.id;
  }

  /**
   * @internal
   * @param {Server} server
   * @param {Found} found
   * @param {AbortSignal} [signal]
   */
  static async open(server, found, signal) {
    const live = new LiveGame(server, found, signal);
    await live.#mover.resume();
    live.#follow();
    return live;
  }

  /** The newest state: a new object after each change. */
  get state() {
    return this.#timeline.state;
  }

  /** The seats played from here: none for a watcher, several at one screen. */
  get seats() {
    return this.#place.seats(this.state);
  }

  /** The one of `seats` that is on turn, else the first. */
  get seat() {
    const { seats, state } = this;
    return seats.find((seat) => seat === state.turn) ?? seats.at(0) ?? null;
  }

  /** What `seat` may do. */
  get actions() {
    return this.seat === null ? [] : this.state.players[this.seat].actions;
  }

  /** Until the turn's deadline or a match's start, by the server's clock. */
  get secondsLeft() {
    const end = this.state.turn_deadline ?? this.state.starts_at;
    return end ? Math.max(0, Date.parse(end) - this.#server.http.connection.now()) / 1000 : null;
  }

  /** The invite of a game created here, while it can be used. */
  get invite() {
    return (this.state.phase === "waiting" && this.#place.facts.invite) || null;
  }

  /**
   * The address `page`, naming this game and any invite. `readLink` reads it.
   * @param {string} page
   */
  link(page) {
    return writeLink(page, this.id, this.invite);
  }

  /**
   * Calls `listener` at once, then on each change with each event once and in order. Gives a
   * function that stops it.
   * @param {(state: Api.Game, events: Api.Event[]) => void} listener
   * @param {(problem: Problem) => void} onError Hears if the game can be followed no longer.
   */
  subscribe(listener, onError = () => {}) {
    listener(this.state, []);
    const stops = [this.#timeline.listeners.add(listener), this.#errorListeners.add(onError)];
    return () => stops.forEach((stop) => stop());
  }

  /**
   * Waits for a state that passes `test`. Throws if the game is closed or lost first.
   * @param {(state: Api.Game) => unknown} test
   * @returns {Promise<Api.Game>}
   */
  async until(test) {
    const waiting = new Scope(this.#scope.signal);
    let stop = () => {};
    try {
      return await new Promise((resolve, reject) => {
        stop = this.subscribe((state) => test(state) && resolve(state), reject);
        waiting
          .ended()
          .then(() => throwIfAborted(waiting.signal))
          .catch(reject);
      });
    } finally {
      stop();
      waiting.end();
    }
  }

  /**
   * @param {number} amount
   * @param {ForSeat} options
   */
  bet(amount, { seat = this.seat } = {}) {
    return this.#mover.move("bet", { seat, amount });
  }

  /** @param {ForSeat} options */
  roll({ seat = this.seat } = {}) {
    return this.#mover.throw("roll", { seat });
  }

  /**
   * @param {number[]} indices The dice to throw again. None keeps the hand.
   * @param {ForSeat} options
   */
  reroll(indices, { seat = this.seat } = {}) {
    return this.#mover.throw("reroll", { seat, indices });
  }

  /** @param {ForSeat} options */
  call({ seat = this.seat } = {}) {
    return this.#mover.move("call", { seat });
  }

  /**
   * @param {number} amount What it adds to the call.
   * @param {ForSeat} options
   */
  raise(amount, { seat = this.seat } = {}) {
    return this.#mover.move("raise", { seat, amount });
  }

  /** @param {ForSeat} options */
  fold({ seat = this.seat } = {}) {
    return this.#mover.move("fold", { seat });
  }

  /** @param {ForSeat} options */
  start({ seat = this.seat } = {}) {
    return this.#mover.start(seat);
  }

  /** @param {ForSeat} options At one screen, `seat` must name who leaves. */
  async quit({ seat } = {}) {
    if (seat == null && this.seats.length > 1) {
      throw new TypeError("Several seats are played from here. Name one, as in quit({ seat: 0 }).");
    }
    return this.#mover.quit(seat ?? this.seat);
  }

  /**
   * For the seat on turn.
   * @returns {Promise<Api.Advice>}
   */
  advice() {
    return this.#server.http.insist(path`/games/${this.id}/advice`, { signal: this.#scope.signal });
  }

  /**
   * The last `limit` events with a `seq` below `before`, oldest first.
   * @param {{ before?: number, limit?: number }} page
   */
  history({ before = Infinity, limit = 100 } = {}) {
    const last = Math.min(before - 1, this.state.version);
    const range = { after: Math.max(0, last - limit), last, signal: this.#scope.signal };
    return fetchEvents(this.#server.http, this.id, range);
  }

  /**
   * The next game, in the same seat. This one stays open.
   * @param {{ signal?: AbortSignal }} options
   * @returns {Promise<LiveGame>}
   */
  async rematch({ signal } = {}) {
    const next = await this.#server.seating.rematch(
      { game: this.state, place: this.#place },
      signal,
    );
    return LiveGame.open(this.#server, next, signal);
  }

  /** Recomputes a finished game's throws and results. */
  async checkDice() {
    const { state } = this;
    const { signal } = this.#scope;
    const [events, ruleset] = await Promise.all([
      this.history({ limit: Infinity }),
      this.#server.http.insist(path`/rulesets/${state.ruleset}`, { signal }),
    ]);
    return checkDice(state, events, ruleset, this.#place.facts);
  }

  /** Hangs up. The seat is kept, and so is a move that has not been answered. */
  close() {
    this.#scope.end();
  }

  async #follow() {
    const following = new Scope(this.#scope.signal);
    this.subscribe(() => this.#timeline.complete && following.end());
    try {
      await this.#channel.follow(following.signal);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (hasCode(error, "game_not_found")) await this.#place.forget();
      this.#errorListeners.tell(error);
      this.close();
    }
  }
}
