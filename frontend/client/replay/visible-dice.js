// The dice that one viewer sees at a hidden table: their own, and those of a showdown.

import { hidesDice } from "../games/hidden-hand.js";

/** @import * as Api from "poker-dice" */

/**
 * The live game's state, with the hands that are visible.
 * @param {Api.LiveGame} game
 * @returns {Api.Game}
 */
export function tableAsSeen({ state, seat, hand }) {
  if (!hidesDice(state)) return state;
  // The next round's ante fills the pot, and clears the showdown from the table.
  const result = state.pot ? null : state.last_round;
  const players = state.players.map((player) => ({
    ...player,
    hand: player.seat === seat ? hand : shownHand(result, player.seat),
  }));
  return { ...state, players };
}

/**
 * Gives a hidden throw its hand only if it is the viewer's. The update that finishes a game has the
 * rivals' hands too, which must wait for the showdown.
 * @param {Api.Event} event
 * @param {Api.Event[]} events All of the update that brought the live game to its state.
 * @param {Api.Game} before
 * @param {Api.LiveGame} game
 * @returns {Api.Event}
 */
export function eventAsSeen(event, events, before, game) {
  if (event.type !== "thrown") return event;
  if (event.seat !== game.seat || event.seat === null) return { ...event, hand: null };
  const kept = event.indices.length ? null : before.players[event.seat].hand;
  const next = event.seq - events[0].seq + 1;
  return { ...event, hand: event.hand ?? kept ?? ownHand(event.seat, events, next, game.hand) };
}

/**
 * The hand of an own throw, from what came after it. Null if it is gone without being shown.
 * @param {number} seat
 * @param {Api.Event[]} events
 * @param {number} next The index of the event after the throw.
 * @param {Api.Score | null} latest
 */
function ownHand(seat, events, next, latest) {
  for (let index = next; index < events.length; index++) {
    const event = events[index];
    const isReplaced = event.type === "thrown" && event.seat === seat && event.indices.length;
    if (isReplaced || event.type === "anted") return null;
    const shown = event.type === "round_settled" && shownHand(event, seat);
    if (shown) return shown;
  }
  return latest;
}

/**
 * @param {Api.RoundResult | null} result
 * @param {number} seat
 */
export function shownHand(result, seat) {
  return result?.showdown?.find((each) => each.seat === seat)?.hand ?? null;
}
