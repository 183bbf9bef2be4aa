// The games, players and rulesets that this tab has seen, and which of them each operation uses.

import { randomHex } from "../web/client/random.js";
import { NEEDS, seatFor } from "./operations.js";

const STORAGE_KEY = `poker-dice ${location.pathname}`;
const CREATES = { createGame: "game", createPlayer: "player", createRuleset: "ruleset" };
const listeners = new Set();

// `known` maps an id to what was seen of it. `chosen` maps an operation to the id that it uses and,
// if the page created that itself, to the id that it replaced.
const memory = { known: {}, chosen: {}, key: randomHex() };
try {
  Object.assign(memory, JSON.parse(sessionStorage.getItem(STORAGE_KEY)));
  addEventListener("pagehide", () => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(memory)));
} catch {
  // The browser allows no storage, so a reload starts afresh.
}

export const known = (id) => (Object.hasOwn(memory.known, id) ? memory.known[id] : undefined);
export const chosenFor = (operation) => memory.chosen[operation];
export const joinKey = () => memory.key;

export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function choose(operation, choice) {
  memory.chosen[operation] = choice;
  changed();
}

export function renewJoinKey() {
  memory.key = randomHex();
  changed();
}

export function forget(id) {
  delete memory.known[id];
  changed();
}

/**
 * Remembers the response to a request that the user made. A new game, player or ruleset is chosen
 * for every operation of its kind, and a known one only where it suits.
 */
export function learn(operation, id, resource, token) {
  if (operation === "deletePlayer") forget(id);
  const kind = CREATES[operation] ?? (operation === "findMatch" ? "game" : NEEDS[operation]?.kind);
  if (!kind || !resource?.id) return;
  const isNew = !known(resource.id) || operation in CREATES;
  const seen = remember(kind, resource, operation === "rematch" ? known(id) : undefined);
  if (operation === "findMatch") seen.tokens[resource.seat] = token;
  for (const [each, need] of Object.entries(NEEDS)) {
    const isOther = need.kind === kind && chosenFor(each)?.id !== resource.id;
    if (isOther && (isNew || need.suits(seen))) memory.chosen[each] = { id: resource.id };
  }
  changed();
}

/** A rematch takes its tokens from the game `before`. */
export function remember(kind, resource, before) {
  const seen = (memory.known[resource.id] ??= { tokens: { ...before?.tokens } });
  if (resource.token) seen.tokens[resource.seat ?? 0] = resource.token;
  if (kind === "game") {
    seen.invite ??= resource.invites?.[0]?.invite;
    seen.mode = resource.mode;
    seen.phase = resource.phase;
    seen.online = resource.players.some((player) => player.kind === "remote");
    seen.tokenRequired = resource.token_required;
    seen.hidden = resource.hidden;
    const hasTurns = resource.last_round !== null && resource.rules.rerolls > 0;
    seen.reviewable = hasTurns && (!resource.hidden || resource.result !== null);
    seen.actions = resource.players.map((player) => player.actions);
  }
  return seen;
}

/** The credentials that the page has for this request: a token and its owner, or an invite. */
export function credentialsFor(operation, id, body) {
  const need = NEEDS[operation];
  const seen = known(operation === "findMatch" ? chosenFor(operation)?.id : id);
  if (!need || !seen) return {};
  if (operation === "join") return { invite: seen.invite };
  if (need.needsToken) return { token: seen.tokens[0], whose: "the player's" };
  if (!(need.action || need.asksForSeat) || !seen.tokenRequired) return {};
  if (need.tokenIfHidden && !seen.hidden) return {};
  if (!seen.online) return { token: seen.tokens[0], whose: "the game's" };
  // If no seat may move, send any token, so that the error at least gives the real reason.
  const seats = [/"seat"\s*:\s*(\d)/.exec(body)?.[1], seatFor(seen, need.action)];
  const seat = [...seats, ...Object.keys(seen.tokens)].find((each) => seen.tokens[each]);
  return { token: seen.tokens[seat], whose: `seat ${seat}'s` };
}

function changed() {
  for (const listener of listeners) listener();
}
