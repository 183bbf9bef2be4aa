// The games, players and rulesets that this tab has created or joined, and which one is filled in.

import { NEEDS } from "./operations.js";

const STORAGE_KEY = `poker-dice docs ${location.pathname}`;
const listeners = new Set();

const memory = {
  // By id: the last response, with its `tokens` by seat, its `invite`, `isMatch` and `beganHere`.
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
  const { kind, destroys } = NEEDS[operation];
  const target = latest(kind);
  if (destroys && !target?.beganHere) return undefined;
  // At a table, each player sits down by asking the finished game for its rematch.
  const isSeating = operation === "rematch" && target?.phase === "waiting";
  return (isSeating && known(target.previous_game_id)) || target;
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
  const earlier = before ?? known(resource.previous_game_id);
  const tokens = { ...earlier?.tokens };
  const token = isMatch ? playersToken : resource.token;
  if (token) tokens[resource.seat ?? 0] = token;
  const invite = before?.invite ?? resource.invites?.[0]?.invite;
  // Anything else may be real: a signed-in user's player or match, or a game with a typed id.
  const isNew = operation === "createGame" || (operation !== "join" && Boolean(token));
  const beganHere = earlier?.beganHere ?? isNew;
  memory.known[resource.id] = { isMatch, ...before, ...resource, tokens, invite, beganHere };
  if (creates) memory.latest[isMatch ? "game" : kind] = resource.id;
  changed();
}

function changed() {
  for (const listener of listeners) listener();
}
