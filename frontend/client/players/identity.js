import { hasCode, isDenied, isTransient, Problem } from "../problem.js";
import { path } from "../transport/http.js";
import { Jwts } from "./jwts.js";

/** @import * as Api from "poker-dice" */
/** @import { Membership } from "../games/membership.js" */
/** @import { Saved } from "../games/saved.js" */
/** @import { Http, Request } from "../transport/http.js" */
/**
 * With neither field, the caller is anonymous or the host's user. Only the server can tell which.
 * @typedef {{ jwt?: string, guest?: Api.Credentials }} Caller
 */

const SIGNED_OUT = "This seat is a user's who is no longer signed in. Sign in again to play it.";

/** Decides who each request is from: the signed-in user, else the saved guest, else nobody. */
export class Identity {
  #http;
  #saved;
  #hostMayKnowUser;

  /**
   * @param {Http} http
   * @param {Saved} saved
   * @param {Api.ClientOptions} options
   */
  constructor(http, saved, { token, headers, fetch }) {
    this.#http = http;
    this.#saved = saved;
    this.jwts = new Jwts(token);
    // A browser's own fetch sends no cookie to another origin.
    const origin = globalThis.location?.origin;
    const sendsCookies = fetch || !origin || `${http.url}/`.startsWith(`${origin}/`);
    this.#hostMayKnowUser = Boolean(headers || (!token && sendsCookies));
  }

  /**
   * @param {AbortSignal} [signal]
   * @returns {Promise<Caller>}
   */
  async caller(signal) {
    const jwt = await this.jwts.current(signal);
    if (jwt) return { jwt };
    const guest = await this.#saved.player();
    // The server lets a token win over the host's sign-in, so ask before sending the guest's.
    return guest && !(await this.#hasHostUser(signal)) ? { guest } : {};
  }

  /**
   * @param {Caller} caller
   * @param {AbortSignal} [signal]
   */
  async isUser({ jwt, guest }, signal) {
    return Boolean(jwt) || (!guest && (await this.#hasHostUser(signal)));
  }

  /**
   * The player id of the signed-in user, if the user has a seat in this game.
   * @param {Api.Game} game
   * @param {AbortSignal} [signal]
   * @returns {Promise<string | null>}
   */
  async userIn(game, signal) {
    if (!game.token_required || !game.players.some((each) => each.player_id)) return null;
    const caller = { jwt: await this.jwts.current(signal) };
    /** @type {Api.OwnSeat | null} */
    const own = await this.requestIfKnown(caller, path`/games/${game.id}/seat`, { signal });
    if (!own?.seats.length) return null;
    if (game.phase !== "waiting") return game.players[own.seats[0]].player_id;
    // In a lobby, the seat may have changed hands since `game` was read.
    /** @type {Api.Profile | null} */
    const profile = await this.requestIfKnown(caller, "/players/me", { signal });
    return profile?.id ?? null;
  }

  /**
   * @template Body
   * @param {Caller} caller
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  request({ jwt, guest }, path, request) {
    const send = (token = guest?.token) => this.#http.request(path, { ...request, token });
    return this.jwts.renewing(jwt, send, request.signal);
  }

  /**
   * For a route that only the owner may call, whose key comes from `token` or `headers`.
   * @template Body
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async requestAsOwner(path, request) {
    return this.request({ jwt: await this.jwts.current(request.signal) }, path, request);
  }

  /**
   * For a route that needs a player. Returns null if the caller turns out to be anonymous.
   * @template Body
   * @param {Caller} caller
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body | null>}
   */
  async requestIfKnown(caller, path, request) {
    const isKnown = caller.jwt || caller.guest || (await this.#hasHostUser(request.signal));
    return isKnown ? this.request(caller, path, request) : null;
  }

  /**
   * For a route that is the same for everyone, but whose rate limit may count by user.
   * @template Body
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async requestCounted(path, request) {
    const jwt = await this.jwts.current(request.signal).catch(() => undefined);
    return this.request({ jwt }, path, request);
  }

  /**
   * For a route that is open to all, but tells a known caller more. If the caller's token does not
   * work, asks anonymously.
   * @template Body
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async requestPublic(path, request) {
    try {
      return await this.request(await this.caller(request.signal), path, request);
    } catch (error) {
      if (isTransient(error) && !hasCode(error, "sign_in_unavailable")) throw error;
      return this.#http.request(path, request);
    }
  }

  /**
   * Calls `send` with the token, if any, that plays the membership's seats.
   * @template Result
   * @param {Membership} membership
   * @param {(token: string | undefined) => Promise<Result>} send
   * @param {AbortSignal} [signal]
   */
  async forSeat(membership, send, signal) {
    if (!membership.user) return send(membership.token);
    try {
      return await this.jwts.renewing(await this.jwts.current(signal), send, signal);
    } catch (error) {
      if (!hasCode(error, "token_required")) throw error;
      throw new Problem({ code: "sign_in_required", status: 401, detail: SIGNED_OUT });
    }
  }

  /**
   * @param {AbortSignal} [signal]
   * @returns {Promise<boolean>}
   */
  async #hasHostUser(signal) {
    if (!this.#hostMayKnowUser) return false;
    try {
      return (await this.#http.request("/caller", { signal })).is_user;
    } catch (error) {
      // A host may refuse by itself, or have a token that names no user.
      if (isDenied(error) && !hasCode(error, "token_expired")) return false;
      throw error;
    }
  }
}
