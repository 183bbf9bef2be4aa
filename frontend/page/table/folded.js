// Whose dice lie on the table, but do not count.

/** @import * as Api from "poker-dice" */

/**
 * The status `folded` lasts only until the round is settled, and the dice stay on the table.
 * @param {Api.Player & { faceDown?: object }} player
 * @param {Api.RoundResult | null} settled The result of the round whose dice are on the table.
 */
export function hasFolded({ seat, status, hand, faceDown }, settled) {
  if (status === "folded") return true;
  if (!settled?.showdown || !(hand || faceDown) || seat === settled.winner) return false;
  return settled.showdown.every((each) => each.seat !== seat);
}
