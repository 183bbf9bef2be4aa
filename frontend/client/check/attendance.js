// Who made moves of their own. The service makes one move for each that a seat misses.

import { isThrow } from "../games/history.js";

/** @import * as Api from "poker-dice" */

export const WAGERS = ["bet", "called", "raised", "folded"];

/**
 * @param {Api.Event[]} events
 * @param {number} seat
 */
export function attendanceOf(events, seat) {
  const own = events.filter((event) => event.seat === seat);
  const moves = own.filter((event) => isThrow(event) || WAGERS.includes(event.type)).length;
  const misses = own.filter(({ type }) => type === "missed").length;
  const hasMoved = moves > misses;
  return { hasMoved, missedEveryMove: misses > 0 && !hasMoved };
}

/**
 * The seats that share a finished game's last place, because they missed every move while another
 * seat played.
 * @param {Api.Game} game
 * @param {Api.Event[]} events
 */
export function placedLastForMissing({ players, result }, events) {
  const attendance = players.map((_, seat) => attendanceOf(events, seat));
  const applies = result?.places && result.reason !== "quit";
  if (!applies || !attendance.some(({ hasMoved }) => hasMoved)) return [];
  return [...players.keys()].filter((seat) => attendance[seat].missedEveryMove);
}
