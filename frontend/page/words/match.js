// Games with strangers: the search, whether the game is rated, and what it did to a rating.

import { isMatchPool, readPool } from "../pools.js";
import { seriesPoolOf } from "../series.js";
import { orElse } from "./attendance.js";
import { duration, ordinal, signed } from "./figures.js";
import { namesOf } from "./names.js";
import {
  hasHumanMoved,
  hasTimedOut,
  humansIn,
  isCalledOff,
  isCancelled,
  isVoid,
} from "./presence.js";

/** A match or a rematch of one. */
export const isAmongStrangers = (game) => isMatchPool(seriesPoolOf(game));

/** By matchmaking or by the owner. A game that a player has set up has a local seat. */
export const isArranged = ({ players }) => players.every(({ kind }) => kind !== "local");

export const isArrangedRematch = (game) => Boolean(game.previous_game_id) && isArranged(game);

export function describeSearch({ pool }) {
  const { bots, turn_seconds: seconds, grace_moves: grace } = readPool(pool);
  const otherwise = bots ? "bots sit down and the game is not rated" : "the match is called off";
  const missing = grace ? `missing ${grace + 1} in a row` : "missing that";
  const clock = `Against people a move has ${duration(seconds)}, and ${missing} loses the game.`;
  return `Looking for other players. If none come in time, ${otherwise}. ${clock}`;
}

/** Null where nobody would expect a rating, and before a match has found its players. */
export function describeRated(game) {
  if (!(game.pool || isArrangedRematch(game)) || isCalledOff(game)) return null;
  if (!game.pool) return "Not rated: a rematch";
  if (game.phase === "waiting") return null;
  if (game.rated) return "Rated";
  if (isCancelled(game)) return "Not rated: cancelled";
  if (isAgainstBots(game)) return "Not rated: only bots sat down";
  if (game.grace_moves) return "Not rated: too few players took part";
  return isVoid(game) && game.result.reason === "timeout"
    ? "Not rated: a player never showed up"
    : "Not rated: a player was out before the first roll";
}

/** A roll that the service makes for a missed move does not count. */
const firstMove = (game) => (game.grace_moves ? "anyone made a move" : "the first roll");

/** What is at stake, for the start of play. */
export function describeGroundRules(game) {
  const rated = describeRated(game);
  if (!rated) return "";
  if (isAgainstBots(game)) return `${rated}.`;
  return `${rated}. Move within ${duration(game.turn_seconds)}${orElse(game, "you lose")}`;
}

const isAgainstBots = (game) => humansIn(game).length < 2;

/** `ratings` is the `finished` event's, which an older game lacks. `seat` is null for a watcher. */
export function describeRatingChange(game, ratings, seat) {
  if (!ratings || seat === null) return `${describeRated(game)}.`;
  if (!ratings[seat]) return `Not rated for you: you were out before ${firstMove(game)}.`;
  const { before, after } = ratings[seat];
  if (before === after) return `Your rating stayed at ${after}.`;
  return `Your rating went from ${before} to ${after} (${signed(after - before)}).`;
}

export function describeNoShows(game, ownSeat, absent, events) {
  if (hasHumanMoved(game, events)) {
    const { ratings } = events.findLast(({ type }) => type === "finished");
    const rating = describeRatingChange(game, ratings, ownSeat);
    return `${namesOf(game, absent)} never showed up, so you win. ${rating} This is a new game.`;
  }
  const silent = absent.filter(({ seat }) => hasTimedOut(seat, events));
  const leavers = absent.filter((each) => !silent.includes(each));
  const sentences = [
    silent.length && `${namesOf(game, silent)} never showed up.`,
    leavers.length && `${namesOf(game, leavers)} left before ${firstMove(game)}.`,
    "That game is not rated, and this is a new one.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** `you` is the visitor's entry in a leaderboard. */
export function describePlace(you) {
  if (!you) return "You have no rating in this kind of game.";
  return `You are ${ordinal(you.place)}, with a rating of ${you.rating}.`;
}
