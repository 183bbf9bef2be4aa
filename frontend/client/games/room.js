import { Listeners } from "../listeners.js";
import { hasCode, isTransient, Problem } from "../problem.js";
import { throwIfAborted } from "../transport/timers.js";

/** @import * as Api from "poker-dice" */
/** @import { Identity } from "../players/identity.js" */
/** @import { Channel } from "../transport/channel.js" */
/** @import { GameSocket, Notice } from "../transport/socket.js" */
/** @import { Membership } from "./membership.js" */
/** @import { Timeline } from "./timeline.js" */

const UNAVAILABLE =
  "A reaction needs an open WebSocket to a server that reports presence, and a token that fits " +
  "in a message. It is not sent later.";

/** Says hello on each socket of a game, and then hears who is there and how they react. */
export class Room {
  /** @type {Api.Presence | null} */
  presence = null;
  /** @type {Listeners<[Api.Presence | null]>} */
  presenceListeners = new Listeners();
  /** @type {Listeners<[Api.Reaction]>} */
  reactionListeners = new Listeners();
  #timeline;
  #membership;
  #identity;
  #signal;
  /** @type {GameSocket | null} */
  #socket = null;
  /**
   * The token and the seats of the last hello.
   * @type {string | null}
   */
  #greetedAs = null;

  /**
   * @param {Timeline} timeline
   * @param {Membership} membership
   * @param {Identity} identity
   * @param {AbortSignal} signal
   */
  constructor(timeline, membership, identity, signal) {
    this.#timeline = timeline;
    this.#membership = membership;
    this.#identity = identity;
    this.#signal = signal;
  }

  /** @param {Channel} channel */
  enter(channel) {
    channel.socketListeners.add((socket) => this.#useSocket(socket));
    channel.noticeListeners.add((notice) => this.#hear(notice));
    this.#timeline.listeners.add((_, events) => this.#follow(events));
  }

  /**
   * @param {string} reaction
   * @param {number | null} seat
   */
  async react(reaction, seat) {
    throwIfAborted(this.#signal);
    const socket = this.presence && this.#socket;
    const reply = socket && (await this.#sendForSeat(socket, { action: "react", reaction, seat }));
    if (reply) return;
    throwIfAborted(this.#signal);
    throw new Problem({ code: "reactions_unavailable", status: 0, detail: UNAVAILABLE });
  }

  get #seats() {
    return this.#membership.seats(this.#timeline.state);
  }

  /** @param {GameSocket | null} socket */
  #useSocket(socket) {
    this.#socket = socket;
    if (socket) this.#greet(socket);
    else this.#setPresence(null);
  }

  /** @param {Notice} notice */
  #hear(notice) {
    if (this.#signal.aborted) return;
    if (notice.type === "reaction") {
      this.reactionListeners.emit({ seat: notice.seat, reaction: notice.reaction });
    } else {
      this.#setPresence({ here: notice.here, away: notice.away, watchers: notice.watchers });
    }
  }

  /** @param {Api.Presence | null} presence */
  #setPresence(presence) {
    if (JSON.stringify(presence) === JSON.stringify(this.presence)) return;
    this.presence = presence;
    if (!this.#signal.aborted) this.presenceListeners.emit(presence);
  }

  /** @param {Api.Event[]} events */
  #follow(events) {
    if (!this.#socket) return;
    // A seat that moves and is not counted had a sign-in that failed, and may work again.
    const uncounted = this.#seats.filter((seat) => this.presence?.here.includes(seat) === false);
    const hasMoved = events.some(({ seat }) => seat !== null && uncounted.includes(seat));
    if (hasMoved || this.#describeCaller() !== this.#greetedAs) this.#greet(this.#socket);
  }

  #describeCaller() {
    const isReserved = this.#membership.awaitsSitting(this.#timeline.state);
    return JSON.stringify([this.#membership.token, this.#seats, isReserved]);
  }

  /**
   * Never throws, since a game is as playable without presence.
   * @param {GameSocket} socket
   */
  async #greet(socket) {
    this.#greetedAs = this.#describeCaller();
    try {
      // A socket that is known already gains nothing by a hello without its token.
      const isDone = this.#seats.length && ((await this.#greetForSeat(socket)) || this.presence);
      if (!isDone) await socket.send({ action: "hello" });
    } catch (error) {
      // The next update tries again.
      if (isTransient(error)) this.#greetedAs = null;
    }
  }

  /**
   * False if the seat's token does not work, in which case the socket can still watch.
   * @param {GameSocket} socket
   */
  async #greetForSeat(socket) {
    try {
      return Boolean(await this.#sendForSeat(socket, { action: "hello" }));
    } catch (error) {
      // A server older than 2.1 calls any hello invalid.
      if (isTransient(error) || hasCode(error, "invalid_request")) throw error;
      return false;
    }
  }

  /**
   * @param {GameSocket} socket
   * @param {object} message
   */
  #sendForSeat(socket, message) {
    const send = (/** @type {string | undefined} */ token) => socket.send({ ...message, token });
    return this.#identity.forSeat(this.#membership, send, this.#signal);
  }
}
