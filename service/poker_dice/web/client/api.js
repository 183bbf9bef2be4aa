// Every route that the page uses.

import { insist, request } from "./http.js";

export const EVENTS_PER_PAGE = 1000;

const gamePath = (id) => `games/${encodeURIComponent(id)}`;
const bearer = (token) => (token ? { Authorization: `Bearer ${token}` } : {});

export const listRulesets = async (signal) => (await insist("rulesets", { signal })).rulesets;
export const getRuleset = (id, signal) => insist(`rulesets/${id}`, { signal });
export const getGame = (id, signal) => insist(gamePath(id), { signal });
export const getAdvice = (id, signal) => insist(`${gamePath(id)}/advice`, { signal });
export const streamPath = (id, after) => `${gamePath(id)}/stream?after=${after}`;

/** Sent once only: a repeat would make a second game. */
export function createGame(body, signal) {
  return request("games", { body, signal });
}

export function join(id, body, key, signal) {
  return insist(`${gamePath(id)}/join`, { body, headers: { "Idempotency-Key": key }, signal });
}

/** The key makes a repeat harmless; the version refuses a move meant for an earlier moment. */
export function move(id, { action, body, key, version }, token, signal) {
  const headers = { ...bearer(token), "Idempotency-Key": key, "If-Match": `"${version}"` };
  return insist(`${gamePath(id)}/${action}`, { body, headers, signal });
}

export function rematch(id, token, signal) {
  return insist(`${gamePath(id)}/rematch`, { body: {}, headers: bearer(token), signal });
}

export async function listEvents(id, after, signal) {
  const events = [];
  for (;;) {
    const query = `after=${events.at(-1)?.seq ?? after}&limit=${EVENTS_PER_PAGE}`;
    const page = await insist(`${gamePath(id)}/events?${query}`, { signal });
    events.push(...page.events);
    if (!page.has_more || page.events.length === 0) return events;
  }
}
