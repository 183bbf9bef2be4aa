// Text for events and turn prompts. Sentences about hands and why they win come from the API.

import { describeRemoval, YOU_WERE_REMOVED } from "./ending.js";
import { count, describeHand, signed } from "./figures.js";
import { describeSearch, isArranged } from "./match.js";
import { isSeated, nameOf } from "./names.js";
import { hasTimedOut, isCancelled, wasRemoved } from "./presence.js";
import { describeRematchWait } from "./rematch.js";

/** Returns undefined for an event that needs no text, or whose type is unknown. */
export function describeEvent(event, game) {
  const name = event.seat === null ? null : nameOf(game, event.seat);
  const hand = event.hand && describeHand(event.hand, game.rules);
  switch (event.type) {
    case "joined":
      return `${name} has joined.`;
    case "started":
      return "The game begins.";
    case "anted":
      return `Everyone antes ${event.amount}.`;
    case "bet":
      return `${name} bets ${event.amount}.`;
    case "called":
      return event.amount ? `${name} calls ${event.amount}.` : `${name} checks.`;
    case "raised":
      return `${name} raises by ${event.amount}.`;
    case "folded":
      return `${name} folds.`;
    case "missed":
      return `${name} missed a move, so the server makes it.`;
    case "left":
      if (event.by_owner) return describeRemoval(game, event.seat);
      return event.reason === "timeout" ? `${name} ran out of time.` : `${name} has left.`;
    case "rolled":
      return hand ? `${name} rolls ${hand}.` : `${name} rolls.`;
    case "rerolled": {
      if (!event.indices.length) return `${name} keeps the hand.`;
      const reroll = `${name} rerolls ${count(event.indices.length, "die", "dice")}`;
      return hand ? `${reroll} and has ${hand}.` : `${reroll}.`;
    }
    case "round_settled":
      return [...describeShowdown(event, game), describeRound(event, game)].join(" ");
  }
}

/** At an open table, each hand was told as it was thrown. */
function describeShowdown({ showdown }, game) {
  if (!game.hidden) return [];
  return showdown.map(
    ({ seat, hand }) => `${nameOf(game, seat)} shows ${describeHand(hand, game.rules)}.`,
  );
}

/** How a seat gave up the round that has these events, or null if it did not. */
export function describeExit(seat, events) {
  const exits = events.filter((event) => event.seat === seat);
  if (exits.some(({ type }) => type === "folded")) return "folded";
  if (hasTimedOut(seat, exits)) return "timed out";
  if (wasRemoved(seat, exits)) return "removed";
  return exits.some(({ type }) => type === "left" || type === "finished") ? "left" : null;
}

/** `rerolls` has the number of dice in each of a hidden hand's rerolls. Keeping it counts as 0. */
export function describeFaceDown(rerolls, briefly) {
  if (!rerolls.length) return "Face down";
  const thrown = rerolls.filter(Boolean);
  if (!thrown.length) return "Kept the hand";
  if (briefly && thrown.length > 1) return `Rerolled ${thrown.join("+")}`;
  const [first, ...later] = thrown;
  return [`Rerolled ${count(first, "die", "dice")}`, ...later].join(", then ");
}

export function describeRound(round, game) {
  // At a table, the explanation itself says who won what.
  const opening = round.showdown ? `Round ${round.round}:` : `${roundHeadline(round, game)}.`;
  return `${opening} ${round.explanation}`;
}

export function roundHeadline({ round, winner, hands, credit_changes: changes }, game) {
  if (hands.length === 1) return `Round ${round}: ${hands[0].label}`;
  if (winner === null) return `Round ${round} is a tie`;
  return `${nameOf(game, winner)} wins round ${round} (${signed(changes[winner])})`;
}

/** The alert for a player of `seats` who is in another tab, or null if there is none. */
export function describeNews(before, game, seats) {
  if (!seats.length) return null;
  if (isCancelled(game) && !before.result) return "The game was cancelled";
  if (game.result) return game.next_game_id === before.next_game_id ? null : "There is a rematch";
  if (before.phase === "waiting" && game.phase !== "waiting") return "The game has begun";
  const due = game.turn_deadline && game.turn !== before.turn && seats.includes(game.turn);
  return due ? "Your turn" : null;
}

/** The prompt for the current turn, addressed to whoever plays `seats`. */
export function describeTurn(game, seats, events) {
  if (game.phase === "waiting") return describeWait(game, seats);
  const { seat, rerolls_left: left } = game.players[game.turn];
  const name = nameOf(game, seat);
  if (!seats.includes(seat)) {
    const verb = game.phase === "raise" ? "bet" : game.phase;
    return `${describeStanding(game, seats, events)}Waiting for ${name} to ${verb}…`;
  }
  const owed = game.betting?.to_call;
  const prompts = {
    bet: "place your bet.",
    roll: "roll the dice.",
    raise: owed ? `it costs ${count(owed, "credit")} to stay in.` : "staying in costs nothing.",
    reroll: `pick dice to throw again (${count(left, "reroll")} left).`,
  };
  return `${name}, ${prompts[game.phase] ?? "it is your turn."}`;
}

function describeStanding({ players }, seats, events) {
  if (seats.length !== 1) return "";
  const words = {
    folded: "You folded. ",
    out: "You are out of credits. ",
    left: describeOwnDeparture(seats[0], events),
    empty: "This rematch began without you, so you are watching. ",
  };
  return words[players[seats[0]].status] ?? "";
}

function describeOwnDeparture(seat, events) {
  if (wasRemoved(seat, events)) return `${YOU_WERE_REMOVED} `;
  return hasTimedOut(seat, events) ? "You ran out of time, and are out. " : "You are out. ";
}

function describeWait(game, seats) {
  const { players, pool, previous_game_id: previous } = game;
  if (pool && !seats.length) return "You are only watching. This match is waiting for players.";
  if (pool) return describeSearch(game);
  if (!seats.length && previous) return "You are only watching. A rematch keeps its players.";
  if (!seats.length) return "You are only watching. To play, ask for the invite link.";
  if (!isSeated(players[seats[0]])) return "Your seat is kept until the others start.";
  const mayStart = players[seats[0]].actions.includes("start");
  if (previous && (mayStart || isArranged(game))) return describeRematchWait(game, mayStart);
  const awaited = players.filter(({ status }) => status === "waiting");
  if (players.length === 2) return "Waiting for the second player to join…";
  return `Waiting for ${count(awaited.length, "more player")}…`;
}
