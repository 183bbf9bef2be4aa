// The page draws a hidden table like an open one, in which some hands lie face down.

import { isThrow } from "../../client/games/history.js";

/** Turns a `thrown` into a `rolled` or a `rerolled`, with a hand only if `table` shows one. */
export function asOpenThrow(event, table) {
  if (event.type !== "thrown") return event;
  const { indices, ...rest } = event;
  const seen = { ...rest, hand: table?.players[event.seat].hand ?? null };
  return event.throw ? { ...seen, type: "rerolled", indices } : { ...seen, type: "rolled" };
}

/**
 * The scene's game, in which a player whose dice lie face down gains `faceDown: { rerolls }`. That
 * has the number of dice in each reroll so far.
 */
export function gameAsSeen({ game, played }) {
  if (!game.hidden || game.result) return game;
  const sinceAnte = played.slice(played.findLastIndex(({ type }) => type === "anted") + 1);
  const players = game.players.map((player) => {
    const throws = sinceAnte.filter((event) => isThrow(event) && event.seat === player.seat);
    if (player.hand || !throws.length) return player;
    const rerolls = throws.filter(({ indices }) => indices).map(({ indices }) => indices.length);
    return { ...player, faceDown: { rerolls } };
  });
  return { ...game, players };
}
