// Who is in a game, who is gone, and why.

import { isMatchPool } from "../pools.js";
import { hasMovedItself } from "./attendance.js";

const PLAYED_TO_AN_END = ["timeout", "rounds_played", "wins_reached", "out_of_credits"];

export const isInGame = ({ status }) => status === "playing" || status === "folded";

export const humansIn = ({ players }) => players.filter(({ kind }) => kind !== "bot");

export const hasDice = (game) => Boolean(game.last_round) || game.players.some(({ hand }) => hand);

const isUndecided = ({ result, players }) => result?.places === null && players.length > 1;

/** A game for several that ended before there was any contest, and before any throw. */
export const isCalledOff = (game) => isUndecided(game) && !hasDice(game);

export const isCancelled = ({ result }) => result?.reason === "cancelled";

/** The owner's game, in which no human moved. A duel's rematch that times out only looks alike. */
export const isUnattended = (game) =>
  isUndecided(game) && !game.previous_game_id && PLAYED_TO_AN_END.includes(game.result.reason);

/** A match in which no human moved. The API still names a winner: whoever was left. */
export function isVoid(game) {
  const humans = humansIn(game).filter(({ status }) => status !== "empty");
  if (!isMatchPool(game.pool) || game.rated || !game.result?.places || humans.length < 2) {
    return false;
  }
  // With bots, the last human may play the game out, unrated.
  const hasBots = game.players.some(({ kind }) => kind === "bot");
  return !hasBots || !(game.last_round || humans.some(({ hand }) => hand));
}

/** A seat that was kept for the visitor stays empty if its rematch starts without them. */
export const isWatching = ({ players }, seats) =>
  seats.every((seat) => players[seat].status === "empty");

/** A seat's status does not say why it is gone. The event that removed it does. */
export const hasTimedOut = (seat, events) =>
  events.some((event) => event.seat === seat && event.reason === "timeout");

/** Only the seat's last departure counts, since a waiting table's seat may change hands. */
export const wasRemoved = (seat, events) =>
  Boolean(events.findLast((event) => event.seat === seat && "by_owner" in event)?.by_owner);

/** Every seat counts once the first round is over. At a hidden table, only the events tell. */
export function hasMoved(game, { seat, hand }, events) {
  if (game.grace_moves) return hasMovedItself(seat, events);
  if (game.round > 1 || hand) return true;
  return events.some((event) => event.seat === seat && event.type === "rolled");
}

/** Until then, leaving a match is free. */
export function hasHumanMoved(game, events) {
  return humansIn(game).some((player) => hasMoved(game, player, events));
}

/** The other humans of a match, if none of them played and `seat` loses nothing by moving on. */
export function noShows(game, seat, events) {
  if (!isMatchPool(game.pool) || seat === null || !isInGame(game.players[seat])) return [];
  const others = humansIn(game).filter((each) => each.seat !== seat && each.status !== "empty");
  if (others.some(({ status }) => status !== "left")) return [];
  if (!hasHumanMoved(game, events)) return others;
  // The game is rated by now, so it must be played out against any bots.
  const neverCame = (each) => hasTimedOut(each.seat, events) && !hasMoved(game, each, events);
  return game.result?.reason === "timeout" && others.every(neverCame) ? others : [];
}
