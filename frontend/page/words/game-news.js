// What a player is told about a game of theirs that is not on the screen.

import { describeRemoval, gameHeadline, YOU_WERE_REMOVED } from "./ending.js";
import { ordinal } from "./figures.js";
import { describeRated, describeRatingChange } from "./match.js";
import { isSeated, isYou, nameOf, takenSeats } from "./names.js";
import { isCalledOff, isCancelled, isInGame, isUnattended, isVoid } from "./presence.js";

/** @import * as Api from "poker-dice" */
/**
 * @typedef {object} GameNews
 * @property {"waiting" | "begun" | "over"} stage
 * @property {string} text
 * @property {string} [title] For the tab, if the news should draw the player's attention.
 */

/**
 * @param {GameNews["stage"]} stage
 * @param {string} title
 * @returns {GameNews}
 */
const alertOf = (stage, title, text = `${title}.`) => ({ stage, title, text });

export const SEAT_LOST = alertOf("over", "You no longer have a seat");
export const EXPIRED = alertOf("over", "Your game has expired");

/**
 * Null if none of `seats` is taken.
 * @param {Api.Game} game
 * @param {number[]} seats
 * @param {Api.FinishedEvent} [finished]
 * @returns {GameNews | null}
 */
export function describeAwaited(game, seats, finished) {
  const own = seats.map((seat) => game.players[seat]).filter(isSeated);
  if (!own.length) return null;
  if (game.phase === "waiting") {
    return { stage: "waiting", text: "Your game is waiting for players." };
  }
  if (isCancelled(game)) return alertOf("over", "Your game was cancelled");
  if (game.result?.reason === "unmatched") return alertOf("over", "No opponent was found");
  if (game.result) {
    // A small screen cuts the end off.
    const sentences = [
      describeDeparture(game, seats, finished),
      describeRating(game, seats, finished),
      `${gameHeadline(game)}.`,
    ];
    return alertOf("over", "Your game is over", sentences.filter(Boolean).join(" "));
  }
  if (own.some(isInGame)) return alertOf("begun", "Your game has begun");
  return alertOf("over", "You are out of your game", "Your game began, and you are now out of it.");
}

/**
 * What a finished game's headline leaves unsaid, for a list.
 * @param {Api.Game} game
 * @param {number[]} seats
 * @param {Api.FinishedEvent} [finished]
 */
export function describeListedEnd(game, seats, finished) {
  const sentences = [
    describeDeparture(game, seats, finished),
    describeOwnPlace(game, seats),
    describeRating(game, seats, finished),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Api.Game["result"]} result */
export const isQuitContest = (result) => result?.reason === "quit" && result.places !== null;

/**
 * Names the seat whose going ended the game. Whoever went last is the best placed of those gone.
 * @param {Api.Game} game
 * @param {number[]} seats
 * @param {Api.FinishedEvent} [finished]
 */
function describeDeparture(game, seats, finished) {
  const { reason, places } = game.result ?? {};
  if (!(reason === "timeout" || isQuitContest(game.result)) || isUnattended(game)) return null;
  const [last] = game.players
    .filter(({ status }) => status === "left")
    .sort((a, b) => (places?.[a.seat] ?? 0) - (places?.[b.seat] ?? 0));
  const who = isYou(last.seat, seats) ? "You" : nameOf(game, last.seat);
  if (finished?.by_owner) {
    return who === "You" ? YOU_WERE_REMOVED : describeRemoval(game, last.seat);
  }
  if (reason === "quit") return `${who} dropped out.`;
  const isNoShow = isVoid(game) && who !== "You";
  return isNoShow ? `${who} never showed up.` : `${who} ran out of time.`;
}

/**
 * @param {Api.Game} game
 * @param {number[]} seats
 */
function describeOwnPlace(game, seats) {
  const place = seats.length === 1 && game.result?.places?.[seats[0]];
  if (!place || place === 1 || takenSeats(game).length < 3 || isVoid(game)) return null;
  const why = game.players[seats[0]].status === "left" ? ", as you were out before the end" : "";
  return `You came ${ordinal(place)}${why}.`;
}

/**
 * @param {Api.Game} game
 * @param {number[]} seats
 * @param {Api.FinishedEvent} [finished]
 */
function describeRating(game, seats, finished) {
  if (isCalledOff(game) || !describeRated(game)) return null;
  return game.rated ? describeRatingChange(game, finished?.ratings, seats[0]) : "Not rated.";
}
