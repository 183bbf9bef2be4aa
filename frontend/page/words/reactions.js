// Text for reactions, and for who is at the table.

import { count } from "./figures.js";

/** The phrase of each code that the page knows. Any client may send others, such as `__proto__`. */
export const PHRASES = new Map([
  ["hello", "Hello"],
  ["good_luck", "Good luck"],
  ["nice_roll", "Nice roll"],
  ["wow", "Wow"],
  ["ouch", "Ouch"],
  ["good_game", "Good game"],
]);

/** Follows the prompt that says whom the table is waiting for. */
export const AWAITED_IS_AWAY = "They are away.";

/**
 * @param {string} name
 * @param {string} code
 */
export const describeReaction = (name, code) => `${name} says: ${PHRASES.get(code)}.`;

/** @param {unknown} code Of the problem. */
export const describeUnsent = (code) =>
  code === "rate_limited" ? "Wait a few seconds." : "That was not sent.";

/**
 * @param {string} name
 * @param {boolean} isAway
 */
export const describeAbsence = (name, isAway) => `${name} is ${isAway ? "away" : "back"}.`;

/** @param {number} watchers */
export const describeWatchers = (watchers) => (watchers ? count(watchers, "watcher") : "");
