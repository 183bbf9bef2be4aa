import { invitationStatus } from "./games/invitation.js";
import { LiveGame } from "./games/live-game.js";
import { fetchReview } from "./games/review.js";
import { listSavedGames } from "./games/saved-list.js";
import { Saved } from "./games/saved.js";
import { Seating } from "./games/seating.js";
import { Identity } from "./players/identity.js";
import { OwnPlayer } from "./players/own-player.js";
import { randomHex } from "./random.js";
import { Http, path } from "./transport/http.js";

/** @import * as Api from "poker-dice" */

export class PokerDice {
  #http;
  #saved;
  #identity;
  #player;
  #seating;
  #server;

  /**
   * @param {string} url
   * @param {Api.ClientOptions} options
   */
  constructor(url, options = {}) {
    const { storage, headers, WebSocket = globalThis.WebSocket ?? null } = options;
    this.#http = new Http(url, options);
    this.#saved = new Saved(this.#http.url, storage);
    this.#identity = new Identity(this.#http, this.#saved, options);
    this.#player = new OwnPlayer(this.#identity, this.#saved);
    this.#seating = new Seating(this.#http, this.#saved, this.#identity);
    this.#server = {
      http: this.#http,
      Socket: headers ? null : WebSocket,
      identity: this.#identity,
      seating: this.#seating,
    };
  }

  // Vue wraps an object with no tag of its own in a proxy, through which private fields fail.
  get [Symbol.toStringTag]() {
    return "PokerDice";
  }

  get connected() {
    return this.#http.connection.connected;
  }

  /** @type {Api.PokerDice["onConnectionChange"]} */
  onConnectionChange(listener) {
    return this.#http.connection.listeners.add(listener);
  }

  now() {
    return this.#http.connection.now();
  }

  /** @type {Api.PokerDice["create"]} */
  async create(options = {}, { signal } = {}) {
    // Apps put the id in the address bar, and whoever is sent that must not play for the creator.
    const body = { ...options, token_required: options.token_required ?? true };
    return LiveGame.open(this.#server, await this.#seating.create(body, signal), signal);
  }

  /** @type {Api.PokerDice["join"]} */
  async join(id, invite = null, { name } = {}, { signal } = {}) {
    const found = await this.#seating.join(id, { invite, name }, signal);
    return LiveGame.open(this.#server, found, signal);
  }

  /** @type {Api.PokerDice["open"]} */
  async open(id, { signal, presence } = {}) {
    return LiveGame.open(this.#server, await this.#seating.find(id, signal), signal, presence);
  }

  /** @type {Api.PokerDice["match"]} */
  async match(options = {}, { signal } = {}) {
    const found = await this.#seating.match(await this.#player.ensure(signal), options, signal);
    return LiveGame.open(this.#server, found, signal);
  }

  /** @type {Api.PokerDice["invitation"]} */
  async invitation(id, invite, { signal } = {}) {
    const found = await this.#seating.find(id, signal);
    return { game: found.game, status: invitationStatus(found, invite) };
  }

  /** @type {Api.PokerDice["savedGames"]} */
  savedGames({ signal } = {}) {
    return listSavedGames(this.#server, this.#saved, signal);
  }

  /** @type {Api.PokerDice["forgetGame"]} */
  forgetGame(id) {
    return this.#saved.forget(id);
  }

  /** @type {Api.PokerDice["game"]} */
  game = (id, call) => this.#http.request(path`/games/${id}`, { ...call });

  /** @type {Api.PokerDice["events"]} */
  events = (id, query, call) => this.#http.request(path`/games/${id}/events`, { ...call, query });

  /** @type {Api.PokerDice["review"]} */
  review = (id, { signal } = {}) => fetchReview(this.#identity, id, signal);

  /** @type {Api.PokerDice["rulesets"]} */
  rulesets = async (call) => (await this.#http.request("/rulesets", { ...call })).rulesets;

  /** @type {Api.PokerDice["ruleset"]} */
  ruleset = (id, call) => this.#http.request(path`/rulesets/${id}`, { ...call });

  /** @type {Api.PokerDice["createRuleset"]} */
  createRuleset = (body, call) => this.#identity.requestCounted("/rulesets", { ...call, body });

  /** @type {Api.PokerDice["odds"]} */
  odds = (id, call) => this.#http.request(path`/rulesets/${id}/odds`, { ...call });

  /** @type {Api.PokerDice["score"]} */
  score = (body, call) => this.#http.request("/score", { ...call, body });

  /** @type {Api.PokerDice["scoreBatch"]} */
  scoreBatch = async (body, call) =>
    (await this.#http.request("/score/batch", { ...call, body })).scores;

  /** @type {Api.PokerDice["compare"]} */
  compare = (body, call) => this.#http.request("/compare", { ...call, body });

  /** @type {Api.PokerDice["advise"]} */
  advise = (body, call) => this.#http.request("/advice", { ...call, body });

  /** @type {Api.PokerDice["puzzle"]} */
  puzzle = (id = "today", query, call) =>
    this.#http.request(path`/puzzles/${id}`, { ...call, query });

  /** @type {Api.PokerDice["answerPuzzle"]} */
  answerPuzzle = (id, body, call) =>
    this.#http.request(path`/puzzles/${id}/answers`, { ...call, body });

  /** @type {Api.PokerDice["player"]} */
  player = (id, call) => this.#identity.requestPublic(path`/players/${id}`, { ...call });

  /** @type {Api.PokerDice["leaderboard"]} */
  leaderboard = (query, call) => this.#identity.requestPublic("/leaderboard", { ...call, query });

  /** @type {Api.PokerDice["createPlayer"]} */
  createPlayer(body = {}, { signal } = {}) {
    return this.#player.create(body, signal);
  }

  /** @type {Api.PokerDice["usePlayer"]} */
  usePlayer(player) {
    return this.#player.switchTo(player);
  }

  /** @type {Api.PokerDice["me"]} */
  me({ signal } = {}) {
    return this.#player.profile(signal);
  }

  /** @type {Api.PokerDice["renamePlayer"]} */
  renamePlayer(name, { signal } = {}) {
    return this.#player.rename(name, signal);
  }

  /** @type {Api.PokerDice["deletePlayer"]} */
  deletePlayer({ signal } = {}) {
    return this.#player.delete(signal);
  }

  /** @type {Api.PokerDice["myGames"]} */
  myGames(query, { signal } = {}) {
    return this.#player.games(query, signal);
  }

  /** @type {Api.PokerDice["allGames"]} */
  allGames = (query, call) => this.#identity.requestAsOwner("/games", { ...call, query });

  /** @type {Api.PokerDice["playerOfUser"]} */
  async playerOfUser(userId, { signal } = {}) {
    const request = { query: { user_id: userId }, signal };
    /** @type {Api.PlayerList} */
    const { players } = await this.#identity.requestAsOwner("/players", request);
    return players[0] ?? null;
  }

  /** @type {Api.PokerDice["cancelGame"]} */
  cancelGame(id, { signal } = {}) {
    // Without a key, the retry after a lost response would find the game finished.
    const request = { body: {}, key: randomHex(), signal };
    return this.#identity.requestAsOwner(path`/games/${id}/cancel`, request);
  }
}
