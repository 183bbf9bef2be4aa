// Recomputes a finished game's dice, by the scheme that the API documents.

import { isThrow } from "../games/history.js";
import { nameOf } from "../games/names.js";
import { toHex } from "../random.js";
import { pause } from "../transport/timers.js";
import { finding } from "./findings.js";
import { findFalseResult } from "./results.js";
import { hmacWith, sha256 } from "./sha256.js";

/** @import * as Api from "poker-dice" */
/** @import { Throw } from "../games/history.js" */
/** @import { SavedGame } from "../games/saved.js" */

// Both make the same dice. The second marks games with hidden dice or unequal purses.
const SCHEMES = ["hmac-sha256-v1", "hmac-sha256-v2"];
const MODES = ["solo", "credits", "duel", "table"];
// A long game takes a phone seconds, and its page must answer taps meanwhile.
const THROWS_PER_TASK = 500;

/**
 * @param {Api.Game} game
 * @param {Api.Event[]} events All of them.
 * @param {Api.Ruleset} ruleset
 * @param {Pick<SavedGame, "commitment" | "late" | "throws">} seen What was saved during play.
 * @returns {Promise<Api.DiceCheck>}
 */
export async function checkDice(game, events, ruleset, seen) {
  const { commitment = game.fairness.commitment, late = false, throws = {} } = seen;
  const obstacle = findObstacle(game);
  if (obstacle) return { verdict: "unchecked", findings: [obstacle], commitment };

  const pairs = game.fairness.server_seed?.match(/../g) ?? [];
  const serverSeed = Uint8Array.from(pairs, (pair) => parseInt(pair, 16));
  const whole = events.length >= game.version && events.every(({ seq }, at) => seq === at + 1);
  const rounds = events.filter(({ type }) => type === "round_settled").length;
  const findings = [
    finding(toHex(sha256(serverSeed)) === commitment ? "seed_matches" : "wrong_seed", { late }),
    whole ? await checkThrows(serverSeed, game, events) : finding("history_gaps"),
    findFalseResult(game, events, ruleset) ?? finding("results_match", { count: rounds }),
    checkOwnThrows(events, throws),
  ];
  const verdict = findings.every(({ passed }) => passed) ? "passed" : "failed";
  return { verdict, findings, commitment };
}

/** @param {Api.Game} game */
function findObstacle({ fairness: { scripted, scheme }, mode, result }) {
  if (scripted) return finding("scripted");
  if (!SCHEMES.includes(scheme)) return finding("unknown_scheme", { scheme });
  if (!MODES.includes(mode)) return finding("unknown_mode", { mode });
  return result ? null : finding("unfinished");
}

/**
 * @param {Uint8Array} serverSeed
 * @param {Api.Game} game
 * @param {Api.Event[]} events
 */
async function checkThrows(serverSeed, game, events) {
  const throws = events.filter(isThrow);
  const hmac = hmacWith(serverSeed);
  const encoder = new TextEncoder();
  const sign = (/** @type {string} */ message) => hmac(encoder.encode(message));
  /** @type {Map<string, { throw: number, dice: number[] }>} */
  const lastOfTurn = new Map();
  for (const [done, event] of throws.entries()) {
    if (done > 0 && done % THROWS_PER_TASK === 0) await pause(0);
    const { round, seat } = event;
    const turn = `${round}:${seat}`;
    const before = lastOfTurn.get(turn);
    const name = seat !== null && game.players[seat] ? nameOf(game, seat) : "";
    const which = { round, seat, name, throw: event.throw };
    if (!isInOrder(event, before?.throw, game.rules)) return finding("throw_out_of_order", which);
    if (!event.hand) return finding("throw_hidden", which);
    if (!hasValidIndices(event, game.rules)) return finding("wrong_indices", which);
    const expected = throwValues(sign, game.rules, event).map((value, index) =>
      before && "indices" in event && !event.indices.includes(index) ? before.dice[index] : value,
    );
    if (String(expected) !== String(event.hand.dice)) {
      const faces = expected.map((die) => game.rules.faces[die - 1]);
      return finding("wrong_dice", { ...which, faces });
    }
    lastOfTurn.set(turn, { throw: event.throw, dice: expected });
  }
  return finding("throws_match", { count: throws.length });
}

/**
 * A server that could number throws freely could pick among their outcomes.
 * @param {Throw} event
 * @param {number | undefined} last The number of the seat's throw before it in this round.
 * @param {Api.Rules} rules
 */
function isInOrder({ type, throw: number }, last, { rerolls }) {
  if (last === undefined) return type !== "rerolled" && number === 0;
  return type !== "rolled" && number === last + 1 && number <= rerolls;
}

/**
 * @param {Throw} event
 * @param {Api.Rules} rules
 */
function hasValidIndices(event, { dice_count: count }) {
  if (event.type === "rolled") return true;
  const everyDie = Array.from({ length: count }, (_, index) => index);
  if (event.throw === 0) return String(event.indices) === String(everyDie);
  return event.indices.every((index) => everyDie.includes(index));
}

/**
 * @param {(message: string) => Uint8Array} sign The HMAC under the server's seed.
 * @param {Api.Rules} rules
 * @param {Throw} event
 */
function throwValues(sign, { dice_count: count, sides }, event) {
  const values = [];
  for (let block = 0; values.length < count; block++) {
    const message = [event.round, event.seat, event.throw, block, event.client_seed].join(":");
    for (const byte of sign(message)) {
      if (byte < 256 - (256 % sides)) values.push((byte % sides) + 1);
    }
  }
  return values.slice(0, count);
}

/**
 * @param {Api.Event[]} events
 * @param {NonNullable<SavedGame["throws"]>} throws
 */
function checkOwnThrows(events, throws) {
  const own = Object.entries(throws);
  for (const [key, { seed, dice }] of own) {
    const seq = Number(key);
    // A round's first roll comes after the antes.
    const event = events.slice(seq - 1, seq + 1).find(isThrow);
    if (event?.client_seed !== seed) return finding("wrong_client_seed", { seq });
    if (dice && String(event.hand?.dice) !== String(dice)) {
      return finding("other_dice_shown", { seq });
    }
  }
  return own.length ? finding("own_seeds_match", { count: own.length }) : finding("no_own_throws");
}
