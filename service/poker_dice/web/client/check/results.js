// Compares each result in a history with what the throws and bets before it lead to.

import { isThrow } from "../games/history.js";
import { Round } from "./round.js";

/** @import * as Api from "poker-dice" */

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Api.Score | null | undefined} hand */
const summaryOf = (hand) => hand && [hand.dice, hand.category, hand.strength];

/**
 * An older server has only the game's `starting_credits`.
 * @param {Api.Game} game
 * @param {number} seat
 */
const purseOf = (game, seat) => game.players[seat].starting_credits ?? game.starting_credits ?? 0;

/**
 * Describes the first result that does not follow from the events before it, or returns null.
 * @param {Api.Game} game
 * @param {Api.Event[]} events
 * @param {Api.Ruleset} ruleset
 */
export function findFalseResult(game, events, ruleset) {
  // Ignore the seats that join and leave before a table starts.
  const played = events.slice(events.findIndex(({ type }) => type === "started") + 1);
  const seats = game.players.filter(({ status }) => status !== "empty").map(({ seat }) => seat);
  const credits = game.players.map(({ seat }) => (seats.includes(seat) ? purseOf(game, seat) : 0));
  let round = new Round(1, seats, credits);
  for (const event of played) {
    if (event.type === "round_settled") {
      const result = round.settle(game.mode, ruleset);
      const fault = findDifference(event, result, game);
      if (fault) return `The result of round ${event.round} ${fault}.`;
      round = round.next(result.credits);
    } else if (round.isAbandonedBy(event)) {
      return `Round ${round.number} has no result.`;
    } else if (event.type === "finished" && played.some(isThrow)) {
      const fault = findFalseEnding(event, round, game, played);
      if (fault) return fault;
    } else {
      round.apply(event);
    }
  }
  return null;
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
  if (shown.round !== expected.round) return "is out of order";
  if (!same(bySeat(hands), bySeat(showdown))) return "does not have the hands that were thrown";
  if (shown.winner !== expected.winner) return "names the wrong winner";
  if (mode === "solo") return null;
  if (!same(shown.bets, expected.bets)) return "does not have the bets that were made";
  /** @type {(entries: { seat: number, place: number, won: number }[]) => unknown} */
  const shares = (entries) => entries.map(({ seat, place, won }) => [seat, place, won]);
  if (shown.showdown && !same(shares(shown.showdown), shares(showdown))) {
    return "does not share the pot as the hands demand";
  }
  const paid = same([shown.credit_changes, shown.credits], [expected.changes, expected.credits]);
  return paid ? null : "has credits that do not follow from its hands and bets";
}

/**
 * @param {Api.FinishedEvent} shown
 * @param {Round} round The one that the game ended in, or that would have come next.
 * @param {Api.Game} game
 * @param {Api.Event[]} events
 */
function findFalseEnding(shown, round, game, events) {
  if (game.mode === "solo") return null;
  const credits = round.creditsAtFinish(game.mode, shown.seat);
  if (!same(shown.credits, credits)) return "The final credits do not follow from the rounds.";
  if (game.mode === "credits") return null;

  // Leaving concedes a duel only if it has a set length or goal.
  const concedes = game.mode === "table" || game.rounds || game.wins;
  const ranked = round.inGame.filter((seat) => !concedes || seat !== shown.seat);
  const roundsWon = (/** @type {number} */ seat) =>
    events.filter((event) => event.type === "round_settled" && event.winner === seat).length;
  const gain = (/** @type {number} */ seat) => credits[seat] - purseOf(game, seat);
  const leaders = highest(game.wins ? highest(ranked, roundsWon) : ranked, gain);
  const winner = leaders.length === 1 ? leaders[0] : null;
  const agreed = shown.winner === winner && game.result?.winner === winner;
  return agreed ? null : "The game's result names the wrong winner.";
}

/**
 * The seats that share the highest merit.
 * @param {number[]} seats
 * @param {(seat: number) => number} merit
 */
function highest(seats, merit) {
  const best = Math.max(...seats.map(merit));
  return seats.filter((seat) => merit(seat) === best);
}
