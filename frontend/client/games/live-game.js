import { checkDice } from "../check/dice.js";
import { Listeners } from "../listeners.js";
import { Problem } from "../problem.js";
import { Channel } from "../transport/channel.js";
import { path } from "../transport/http.js";
import { Scope, throwIfAborted } from "../transport/timers.js";
import { hidesDice } from "./hidden-hand.js";
import { fetchEvents } from "./history.js";
import { writeLink } from "./links.js";
import { isQueuing } from "./membership.js";
import { MoveSender } from "./move-sender.js";
import { fetchReview } from "./review.js";
import { Room } from "./room.js";
import { Timeline } from "./timeline.js";

/** @import * as Api from "poker-dice" */
/** @import { Identity } from "../players/identity.js" */
/** @import { Http } from "../transport/http.js" */
/** @import { Found, Seating } from "./seating.js" */
/**
 * @typedef {object} Server
 * @property {Http} http
 * @property {typeof WebSocket | null} Socket
 * @property {Identity} identity
 * @property {Seating} seating
 */

export class LiveGame {
  #server;
  #membership;
  #scope;
  #timeline;
  #channel;
  #sender;
  #room;
  #isPresenceRead = false;
  /** @type {Listeners<[Problem]>} */
  #errorListeners = new Listeners();

  /**
   * @param {Server} server
   * @param {Found} found
   * @param {AbortSignal} [signal]
   */
  constructor(server, { game, membership }, signal) {
    this.#server = server;
    this.#membership = membership;
    this.#scope = new Scope(signal);
    this.#timeline = new Timeline(server, game, membership, this.#scope.signal);
    this.#channel = new Channel(server.http, server.Socket, this.#timeline, this.#scope.signal);
    this.#sender = new MoveSender(
      this.#channel,
      this.#timeline,
      membership,
      server.identity,
      this.#scope.signal,
    );
    this.#room = new Room(this.#timeline, membership, server.identity, this.#scope.signal);
    this.#room.presenceListeners.add(() => this.#tellSubscribersOfPresence());
    this.#channel.denialListeners.add((problem) => this.#errorListeners.emit(problem));
    this.id = game.id;
  }

  /**
   * @param {Server} server
   * @param {Found} found
   * @param {AbortSignal} [signal]
   */
  static async open(server, found, signal, presence = true) {
    const live = new LiveGame(server, found, signal);
    if (presence) live.#room.enter(live.#channel);
    await live.#sender.resume();
    await live.#timeline.load();
    live.#follow();
    return live;
  }

  // Vue wraps an object with no tag of its own in a proxy, through which private fields fail.
  get [Symbol.toStringTag]() {
    return "LiveGame";
  }

  get state() {
    return this.#timeline.state;
  }

  get seats() {
    return this.#membership.seats(this.state);
  }

  get seat() {
    const { seats, state } = this;
    return seats.find((seat) => seat === state.turn) ?? seats.at(0) ?? null;
  }

  get actions() {
    return this.seat === null ? [] : this.state.players[this.seat].actions;
  }

  get hand() {
    const { seat, state } = this;
    if (seat === null) return null;
    return hidesDice(state) ? (this.#timeline.hand ?? null) : state.players[seat].hand;
  }

  get secondsLeft() {
    const end = this.state.turn_deadline ?? this.state.starts_at;
    return end ? Math.max(0, Date.parse(end) - this.#server.http.connection.now()) / 1000 : null;
  }

  get invite() {
    const isHosting = this.state.phase === "waiting" && this.seats.includes(0);
    return (isHosting && this.#membership.record.invite) || null;
  }

  get presence() {
    this.#isPresenceRead = true;
    return this.#room.presence;
  }

  /** @type {Api.LiveGame["link"]} */
  link(page) {
    return writeLink(page, this.id, this.invite);
  }

  /** @type {Api.LiveGame["subscribe"]} */
  subscribe(listener, onError = () => {}) {
    listener(this.state, []);
    const stops = [this.#timeline.listeners.add(listener), this.#errorListeners.add(onError)];
    return () => stops.forEach((stop) => stop());
  }

  /** @type {Api.LiveGame["onPresence"]} */
  onPresence(listener) {
    listener(this.#room.presence);
    return this.#room.presenceListeners.add(listener);
  }

  /** @type {Api.LiveGame["onReaction"]} */
  onReaction(listener) {
    return this.#room.reactionListeners.add(listener);
  }

  /** @type {Api.LiveGame["until"]} */
  async until(test) {
    const waiting = new Scope(this.#scope.signal);
    let stop = () => {};
    try {
      return await new Promise((resolve, reject) => {
        stop = this.subscribe((state) => test(state) && resolve(state), reject);
        waiting
          .ended()
          .then(() => throwIfAborted(this.#scope.signal))
          .catch(reject);
      });
    } finally {
      stop();
      waiting.end();
    }
  }

  /** @type {Api.LiveGame["bet"]} */
  bet(amount, { seat = this.seat } = {}) {
    return this.#sender.move("bet", { seat, amount });
  }

  /** @type {Api.LiveGame["roll"]} */
  roll({ seat = this.seat } = {}) {
    return this.#sender.throw("roll", { seat });
  }

  /** @type {Api.LiveGame["reroll"]} */
  reroll(indices, { seat = this.seat } = {}) {
    return this.#sender.throw("reroll", { seat, indices });
  }

  /** @type {Api.LiveGame["call"]} */
  call({ seat = this.seat } = {}) {
    return this.#sender.move("call", { seat });
  }

  /** @type {Api.LiveGame["raise"]} */
  raise(amount, { seat = this.seat } = {}) {
    return this.#sender.move("raise", { seat, amount });
  }

  /** @type {Api.LiveGame["fold"]} */
  fold({ seat = this.seat } = {}) {
    return this.#sender.move("fold", { seat });
  }

  /** @type {Api.LiveGame["start"]} */
  start({ seat = this.seat } = {}) {
    return this.#sender.start(seat);
  }

  /** @type {Api.LiveGame["quit"]} */
  async quit({ seat } = {}) {
    if (seat == null && this.seats.length > 1) {
      throw new TypeError("Several seats are played from here. Name one, as in quit({ seat: 0 }).");
    }
    return this.#sender.quit(seat ?? this.seat);
  }

  /** @type {Api.LiveGame["react"]} */
  react(reaction, { seat = this.seat } = {}) {
    return this.#room.react(reaction, seat);
  }

  /** @type {Api.LiveGame["leaveQueue"]} */
  async leaveQueue() {
    const { seat, state } = this;
    if (seat === null || !isQueuing(state)) return false;
    const { http, identity } = this.#server;
    // A closing page runs no further task, so this waits for no storage, socket or retry.
    const request = { body: { seat }, version: state.version, keepalive: true };
    const send = (/** @type {string | undefined} */ token) =>
      http.requestOnce(path`/games/${this.id}/quit`, { ...request, token });
    return identity.forSeat(this.#membership, send).then(Boolean, () => false);
  }

  /** @type {Api.LiveGame["advice"]} */
  advice() {
    const { http, identity } = this.#server;
    const { signal } = this.#scope;
    const ask = (/** @type {string | undefined} */ token) =>
      http.request(path`/games/${this.id}/advice`, { token, signal });
    return this.state.hidden ? identity.forSeat(this.#membership, ask, signal) : ask(undefined);
  }

  /** @type {Api.LiveGame["review"]} */
  review() {
    return fetchReview(this.#server.identity, this.id, this.#scope.signal);
  }

  /** @type {Api.LiveGame["history"]} */
  history({ before = Infinity, limit = 100 } = {}) {
    const last = Math.min(before - 1, this.state.version);
    const range = { after: Math.max(0, last - limit), last, signal: this.#scope.signal };
    return fetchEvents(this.#server.http, this.id, range);
  }

  /** @type {Api.LiveGame["rematch"]} */
  async rematch({ signal } = {}) {
    const finished = { game: this.state, membership: this.#membership };
    const next = await this.#server.seating.rematch(finished, signal);
    return LiveGame.open(this.#server, next, signal);
  }

  async checkDice() {
    const { state } = this;
    const { signal } = this.#scope;
    // Read afresh, since the events that came during a hidden game have no dice.
    const [events, ruleset] = await Promise.all([
      this.history({ limit: Infinity }),
      this.#server.http.request(path`/rulesets/${state.ruleset}`, { signal }),
    ]);
    return checkDice(state, events, ruleset, this.#membership.record);
  }

  close() {
    this.#scope.end();
  }

  // A program that never reads `presence` may move, or clear its picked dice, at each call.
  #tellSubscribersOfPresence() {
    if (this.#isPresenceRead) this.#timeline.listeners.emit(this.state, []);
  }

  async #follow() {
    const following = new Scope(this.#scope.signal);
    this.subscribe(() => this.#timeline.complete && following.end());
    try {
      await this.#channel.follow(following.signal);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      await this.#membership.forget();
      this.#errorListeners.emit(error);
      this.#scope.endWith(error);
    }
  }
}
