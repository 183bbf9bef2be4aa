// JSON requests. Paths are relative, so the page also works behind a path prefix.

import { backOff, connection, pause } from "./connection.js";
import { learnServerTime } from "./server-time.js";

const TIMEOUT = 15_000;
const DATE_HEADER_PRECISION = 3000;
const NO_ANSWER = 0;
const WORTH_REPEATING = [NO_ANSWER, 502, 503, 504];

/** The API's problem details, or the same shape for a failure on the way to it. */
export class Problem extends Error {
  constructor(status, { code, detail = `The server answered with status ${status}.` }, retryAfter) {
    super(detail);
    Object.assign(this, { status, code, detail, retryAfter });
  }
}

export async function request(path, { body, headers, signal } = {}) {
  const { response, text } = await exchange(path, body, headers).catch(() => {
    throw new Problem(NO_ANSWER, { detail: "The server cannot be reached. Try again." });
  });
  signal?.throwIfAborted();
  learnServerTime(response.headers.get("Date"), DATE_HEADER_PRECISION);
  if (response.ok) return JSON.parse(text);
  const fromApi = response.headers.get("Content-Type")?.includes("problem+json");
  const retryAfter = Number(response.headers.get("Retry-After"));
  throw new Problem(response.status, fromApi ? JSON.parse(text) : {}, retryAfter);
}

/** Asks until the server answers. Only for requests that are safe to repeat. */
export async function insist(path, options = {}) {
  const asker = Symbol(path);
  try {
    for (let failures = 0; ; failures++) {
      options.signal?.throwIfAborted();
      try {
        return await request(path, options);
      } catch (error) {
        if (!WORTH_REPEATING.includes(error.status)) throw error;
        connection.lost(asker);
        await pause(error.retryAfter * 1000 || backOff(failures));
      }
    }
  } finally {
    connection.mended(asker);
  }
}

async function exchange(path, body, headers) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { ...(body && { "Content-Type": "application/json" }), ...headers },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT),
  });
  return { response, text: await response.text() };
}
