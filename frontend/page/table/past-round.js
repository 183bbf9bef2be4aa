// One round in the history: each seat's hand, and what it won or lost.

import { isThrow } from "../../client/games/history.js";
import { drawSmallHand } from "../dice.js";
import { html } from "../dom.js";
import { isMiss } from "../words/attendance.js";
import { count, signed } from "../words/figures.js";
import { nameOf } from "../words/names.js";
import { describeExit } from "../words/play.js";

/** @import * as Api from "poker-dice" */
/**
 * @typedef {object} Line
 * @property {number} seat
 * @property {Api.Score | null} [hand]
 * @property {string | null} note
 * @property {number} [change] In credits.
 * @property {boolean} [won]
 */

/**
 * Null for the game's end, unless that cut a round short after a throw.
 * @param {Api.RoundSettledEvent | Api.FinishedEvent} end
 * @param {Api.Event[]} events All of that round's.
 * @param {Api.Game} game
 */
export function drawRound(end, events, game) {
  const isSettled = end.type === "round_settled";
  if (!isSettled && !wasCutShort(events)) return null;
  const lines = isSettled ? settledLines(end, events, game) : unsettledLines(end, events, game);
  const label = html("span", { class: "unseen" }, "Round ");
  return html(
    "li",
    {},
    html("span", { class: "number" }, label, String(end.round)),
    html(
      "div",
      { class: "lines" },
      !isSettled && html("small", { class: "cut-short" }, "Not played to its end"),
      ...lines.map((line) => drawLine(line, events, game)),
    ),
  );
}

/** @param {Api.Event[]} events */
function wasCutShort(events) {
  return events.some(isThrow) && events.every(({ type }) => type !== "round_settled");
}

/**
 * @param {number} seat
 * @param {Api.Event[]} events
 */
function lastHandOf(seat, events) {
  const throws = events.filter(isThrow).filter((event) => event.seat === seat);
  return throws.at(-1)?.hand;
}

/**
 * @param {Api.RoundSettledEvent} result
 * @returns {{ seat: number, hand?: Api.Score }[]}
 */
function contendersIn({ showdown, hands, winner }) {
  if (!showdown) return hands.map((hand, seat) => ({ seat, hand }));
  // At a hidden table, a lone contender does not show its hand.
  return showdown.length || winner === null ? showdown : [{ seat: winner }];
}

/**
 * @param {Api.RoundSettledEvent} result
 * @param {Api.Event[]} events
 * @param {Api.Game} game
 * @returns {Line[]}
 */
function settledLines(result, events, game) {
  const contenders = contendersIn(result);
  const gaveUp = game.players
    .filter(({ seat }) => result.bets?.[seat] && contenders.every((each) => each.seat !== seat))
    .map(({ seat }) => ({ seat, hand: undefined }));
  return [...contenders, ...gaveUp].map(({ seat, hand }) => {
    const won = seat === result.winner;
    const change = result.credit_changes?.[seat];
    if (hand) return { seat, hand, note: null, change, won };
    const revealed = game.hidden && game.result ? lastHandOf(seat, events) : null;
    const note = won ? "did not show" : (describeExit(seat, events) ?? "out of the round");
    return { seat, hand: revealed, note, change, won };
  });
}

/**
 * @param {Api.FinishedEvent} finished
 * @param {Api.Event[]} events
 * @param {Api.Game} game
 * @returns {Line[]}
 */
function unsettledLines({ credits }, events, { players, last_round: last }) {
  const lines = players.map(({ seat, starting_credits: purse }) => ({
    seat,
    hand: lastHandOf(seat, events),
    note: describeExit(seat, events),
    change: credits ? credits[seat] - (last?.credits?.[seat] ?? purse ?? 0) : undefined,
  }));
  return lines.filter(({ hand, note, change }) => hand || note || change);
}

/**
 * @param {Line} line
 * @param {Api.Event[]} events
 * @param {Api.Game} game
 */
function drawLine({ seat, hand, note, change, won }, events, game) {
  const about = [hand?.label, note].filter(Boolean).join(", ");
  const misses = events.filter((event) => isMiss(event) && event.seat === seat).length;
  return html(
    "div",
    { class: won ? "line winner" : "line" },
    html(
      "span",
      { class: "who" },
      html("bdi", {}, nameOf(game, seat)),
      about && ` · ${about}`,
      misses > 0 && html("small", { class: "missed" }, ` Missed ${count(misses, "move")}`),
    ),
    hand && drawSmallHand(hand.dice, game.rules),
    change !== undefined && html("span", { class: "change" }, signed(change)),
  );
}
