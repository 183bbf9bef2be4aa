import { Listeners } from "../listeners.js";
import { hasCode, isDenied, isTransient, Problem } from "../problem.js";
import { path } from "./http.js";
import { GameSocket } from "./socket.js";
import { canStream, readStream } from "./stream.js";
import { backOff, pause, Scope } from "./timers.js";

/** @import * as Api from "poker-dice" */
/** @import { Http } from "./http.js" */
/** @import { Message, Notice } from "./socket.js" */
/**
 * @typedef {{ action: string, body: object, key: string, version?: number }} Move
 * @typedef {Api.StreamMessage & { own_hand?: Api.Score | null }} Update
 * @typedef {{ state: Api.Game, accept(update: Update): Promise<void> }} Follower
 */

const CONNECT_TIMEOUT = 5000;
// The server pings after 15 idle seconds, so a longer silence means that the connection is dead.
const IDLE_TIMEOUT = 25_000;
const MIN_POLL_INTERVAL = 1500;
const MAX_POLL_INTERVAL = 20_000;
const SOCKET_RETRY = 60_000;
const LONGEST_BACKOFF = 6000;
const RECONNECT_EVENTS = ["online", "offline", "visibilitychange"];

/**
 * Carries one game's updates and moves. It prefers the WebSocket, and falls back to server-sent
 * events with HTTP, and then to polling.
 */
export class Channel {
  /**
   * Hear once when a host starts to turn the caller away.
   * @type {Listeners<[Problem]>}
   */
  denialListeners = new Listeners();
  /**
   * Hear of each socket that opens, and of null when it ends.
   * @type {Listeners<[GameSocket | null]>}
   */
  socketListeners = new Listeners();
  /** @type {Listeners<[Notice]>} */
  noticeListeners = new Listeners();
  #http;
  #WebSocket;
  #follower;
  #signal;
  #path;
  /** @type {GameSocket | undefined} */
  #socket;
  /** @type {Scope | undefined} */
  #attempt;
  #socketBlockedUntil = 0;
  #failures = 0;
  #denied = false;
  #idlePolls = 0;

  /**
   * @param {Http} http
   * @param {typeof WebSocket | null} Socket
   * @param {Follower} follower
   * @param {AbortSignal} signal
   */
  constructor(http, Socket, follower, signal) {
    this.#http = http;
    this.#WebSocket = Socket;
    this.#follower = follower;
    this.#signal = signal;
    this.#path = path`/games/${follower.state.id}`;
  }

  /**
   * Retries a move until it gets a response. Its idempotency key makes that safe.
   * @param {Move} move
   * @param {string | undefined} token
   * @returns {Promise<Update>}
   */
  async send({ action, body, key, version }, token) {
    try {
      const reply = await this.#socket?.send({ ...body, action, token, key, version });
      if (reply?.type === "update") return reply;
    } catch (error) {
      // A socket has only the cookies of its handshake, and a request may have newer ones.
      const unidentified = !token && hasCode(error, "token_required", "not_your_player");
      if (!isTransient(error) && !unidentified) throw error;
    }
    const request = { body, token, key, version, signal: this.#signal };
    /** @type {Api.Move} */
    const { events, own_hand, ...game } = await this.#http.request(
      `${this.#path}/${action}`,
      request,
      Infinity,
    );
    // The server can be reached again, so the updates need not wait out their backoff.
    if (this.#failures) this.#attempt?.end();
    return { game, events, own_hand };
  }

  /** Fetches the game's current state, with no retry. */
  async refresh(signal = this.#signal) {
    await this.#follower.accept({
      game: await this.#http.requestOnce(this.#path, { signal }),
      events: [],
    });
  }

  /**
   * Keeps the follower up to date until `signal` aborts. Throws if the game is gone.
   * @param {AbortSignal} signal
   */
  async follow(signal) {
    signal.addEventListener("abort", () => this.#http.connection.restored(this));
    while (!signal.aborted) {
      const attempt = new Scope(signal).endOn(...RECONNECT_EVENTS);
      this.#attempt = attempt;
      try {
        await pause(await this.#listenThenPoll(attempt.signal), attempt.signal);
      } finally {
        attempt.end();
      }
    }
  }

  /**
   * Returns the milliseconds to wait before the next attempt.
   * @param {AbortSignal} signal
   */
  async #listenThenPoll(signal) {
    const socketFailed = await this.#listen(signal);
    // Neither a socket nor a stream says why it ended, but an HTTP response does.
    try {
      await this.refresh(signal);
    } catch (error) {
      if (signal.aborted) return 0;
      if (hasCode(error, "game_not_found")) throw error;
      this.#http.connection.lost(this);
      // The sign-in may be renewed, so a denial is waited out like an outage.
      if (error instanceof Problem && isDenied(error) && !this.#denied) {
        this.#denied = true;
        this.denialListeners.emit(error);
      }
      return backOff(this.#failures++, LONGEST_BACKOFF);
    }
    this.#reached();
    if (socketFailed) this.#socketBlockedUntil = performance.now() + SOCKET_RETRY;
    if (!this.#follower.state.result) return MIN_POLL_INTERVAL;
    return Math.min(MIN_POLL_INTERVAL * 1.03 ** this.#idlePolls++, MAX_POLL_INTERVAL);
  }

  /**
   * Listens for as long as a connection lasts. True if the socket was tried and did not open.
   * @param {AbortSignal} signal
   */
  async #listen(signal) {
    const Socket = performance.now() < this.#socketBlockedUntil ? null : this.#WebSocket;
    const received = await this.#runConnection(signal, async (after, onMessage, scope) => {
      if (!Socket) return;
      const url = `${this.#http.url.replace(/^http/, "ws")}${this.#path}/socket?after=${after}`;
      const onOpen = () => this.socketListeners.emit(socket);
      const socket = new GameSocket(new Socket(url), { onOpen, onMessage }, scope);
      this.#socket = socket;
      await scope.ended();
      this.socketListeners.emit(null);
    });
    // Browsers allow six HTTP connections per server across all tabs, so a hidden tab opens no
    // stream.
    const hidden = globalThis.document?.hidden;
    if (!received && !hidden && !this.#follower.state.result && canStream()) {
      await this.#runConnection(signal, (after, onMessage, scope) =>
        readStream(this.#http, `${this.#path}/stream?after=${after}`, onMessage, scope.signal),
      );
    }
    return Socket !== null && !received;
  }

  /**
   * Runs one connection until it ends or times out. Returns whether any message arrived.
   * @param {AbortSignal} signal
   * @param {(after: number, onMessage: (message: Message) => void, scope: Scope) => Promise<void>} connect
   */
  async #runConnection(signal, connect) {
    if (signal.aborted) return false;
    const scope = new Scope(signal).endIn(CONNECT_TIMEOUT);
    let received = false;
    const onMessage = (/** @type {Message} */ message) => {
      received = true;
      this.#reached();
      scope.endIn(IDLE_TIMEOUT);
      if (message.type === "ping") this.#http.connection.syncClock(message.time);
      if (message.type === "update") this.#follower.accept(message).catch(scope.end);
      if (message.type === "presence" || message.type === "reaction") {
        this.noticeListeners.emit(message);
      }
    };
    await connect(this.#follower.state.version, onMessage, scope).then(scope.end, scope.end);
    return received;
  }

  #reached() {
    this.#failures = 0;
    this.#denied = false;
    this.#http.connection.restored(this);
  }
}
