// A table's rematch, which waits for its players to sit down again.

import { isAmongStrangers, isArrangedRematch } from "./match.js";
import { isSeated, namesOf } from "./names.js";
import { humansIn, isCalledOff } from "./presence.js";

/** @import * as Api from "poker-dice" */

// Milliseconds. A rematch waits until it expires, but by then its other players have moved on.
const LONGEST_WAIT = 10 * 60_000;

/**
 * @param {Api.Game} game
 * @param {boolean} mayStart
 */
export function describeRematchWait(game, mayStart) {
  const awaited = game.players.filter(({ status }) => status === "waiting");
  const names = namesOf(game, awaited);
  const waiting = `Waiting for ${names}${isAmongStrangers(game) ? ", who may have moved on" : ""}`;
  return mayStart ? `${waiting}. You can start without them.` : `${waiting}…`;
}

/**
 * Whether it is a rematch of an arranged game that the visitor, or everyone else, has passed over.
 * @param {{ game: Api.Game, seats: number[] }} entry
 * @param {number} now
 */
export function isUnacceptedRematch({ game, seats }, now) {
  if (!isArrangedRematch(game)) return false;
  if (isCalledOff(game) || !seats.some((seat) => isSeated(game.players[seat]))) return true;
  const isAlone = game.phase === "waiting" && humansIn(game).filter(isSeated).length < 2;
  return isAlone && now - Date.parse(game.created_at) > LONGEST_WAIT;
}
