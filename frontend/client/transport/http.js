import { isTransient, Problem } from "../problem.js";
import { Connection } from "./connection.js";
import { backOff, pause, Scope, throwIfAborted } from "./timers.js";

/** @import * as Api from "poker-dice" */
/**
 * @typedef {object} Request
 * @property {"PATCH" | "DELETE"} [method] Otherwise POST with a body, and GET without.
 * @property {Record<string, string | number | null | undefined>} [query]
 * @property {object} [body]
 * @property {string} [token]
 * @property {string} [key]
 * @property {number} [version]
 * @property {boolean} [keepalive] Lets the request outlive the page.
 * @property {AbortSignal} [signal]
 */

export const RESPONSE_TIMEOUT = 15_000;
const DATE_HEADER_PRECISION = 3000;
// Short, since someone is waiting, and often nothing announces that the network is back.
const LONGEST_BACKOFF = 1000;
const ABSOLUTE_URL = /^[a-z][a-z\d+.-]*:/i;

/**
 * A template tag that URL-encodes each id, so that it stays within one path segment.
 * @param {TemplateStringsArray} parts
 * @param {string[]} ids
 */
export const path = (parts, ...ids) => String.raw(parts, ...ids.map(encodeURIComponent));

/** JSON requests to one server. */
export class Http {
  connection = new Connection();
  #fetch;
  #headers;
  #retrySeconds;

  /**
   * @param {string} url
   * @param {Api.ClientOptions} options
   */
  constructor(url, { fetch = globalThis.fetch, headers = {}, retrySeconds = 30 }) {
    const page = globalThis.location?.href;
    // A server that renders a page constructs its client too, but sends nothing with it.
    this.url = page || ABSOLUTE_URL.test(url) ? new URL(url, page).href.replace(/\/$/, "") : url;
    // A browser's fetch refuses to be called as another object's method.
    this.#fetch = fetch.bind(globalThis);
    this.#headers = headers;
    this.#retrySeconds = retrySeconds;
  }

  /**
   * Retries transient errors with backoff for up to `seconds`. The request must be safe to repeat.
   * @template Body
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async request(path, request, seconds = this.#retrySeconds) {
    const requester = {};
    const end = performance.now() + seconds * 1000;
    try {
      for (let failures = 0; ; failures++) {
        const untilOnline = new Scope(request.signal).endOn("online");
        try {
          return await this.requestOnce(path, request);
        } catch (error) {
          const left = end - performance.now();
          if (!(error instanceof Problem && isTransient(error)) || left <= 0) throw error;
          this.connection.lost(requester);
          const wait = (error.retryAfter ?? 0) * 1000 || backOff(failures, LONGEST_BACKOFF);
          await pause(Math.min(wait, left), untilOnline.signal);
        } finally {
          untilOnline.end();
        }
      }
    } finally {
      this.connection.restored(requester);
    }
  }

  /**
   * Makes one attempt, with a timeout.
   * @template Body
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async requestOnce(path, request) {
    throwIfAborted(request.signal);
    // A request from before the network came back would only hang until its timeout.
    const attempt = new Scope(request.signal).endIn(RESPONSE_TIMEOUT).endOn("online");
    try {
      const response = await this.send(path, { ...request, signal: attempt.signal });
      return read(response, await response.text().catch(this.#unreachable));
    } finally {
      attempt.end();
      throwIfAborted(request.signal);
    }
  }

  /**
   * @param {string} path
   * @param {Request} request
   */
  async send(path, { method, query = {}, body, token, key, version, keepalive, signal }) {
    if (!ABSOLUTE_URL.test(this.url)) {
      throw new TypeError(`Outside a page the client needs an absolute URL, not "${this.url}".`);
    }
    const headers = {
      ...(typeof this.#headers === "function" ? await this.#headers() : this.#headers),
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { "Dice-Token": token }),
      ...(key && { "Idempotency-Key": key }),
      ...(version && { "If-Match": `"${version}"` }),
    };
    const search = Object.entries(query)
      .flatMap(([name, value]) => (value == null ? [] : `${name}=${encodeURIComponent(value)}`))
      .join("&");
    const response = await this.#fetch(`${this.url}${path}${search && "?"}${search}`, {
      method: method ?? (body ? "POST" : "GET"),
      headers,
      body: body && JSON.stringify(body),
      // After Back, Chromium would answer from its cache, even a response that says no-cache.
      cache: method || body ? undefined : "no-cache",
      keepalive,
      signal,
    }).catch(this.#unreachable);
    this.connection.syncClock(response.headers.get("Date") ?? "", DATE_HEADER_PRECISION);
    return response;
  }

  #unreachable = () => {
    throw new Problem({ code: "unreachable", status: 0, detail: `${this.url} cannot be reached.` });
  };
}

/**
 * @param {Response} response
 * @param {string} text
 */
function read({ ok, status, headers }, text) {
  if (status === 204) return null;
  const type = headers.get("Content-Type") ?? "";
  if (ok && type.startsWith("application/json")) return JSON.parse(text);
  const detail =
    hostsDetail(text) ?? `Something other than the Poker Dice API answered, with status ${status}.`;
  const problem = type.startsWith("application/problem+json") ? JSON.parse(text) : {};
  const retryAfter = Number(headers.get("Retry-After")) || null;
  throw new Problem({ code: "unexpected_answer", status, detail, ...problem }, retryAfter);
}

/**
 * The `detail` of an error in FastAPI's own format, which a host's guard responds with.
 * @param {string} text
 * @returns {string | undefined}
 */
function hostsDetail(text) {
  try {
    const { detail } = JSON.parse(text);
    return typeof detail === "string" ? detail : JSON.stringify(detail);
  } catch {
    return undefined;
  }
}
