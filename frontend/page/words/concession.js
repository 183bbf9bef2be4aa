// Why a seat that had a bet in a round was not in its showdown.

/** @import * as Api from "poker-dice" */

/** @param {Api.Event} event */
export const isConcession = ({ type }) => type === "folded" || type === "left";

/** @param {Api.FoldedEvent | Api.LeftEvent} [event] Missing if it is older than those fetched. */
export function describeConcession(event) {
  if (!event) return "gave up";
  if (event.type === "folded") return "folded";
  if (event.by_owner) return "was removed";
  return event.reason === "timeout" ? "ran out of time" : "left";
}
