// The offer to finish yesterday's puzzle.

import { addressOf } from "../address.js";
import { html } from "../dom.js";
import { describeFinishing, FINISH_YESTERDAYS } from "../words/puzzle.js";

/** @import { Streak } from "./streak.js" */

/**
 * A sentence with a link, or nothing if there is no puzzle to finish.
 * @param {Streak} streak
 * @returns {(Node | string)[]}
 */
export function drawReminder({ unfinished, atStake }) {
  if (!unfinished) return [];
  const link = html("a", { href: addressOf({ puzzle: unfinished }) }, FINISH_YESTERDAYS);
  return [link, ` ${describeFinishing(atStake)}`];
}
