// How a game ended, and why its winner won.

import { absentees, describeAbsentees, hasEveryoneMissed } from "./attendance.js";
import { count, signed } from "./figures.js";
import { nameOf, namesOf, takenSeats } from "./names.js";
import {
  hasDice,
  hasMoved,
  isCalledOff,
  isCancelled,
  isInGame,
  isUnattended,
  isVoid,
  wasRemoved,
} from "./presence.js";
import { gainOf, hasUnequalPurses, isAhead } from "./purses.js";

/** The leaver of a duel with no set length or goal does not concede it. */
export const isOpenDuel = ({ mode, rounds, wins }) => mode === "duel" && !rounds && !wins;

export function gameHeadline(game) {
  const { winner, places } = game.result;
  if (isVoid(game)) return "No contest";
  if (winner !== null) return `${nameOf(game, winner)} wins the game`;
  if (isCancelled(game)) return "Cancelled";
  if (isUnattended(game)) return "Nobody turned up";
  if (!places) return isCalledOff(game) ? "Called off" : "Game over";
  return places.some((place) => place > 1) ? "A tie for first place" : "The game is a draw";
}

/** `leaver` is the seat whose quit or timeout ended the game, if one did. */
export function describeEnd(game, leaver, events) {
  const sentences = [
    describeNoContest(game) ?? describeCause(game, leaver, events),
    isCancelled(game) && game.pot !== null && hasDice(game) && "Any bets on the table went back.",
    ...explainPlaces(game, leaver, events),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Null unless the game was cancelled or nobody turned up. */
export function describeNoContest(game) {
  if (isUnattended(game)) return "No player made a move in time, so the game has no winner.";
  if (!isCancelled(game)) return null;
  const wasContest = game.players.length > 1 && hasDice(game);
  return `The server's owner cancelled the game${wasContest ? ", so it has no winner" : ""}.`;
}

function describeCause(game, leaver, events) {
  const { reason } = game.result;
  const broke = game.players.filter(({ status }) => status === "out");
  switch (reason) {
    case "rounds_played":
      return "The last round has been played.";
    case "wins_reached":
      return `${nameOf(game, firstToWins(game).seat)} was first to ${count(game.wins, "win")}.`;
    case "out_of_credits":
      return `${namesOf(game, broke)} ${broke.length === 1 ? "is" : "are"} out of credits.`;
    case "quit":
      if (wasRemoved(leaver, events)) return describeRemoval(game, leaver);
      return `${nameOf(game, leaver)} left the game.`;
    case "timeout": {
      const absent = game.pool && !hasMoved(game, game.players[leaver], events);
      return `${nameOf(game, leaver)} ${absent ? "never showed up, and " : ""}ran out of time.`;
    }
    case "unmatched":
      if (wasRemoved(leaver, events)) return "The server's owner ended the search.";
      return leaver === null ? "No opponent was found." : "The search was given up.";
    default:
      return "The game has ended.";
  }
}

export const YOU_WERE_REMOVED = "The server's owner removed you.";

export const describeRemoval = (game, seat) => `The server's owner removed ${nameOf(game, seat)}.`;

/** Not the winner, if the service won those rounds for a seat that missed every move. */
const firstToWins = ({ players, wins }) => players.find(({ rounds_won: won }) => won >= wins);

function explainPlaces(game, leaver, events) {
  if (isVoid(game)) return [];
  const [low, high] = [describeLowPlaces(game), describePlaces(game, leaver, events)];
  return haveSeveralStayed(game) ? [low, high] : [high, low];
}

const haveSeveralStayed = ({ players }) => players.filter(isInGame).length > 1;

function describePlaces(game, leaver, events) {
  const { reason, places } = game.result;
  if (places && reason !== "quit" && hasEveryoneMissed(game, events)) {
    return `Everyone missed every move. ${describeMerit(game, leaver) ?? ""}`.trim();
  }
  const absent = absentees(game, events);
  if (!absent.length) return describeMerit(game, leaver);
  const why = describeAbsentees(game, absent);
  const [best, next] = game.players
    .filter((player) => isInGame(player) && !absent.includes(player))
    .sort((a, b) => places[a.seat] - places[b.seat]);
  if (!next || (reason === "wins_reached" && firstToWins(game) === best)) return why;
  return `${why} Of the others, ${describeLeadAmong(game, best, next)}`;
}

function describeMerit(game, leaver) {
  const { reason, places } = game.result;
  if (!places || reason === "wins_reached") return null;
  const openDuel = leaver !== null && isOpenDuel(game);
  const ranked = game.players
    .filter((player) => openDuel || isInGame(player))
    .sort((a, b) => places[a.seat] - places[b.seat]);
  const [best, next] = ranked;
  if (!next) return `${nameOf(game, best.seat)} is the last one in the game.`;
  const lead = describeLead(game, best, next);
  if (openDuel && game.result.winner !== null) {
    return `With no limit on rounds, credits decide: ${lead}`;
  }
  const leavers = game.players.filter((each) => each.status === "left" && !ranked.includes(each));
  if (leavers.every((each) => isAhead(game, best, each))) return lead;
  // "Those" are the seats that stayed, which `describeLowPlaces` has just mentioned.
  return `Of those, ${describeLeadAmong(game, best, next)}`;
}

/** Needed where a leaver is placed below a seat that was not ahead of it. */
function describeLowPlaces(game) {
  const { places } = game.result;
  const taken = takenSeats(game);
  if (!places || taken.length < 3) return null;
  const leavers = taken.filter(({ status }) => status === "left");
  // Where only one seat stayed, "the last one in the game" already explains equal credits.
  const isSurprising = (rival, leaver) =>
    haveSeveralStayed(game) ? !isAhead(game, rival, leaver) : isAhead(game, leaver, rival);
  const hasOvertaken = (rival, leaver) =>
    places[rival.seat] < places[leaver.seat] && isSurprising(rival, leaver);
  const overtakers = taken.filter((rival) => leavers.some((each) => hasOvertaken(rival, each)));
  if (!overtakers.length) return null;
  const who = game.turn_seconds ? "Players who leave or run out of time" : "Leavers";
  return `${who} rank below all who stay${overtakers.every(isInGame) ? "" : " longer"}.`;
}

function describeLeadAmong(game, best, next) {
  return game.result.winner === null ? describeTie(game, best) : describeLead(game, best, next);
}

function describeLead(game, best, next) {
  const name = nameOf(game, best.seat);
  if (game.wins && best.rounds_won !== next.rounds_won) {
    return `${name} has won more rounds, ${best.rounds_won} to ${next.rounds_won}.`;
  }
  if (game.result.winner === null) return `The leaders have ${describeEqualMerit(game, best)}.`;
  return hasUnequalPurses(game)
    ? `${name} has the greater gain, ${signed(gainOf(best))} to ${signed(gainOf(next))}.`
    : `${name} has more credits, ${best.credits} to ${next.credits}.`;
}

function describeTie(game, best) {
  const tied = game.players.filter(({ seat }) => game.result.places[seat] === 1);
  return `${namesOf(game, tied)} have ${describeEqualMerit(game, best)}.`;
}

function describeEqualMerit(game, player) {
  if (!hasUnequalPurses(game)) return `${count(player.credits, "credit")} each`;
  return `the same gain, ${signed(gainOf(player))}`;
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
