// Compares each result in a history with what the throws and bets before it lead to.

import { isThrow } from "../games/history.js";
import { attendanceOf, placedLastForMissing, WAGERS } from "./attendance.js";
import { finding } from "./findings.js";
import { Round } from "./round.js";

/** @import * as Api from "poker-dice" */

const MOVES = [...WAGERS, "missed", "left"];
const PLAY = [...MOVES, "started", "anted", "round_settled", "finished"];

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Api.Score | null | undefined} hand */
const summaryOf = (hand) => hand && [hand.dice, hand.played_as, hand.category, hand.strength];

/**
 * @param {Api.Game} game
 * @param {number} seat
 */
const purseOf = (game, seat) => game.players[seat].starting_credits ?? 0;

/**
 * The finding for the first result that does not follow from the events before it, or null.
 * @param {Api.Game} game
 * @param {Api.Event[]} events
 * @param {Api.Ruleset} ruleset
 */
export function findFalseResult(game, events, ruleset) {
  const play = events.filter((event) => isThrow(event) || PLAY.includes(event.type));
  const seats = [...game.players.keys()].filter((seat) => game.players[seat].status !== "empty");
  const credits = game.players.map((_, seat) => (seats.includes(seat) ? purseOf(game, seat) : 0));
  let round = new Round(1, seats, credits);
  let started = game.mode !== "table";
  for (const event of play) {
    if (round.isAbandonedBy(event)) return finding("missing_result", { round: round.number });
    if (event.type === "finished") {
      if (event !== play.at(-1)) break;
      return started ? findFalseEnding(event, round, game, play) : findFalsePlaces(event, game);
    }
    if (!started && !isThrow(event)) {
      // Ignore the seats that join and leave before a table starts.
      started = event.type === "started";
    } else if (event.type === "round_settled") {
      const result = round.settle(game.mode, ruleset);
      const fault = findDifference(event, result, game);
      if (fault) return finding(fault, { round: round.number });
      round = round.next(result.credits);
    } else if (
      (isThrow(event) || MOVES.includes(event.type)) &&
      !(started && round.allows(event))
    ) {
      return finding("not_playing", { seq: event.seq, seat: event.seat });
    } else {
      round.apply(event);
    }
  }
  return finding("missing_end");
}

/**
 * @param {Api.RoundSettledEvent} shown
 * @param {ReturnType<Round["settle"]>} expected
 * @param {Api.Game} game
 */
function findDifference(shown, expected, { mode, hidden }) {
  // At a hidden table, a lone contender takes the pot without showing its hand.
  const showdown = hidden && expected.showdown.length === 1 ? [] : expected.showdown;
  const hands = shown.showdown ?? shown.hands.map((hand, seat) => ({ seat, hand }));
  /** @type {(entries: { seat: number, hand?: Api.Score | null }[]) => unknown} */
  const bySeat = (entries) => entries.map(({ seat, hand }) => [seat, summaryOf(hand)]).sort();
  if (shown.round !== expected.round || !expected.complete) return "result_out_of_order";
  if (!same(bySeat(hands), bySeat(showdown))) return "wrong_hands";
  if (shown.winner !== expected.winner) return "wrong_round_winner";
  if (mode === "solo") return null;
  if (!same(shown.bets, expected.bets)) return "wrong_bets";
  /** @type {(entries: { seat: number, place: number, won: number }[]) => unknown} */
  const shares = (entries) => entries.map(({ seat, place, won }) => [seat, place, won]);
  if (shown.showdown && !same(shares(shown.showdown), shares(showdown))) return "wrong_shares";
  const paid = same([shown.credit_changes, shown.credits], [expected.changes, expected.credits]);
  return paid ? null : "wrong_credits";
}

/**
 * @param {Api.FinishedEvent} shown
 * @param {Round} round The one that the game ended in, or that would have come next.
 * @param {Api.Game} game
 * @param {Api.Event[]} events
 */
function findFalseEnding(shown, round, game, events) {
  const credits = round.creditsAtFinish(game.mode, shown);
  const final = [shown.credits, game.players.map((each) => each.credits)];
  if (game.mode !== "solo" && !same(final, [credits, credits])) {
    return finding("wrong_final_credits");
  }
  // A game that ends before any throw, or any human's move, is allowed to have no places.
  const humanMoved = game.players.some(
    ({ kind }, seat) => kind !== "bot" && attendanceOf(events, seat).hasMoved,
  );
  const played = events.some(isThrow) && humanMoved;
  const contested = game.players.length > 1 && (played || shown.places);
  if (!contested || shown.reason === "cancelled") return findFalsePlaces(shown, game);

  // Leaving concedes a duel only if it has a set length or goal.
  const conceded = game.rounds || game.wins ? round.inGame.filter((s) => s === shown.seat) : [];
  const departures = [...round.departures, conceded];
  const roundsWon = (/** @type {number} */ seat) =>
    events.filter((event) => event.type === "round_settled" && event.winner === seat).length;
  // Those who stayed rank by wins, then by gain. The later a seat went, the higher it is.
  const last = placedLastForMissing(game, events);
  const merits = game.players.map(({ status }, seat) => {
    if (last.includes(seat)) return [-1];
    const went = departures.findIndex((seats) => seats.includes(seat));
    if (went >= 0) return [0, went];
    const gain = credits[seat] - purseOf(game, seat);
    return status === "empty" ? null : [1, game.wins ? roundsWon(seat) : 0, gain];
  });
  return findFalsePlaces(shown, game, placesBy(merits));
}

/**
 * Both the `finished` event and the game itself show the result.
 * @param {Api.FinishedEvent} shown
 * @param {Api.Game} game
 * @param {(number | null)[] | null} places
 */
function findFalsePlaces(shown, { result }, places = null) {
  const winner = places?.filter((place) => place === 1).length === 1 ? places.indexOf(1) : null;
  if (!same([shown.winner, result?.winner], [winner, winner])) return finding("wrong_winner");
  return same([shown.places, result?.places], [places, places]) ? null : finding("wrong_places");
}

/**
 * Merits are compared by their first number that differs. Equal ones share a place.
 * @param {(number[] | null)[]} merits
 */
function placesBy(merits) {
  /** @type {(one: number[], other: number[]) => boolean} */
  const beats = (one, other) => (one.map((n, at) => n - other[at]).find(Boolean) ?? 0) > 0;
  return merits.map((own) => own && 1 + merits.filter((each) => each && beats(each, own)).length);
}
