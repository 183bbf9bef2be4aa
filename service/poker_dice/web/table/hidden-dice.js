// What one viewer sees of a hidden table. The rest of the page draws it like an open one, in which
// some hands are missing.

import { isThrow, roundOnTable } from "./replay.js";

/**
 * Turns each `thrown` into a `rolled` or a `rerolled`, with a hand only if it is the viewer's.
 * The move that finishes a game has rivals' hands too, which must wait for the showdown.
 * `events` must end at the live game's present state.
 */
export function eventsAsSeen(events, { seat, hand }) {
  const ownThrows = events.filter((event) => event.type === "thrown" && event.seat === seat);

  function ownHand(event) {
    const next = ownThrows[ownThrows.indexOf(event) + 1];
    if (event.hand || next?.round === event.round) return event.hand;
    // The live hand is gone if the same update has begun the next round, so try the showdown first.
    return shownAtShowdown(events, event.round, seat) ?? (next ? null : hand);
  }

  return events.map((event) => {
    if (event.type !== "thrown") return event;
    const { indices, ...rest } = event;
    const seen = { ...rest, hand: event.seat === seat ? ownHand(event) : null };
    return event.throw ? { ...seen, type: "rerolled", indices } : { ...seen, type: "rolled" };
  });
}

/**
 * The scene's game, with the hands that the viewer may see. A player whose dice lie face down gains
 * `faceDown: { rerolls }`, which has the number of dice in each reroll so far.
 */
export function gameAsSeen({ game, played, playing }, live) {
  if (!game.hidden || game.result) return game;
  const round = roundOnTable(played);
  const events = played.filter((event) => event.round === round);
  const players = game.players.map((player) => {
    const { seat } = player;
    const throws = events.filter((event) => isThrow(event) && event.seat === seat);
    if (!throws.length) return { ...player, hand: null };
    const current = !playing && seat === live.seat ? live.hand : null;
    const hand = shownAtShowdown(events, round, seat) ?? current ?? throws.at(-1).hand;
    const rerolls = throws.filter(({ indices }) => indices).map(({ indices }) => indices.length);
    return hand ? { ...player, hand } : { ...player, hand: null, faceDown: { rerolls } };
  });
  return { ...game, players };
}

function shownAtShowdown(events, round, seat) {
  const result = events.find((event) => event.type === "round_settled" && event.round === round);
  return result?.showdown.find((each) => each.seat === seat)?.hand;
}
