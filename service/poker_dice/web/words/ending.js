// How a game ended, and why its winner won.

import { count, listed, signed } from "./figures.js";
import { nameOf } from "./names.js";
import { gainOf, hasUnequalPurses } from "./purses.js";

/** The leaver of a duel with no set length or goal does not concede it. */
export const isOpenDuel = ({ mode, rounds, wins }) => mode === "duel" && !rounds && !wins;

export function gameHeadline(game) {
  const { winner, places } = game.result;
  if (winner !== null) return `${nameOf(game, winner)} wins the game`;
  return places ? "The game is a draw" : "Game over";
}

/** `leaver` is the seat whose quit or timeout ended the game, if one did. */
export function describeEnd(game, leaver) {
  return [describeCause(game, leaver), describeMerit(game, leaver)].filter(Boolean).join(" ");
}

function describeCause(game, leaver) {
  const { reason, winner } = game.result;
  const broke = game.players.filter(({ status }) => status === "out");
  switch (reason) {
    case "rounds_played":
      return "The last round has been played.";
    case "wins_reached":
      return `${nameOf(game, winner)} was first to ${count(game.wins, "win")}.`;
    case "out_of_credits": {
      const names = listed(broke.map(({ seat }) => nameOf(game, seat)));
      return `${names} ${broke.length === 1 ? "is" : "are"} out of credits.`;
    }
    case "quit":
      return `${nameOf(game, leaver)} left the game.`;
    case "timeout":
      return `${nameOf(game, leaver)} ran out of time.`;
    case "unmatched":
      return "No opponent was found.";
    default:
      return "The game has ended.";
  }
}

function describeMerit(game, leaver) {
  const { reason, places, winner } = game.result;
  if (!places || reason === "wins_reached") return null;
  const openDuel = leaver !== null && isOpenDuel(game);
  const [best, next] = game.players
    .filter(({ status }) => openDuel || status === "playing" || status === "folded")
    .sort((a, b) => places[a.seat] - places[b.seat]);
  const name = nameOf(game, best.seat);
  if (!next) return `${name} is the last one in the game.`;
  if (game.wins && best.rounds_won !== next.rounds_won) {
    return `${name} has won more rounds, ${best.rounds_won} to ${next.rounds_won}.`;
  }
  if (winner === null) return describeDraw(game, best);
  const lead = hasUnequalPurses(game)
    ? `${name} has the greater gain, ${signed(gainOf(best))} to ${signed(gainOf(next))}.`
    : `${name} has more credits, ${best.credits} to ${next.credits}.`;
  return openDuel ? `With no limit on rounds, credits decide: ${lead}` : lead;
}

function describeDraw(game, leader) {
  if (!hasUnequalPurses(game)) return `The leaders have ${count(leader.credits, "credit")} each.`;
  return `The leaders have the same gain, ${signed(gainOf(leader))}.`;
}

/** Summarises a single-seat game for whoever plays `seats`. `events` is its whole history. */
export function summarise({ starting_credits: start, players }, events, seats) {
  const [{ name, credits }] = players;
  const hands = events.filter(({ type }) => type === "round_settled").map((each) => each.hands[0]);
  if (!hands.length) return "No round was played to its end.";
  const best = hands.reduce((a, b) => (b.strength > a.strength ? b : a));
  const ends = seats.length ? "You end" : `${name} ends`;
  const purse = start
    ? ` ${ends} with ${count(credits, "credit")} (${signed(credits - start)}).`
    : "";
  return `${count(hands.length, "round")} played. Best hand: ${best.description}.${purse}`;
}
