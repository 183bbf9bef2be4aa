// Who has turned up: a seat's own moves, and those that it missed and the service made for it.

import { attendanceOf, placedLastForMissing } from "../../client/check/attendance.js";
import { count } from "./figures.js";
import { isYou, nameOf, namesOf, takenSeats } from "./names.js";

/** @import * as Api from "poker-dice" */

/** @type {(event: Api.Event) => event is Api.MissedEvent} */
export const isMiss = (event) => event.type === "missed";

/**
 * The page has only the latest events of a long game, which has outlasted any seat's grace.
 * @param {Api.Event[]} events
 */
const isLong = (events) => events[0].seq > 1;

/**
 * @param {number} seat
 * @param {Api.Event[]} events
 */
export function hasMovedItself(seat, events) {
  return isLong(events) || attendanceOf(events, seat).hasMoved;
}

/**
 * The players whom the service has placed last, because they missed every move.
 * @param {Api.Game} game
 * @param {Api.Event[]} events
 */
export function absentees(game, events) {
  if (!game.grace_moves || isLong(events)) return [];
  return placedLastForMissing(game, events).map((seat) => game.players[seat]);
}

/**
 * @param {Api.Game} game
 * @param {Api.Event[]} events
 */
export function hasEveryoneMissed(game, events) {
  if (!game.grace_moves || isLong(events)) return false;
  /** @type {Api.Player[]} */
  const players = takenSeats(game);
  return players.every(({ seat }) => attendanceOf(events, seat).missedEveryMove);
}

/**
 * @param {Api.Game} game
 * @param {Api.Player[]} absent
 */
export function describeAbsentees(game, absent) {
  const names = namesOf(game, absent);
  const verb = absent.length === 1 ? "is" : "are";
  return `${names} missed every move, and so ${verb} placed last, whatever the dice did.`;
}

/**
 * A warning that lasts from a miss to the seat's next own move. `own` is the reader's seats.
 * @param {Api.Game} game
 * @param {number} seat
 * @param {number[]} own
 * @param {Api.Event[]} events
 */
export function describeGraceLeft(game, seat, own, events) {
  // A miss is followed by the move that the service made.
  const latest = events.filter((event) => event.seat === seat).slice(-2);
  const miss = latest.find(isMiss);
  if (!miss) return null;
  const who = isYou(seat, own) ? "You" : nameOf(game, seat);
  const missed = `${who} missed ${count(game.grace_moves - miss.grace_left, "move")}`;
  return miss.grace_left
    ? `${missed}, and may miss ${miss.grace_left} more in a row.`
    : `${missed}, and will be out after one more.`;
}

/**
 * Ends a sentence about the time for a move.
 * @param {Api.Game} game
 * @param {string} penalty
 */
export function orElse({ grace_moves: grace }, penalty) {
  return grace ? `. Miss ${grace + 1} in a row, and ${penalty}.` : `, or ${penalty}.`;
}
