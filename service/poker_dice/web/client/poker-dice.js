import { LiveGame } from "./games/live-game.js";
import { Saved } from "./games/saved.js";
import { describe, Seating } from "./games/seating.js";
import { nullOn } from "./problem.js";
import { Http, path } from "./transport/http.js";

/** @import * as Api from "#schemas" */
/** @import { Credentials, Storage } from "./games/saved.js" */
/** @import { HostHeaders } from "./transport/http.js" */
/**
 * @typedef {object} Options
 * @property {Storage} [storage] Where tokens are kept: by default localStorage, else memory.
 * @property {HostHeaders} [headers] For a host's sign-in. With them, no socket is used.
 * @property {number} [retrySeconds] How long to try before giving up, except for moves.
 * @property {typeof fetch} [fetch]
 * @property {typeof WebSocket | null} [WebSocket]
 *
 * @typedef {{ signal?: AbortSignal }} Call
 * @typedef {{ limit?: number, cursor?: string | null }} Page
 */

/** A Poker Dice server, and the seats and the player that this device has on it. */
export class PokerDice {
  #http;
  #saved;
  #seating;
  #server;
  /** @type {Promise<unknown> | null} */
  #creatingPlayer = null;

  /**
   * @param {string} url The API's root. In a page it may be relative.
   * @param {Options} options
   */
  constructor(url, options = {}) {
    const { storage, headers, WebSocket = globalThis.WebSocket ?? null } = options;
    this.#http = new Http(url, options);
    this.#saved = new Saved(this.#http.url, storage);
    this.#seating = new Seating(this.#http, this.#saved);
    this.#server = { http: this.#http, Socket: headers ? null : WebSocket, seating: this.#seating };
  }

  /** False while anything waits for the server to come back. */
  get connected() {
    return this.#http.connection.connected;
  }

  /**
   * Gives a function that stops the listener.
   * @param {(connected: boolean) => void} listener
   */
  onConnection(listener) {
    return this.#http.connection.listeners.add(listener);
  }

  /** The server's time, in milliseconds. */
  now() {
    return this.#http.connection.now();
  }

  /**
   * Until it is answered, a call with the same options gives the same game.
   * @param {Api.CreateGameRequest} options
   * @param {Call} call
   */
  async create(options = {}, { signal } = {}) {
    return LiveGame.open(this.#server, await this.#seating.create(options, signal), signal);
  }

  /**
   * Takes a seat, unless one is held already.
   * @param {string} id
   * @param {string | null} invite
   * @param {Call & { name?: string | null }} options
   */
  async join(id, invite = null, { name, signal } = {}) {
    const found = await this.#seating.join(id, { invite, name }, signal);
    return LiveGame.open(this.#server, found, signal);
  }

  /**
   * In the seat that is held, or else to watch.
   * @param {string} id
   * @param {Call} call
   */
  async open(id, { signal } = {}) {
    return LiveGame.open(this.#server, await this.#seating.find(id, null, signal), signal);
  }

  /**
   * A table with strangers. Creates a player if there is none.
   * @param {Api.MatchRequest} options
   * @param {Call} call
   */
  async match(options = {}, { signal } = {}) {
    this.#creatingPlayer ??= this.me()
      .then((me) => me ?? this.createPlayer())
      .finally(() => (this.#creatingPlayer = null));
    await this.#creatingPlayer;
    return LiveGame.open(this.#server, await this.#seating.match(options, signal), signal);
  }

  /**
   * What `join` would come to.
   * @param {string} id
   * @param {string | null} invite
   * @param {Call} call
   */
  async invitation(id, invite, { signal } = {}) {
    return describe(await this.#seating.find(id, invite, signal), invite);
  }

  /**
   * The games played from this storage, newest first.
   * @param {Call} call
   */
  savedGames({ signal } = {}) {
    return this.#seating.list(signal);
  }

  /** @param {string} id */
  forget(id) {
    return this.#saved.forget(id);
  }

  /** @type {(id: string, call?: Call) => Promise<Api.Game>} */
  game = (id, call) => this.#http.insist(path`/games/${id}`, { ...call });

  /** @type {(id: string, query?: Call & { after?: number, limit?: number }) => Promise<Api.EventPage>} */
  events = (id, { signal, ...query } = {}) =>
    this.#http.insist(path`/games/${id}/events`, { query, signal });

  /** @type {(call?: Call) => Promise<Api.Ruleset[]>} */
  rulesets = async (call) => (await this.#http.insist("/rulesets", { ...call })).rulesets;

  /** @type {(id: string, call?: Call) => Promise<Api.Ruleset>} */
  ruleset = (id, call) => this.#http.insist(path`/rulesets/${id}`, { ...call });

  /** @type {(rules: Api.HouseRulesRequest, call?: Call) => Promise<Api.Ruleset>} */
  houseRules = (body, call) => this.#http.insist("/rulesets", { ...call, body });

  /** @type {(id: string, call?: Call) => Promise<Api.Odds>} */
  odds = (id, call) => this.#http.insist(path`/rulesets/${id}/odds`, { ...call });

  /** @type {(body: Api.ScoreRequest, call?: Call) => Promise<Api.Score>} */
  score = (body, call) => this.#http.insist("/score", { ...call, body });

  /** @type {(body: Api.BatchRequest, call?: Call) => Promise<Api.Score[]>} */
  scoreBatch = async (body, call) =>
    (await this.#http.insist("/score/batch", { ...call, body })).scores;

  /** @type {(body: Api.CompareRequest, call?: Call) => Promise<Api.Comparison>} */
  compare = (body, call) => this.#http.insist("/compare", { ...call, body });

  /** @type {(body: Api.AdviceRequest, call?: Call) => Promise<Api.Advice>} */
  advise = (body, call) => this.#http.insist("/advice", { ...call, body });

  /** @type {(id: string, call?: Call) => Promise<Api.Profile>} */
  player = (id, call) => this.#http.insist(path`/players/${id}`, { ...call });

  /** @type {(query?: Call & Page & { pool?: string }) => Promise<Api.Leaderboard>} */
  leaderboard = ({ signal, ...query } = {}) => this.#http.insist("/leaderboard", { query, signal });

  /**
   * The player is kept, and later seats are tied to it.
   * @param {Call & { name?: string | null }} options
   */
  async createPlayer({ name, signal } = {}) {
    // A repeat after a lost answer leaves only a player that nobody holds, which expires.
    /** @type {Api.CreatedProfile} */
    const player = await this.#http.insist("/players", { body: { name }, signal });
    await this.usePlayer(player);
    return player;
  }

  /**
   * Keeps a player that was made elsewhere, or none.
   * @param {Credentials | null} player
   */
  usePlayer(player) {
    return this.#saved.keepPlayer(player);
  }

  /**
   * The kept player, if there is one and it has not expired.
   * @param {Call} call
   */
  async me(call = {}) {
    const kept = await this.#saved.player();
    const profile = kept && (await this.player(kept.id, call).catch(nullOn("player_not_found")));
    if (kept && !profile) await this.usePlayer(null);
    return profile;
  }

  /**
   * @param {string} name
   * @param {Call} call
   * @returns {Promise<Api.Profile>}
   */
  async renamePlayer(name, { signal } = {}) {
    const kept = await this.#saved.player();
    if (!kept) throw new TypeError("There is no player to rename. Call createPlayer() first.");
    const body = { name };
    const { id, token } = kept;
    return this.#http.insist(path`/players/${id}`, { method: "PATCH", body, token, signal });
  }

  /** @param {Call} call */
  async deletePlayer({ signal } = {}) {
    const kept = await this.#saved.player();
    if (!kept) return;
    await this.#http
      .insist(path`/players/${kept.id}`, { method: "DELETE", token: kept.token, signal })
      .catch(nullOn("player_not_found", "invalid_token"));
    await this.usePlayer(null);
  }

  /**
   * The kept player's games, from any device.
   * @param {Call & Page & { status?: "open" | "finished" }} query
   * @returns {Promise<Api.GamePage>}
   */
  async myGames({ signal, ...query } = {}) {
    const kept = await this.#saved.player();
    if (!kept) return { games: [], next_cursor: null };
    return this.#http.insist(path`/players/${kept.id}/games`, { query, token: kept.token, signal });
  }
}
