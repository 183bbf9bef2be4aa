// The games, players and rulesets that were created in this tab. No other's id is ever filled in.

import { NEEDS } from "./operations.js";

const STORAGE_KEY = `poker-dice docs ${location.pathname}`;
const listeners = new Set();

const memory = {
  // By id: the last response, with its `tokens` by seat and its `invite`.
  known: {},
  // By kind: the id of the one created last.
  latest: {},
};
try {
  Object.assign(memory, JSON.parse(sessionStorage.getItem(STORAGE_KEY)));
  addEventListener("pagehide", () => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(memory)));
} catch {
  // The browser allows no storage, so a reload starts afresh.
}

export const known = (id) => (Object.hasOwn(memory.known, id) ? memory.known[id] : undefined);
export const latest = (kind) => known(memory.latest[kind]);

/** What the operation works on, unless the user types an id. */
export function targetOf(operation) {
  const { kind, guestsOnly } = NEEDS[operation];
  // A player with no token is a signed-in user's real one, which no example may change.
  return guestsOnly && !latest(kind)?.token ? undefined : latest(kind);
}

export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function forget(id) {
  delete memory.known[id];
  changed();
}

/** Stores a successful response. `playersToken` is the one that asked for a match. */
export function learn(operation, resource, playersToken) {
  const before = known(resource?.id);
  const { kind, creates } = NEEDS[operation] ?? {};
  if (!before && !creates) return;
  const isMatch = operation === "findMatch";
  // A rematch has the tokens of the game before it.
  const tokens = { ...known(resource.previous_game_id)?.tokens, ...before?.tokens };
  const token = isMatch ? playersToken : resource.token;
  if (token) tokens[resource.seat ?? 0] = token;
  const invite = before?.invite ?? resource.invites?.[0]?.invite;
  memory.known[resource.id] = { ...before, ...resource, tokens, invite };
  if (creates) memory.latest[isMatch ? "game" : kind] = resource.id;
  changed();
}

function changed() {
  for (const listener of listeners) listener();
}
