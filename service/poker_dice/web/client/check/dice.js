// Recomputes a finished game's dice, by the scheme that the API documents.

import { isThrow } from "../games/history.js";
import { toHex } from "../random.js";
import { findFalseResult } from "./results.js";
import { hmac, sha256 } from "./sha256.js";

/** @import * as Api from "poker-dice" */
/** @import { Throw } from "../games/history.js" */
/** @import { SavedGame } from "../games/saved.js" */

// Both make the same dice. The second marks games with hidden dice or unequal purses.
const SCHEMES = ["hmac-sha256-v1", "hmac-sha256-v2"];
const MODES = ["solo", "credits", "duel", "table"];

const passed = (/** @type {string} */ text) => ({ passed: true, text });
const failed = (/** @type {string} */ text) => ({ passed: false, text });

/**
 * @param {Api.Game} game
 * @param {Api.Event[]} events All of them.
 * @param {Api.Ruleset} ruleset
 * @param {Pick<SavedGame, "commitment" | "late" | "throws">} seen What was saved during play.
 * @returns {Api.DiceCheck}
 */
export function checkDice(game, events, ruleset, seen) {
  const { commitment = game.fairness.commitment, late = false, throws = {} } = seen;
  const obstacle = findObstacle(game);
  if (obstacle) return { verdict: "unchecked", findings: [failed(obstacle)], commitment };

  const pairs = game.fairness.server_seed?.match(/../g) ?? [];
  const serverSeed = Uint8Array.from(pairs, (pair) => parseInt(pair, 16));
  const whole = events.length >= game.version && events.every(({ seq }, at) => seq === at + 1);
  const findings = [
    checkCommitment(serverSeed, commitment, late),
    whole ? checkThrows(serverSeed, game, events) : failed("The history has gaps."),
    checkResults(game, events, ruleset),
    checkOwnThrows(events, throws),
  ];
  const verdict = findings.every((finding) => finding.passed) ? "passed" : "failed";
  return { verdict, findings, commitment };
}

/** @param {Api.Game} game */
function findObstacle({ fairness: { scripted, scheme }, mode, result }) {
  if (scripted) return "This game's dice were scripted, so they cannot be checked.";
  if (!SCHEMES.includes(scheme)) return `Dice of the scheme ${scheme} cannot be checked here.`;
  if (!MODES.includes(mode)) return `This version cannot check a game of the mode ${mode}.`;
  return result ? null : "The dice can be checked once the game is finished.";
}

/**
 * @param {Uint8Array} serverSeed
 * @param {string} commitment
 * @param {boolean} late
 */
function checkCommitment(serverSeed, commitment, late) {
  const which = late
    ? "its commitment, which this device saw only after the game"
    : "the commitment that this device first saw";
  return toHex(sha256(serverSeed)) === commitment
    ? passed(`The server's seed matches ${which}.`)
    : failed(`The server's seed does not match ${which}.`);
}

/**
 * @param {Uint8Array} serverSeed
 * @param {Api.Game} game
 * @param {Api.Event[]} events
 */
function checkThrows(serverSeed, game, events) {
  const throws = events.filter(isThrow);
  const everyDie = Array.from({ length: game.rules.dice_count }, (_, index) => index);
  /** @type {Map<string, { throw: number, dice: number[] }>} */
  const lastOfTurn = new Map();
  for (const event of throws) {
    const turn = `${event.round}:${event.seat}`;
    const before = lastOfTurn.get(turn);
    const thrower = game.players.find(({ seat }) => seat === event.seat)?.name;
    const name = `Throw ${event.throw + 1} of ${thrower} in round ${event.round}`;
    // A server that could number throws freely could pick among their outcomes.
    if (event.throw !== (before ? before.throw + 1 : 0)) return failed(`${name} is out of order.`);
    if (!event.hand) return failed(`${name} is still hidden, although the game is over.`);
    const indices = event.type === "rolled" ? [] : event.indices;
    if (event.type === "thrown" && !before && String(indices) !== String(everyDie)) {
      return failed(`${name} is a roll that does not throw all the dice.`);
    }
    const expected = throwValues(serverSeed, game.rules, event).map((value, index) =>
      before && !indices.includes(index) ? before.dice[index] : value,
    );
    if (String(expected) !== String(event.hand.dice)) {
      const faces = expected.map((die) => game.rules.faces[die - 1]).join(" ");
      return failed(`${name} should have been ${faces}.`);
    }
    lastOfTurn.set(turn, { throw: event.throw, dice: expected });
  }
  return passed(`Every throw follows from the seeds (${throws.length} recomputed).`);
}

/**
 * @param {Uint8Array} serverSeed
 * @param {Api.Rules} rules
 * @param {Throw} event
 */
function throwValues(serverSeed, { dice_count: count, sides }, event) {
  const values = [];
  for (let block = 0; values.length < count; block++) {
    const message = [event.round, event.seat, event.throw, block, event.client_seed].join(":");
    for (const byte of hmac(serverSeed, new TextEncoder().encode(message))) {
      if (byte < 256 - (256 % sides)) values.push((byte % sides) + 1);
    }
  }
  return values.slice(0, count);
}

/**
 * @param {Api.Game} game
 * @param {Api.Event[]} events
 * @param {Api.Ruleset} ruleset
 */
function checkResults(game, events, ruleset) {
  const fault = findFalseResult(game, events, ruleset);
  const rounds = events.filter(({ type }) => type === "round_settled").length;
  return fault
    ? failed(fault)
    : passed(`Every round's result follows from its hands and bets (${rounds} checked).`);
}

/**
 * @param {Api.Event[]} events
 * @param {NonNullable<SavedGame["throws"]>} throws
 */
function checkOwnThrows(events, throws) {
  const own = Object.entries(throws);
  for (const [seq, { seed, dice }] of own) {
    // A round's first roll comes after the antes.
    const event = events.slice(Number(seq) - 1, Number(seq) + 1).find(isThrow);
    if (event?.client_seed !== seed) {
      return failed(`Event ${seq} does not have the seed that this device sent.`);
    }
    if (dice && String(event.hand?.dice) !== String(dice)) {
      return failed(`Event ${seq} does not have the dice that this device was shown.`);
    }
  }
  return own.length
    ? passed(`The history has the seeds that this device sent (${own.length} looked for).`)
    : passed("This device made no throws, so it has no seeds of its own to look for.");
}
