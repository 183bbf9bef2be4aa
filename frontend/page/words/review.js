// A review's figures in the unit of its goal, and the sentence that sums up a seat.

import { describeNoContest, isOpenDuel } from "./ending.js";
import { count, ordinal, rounded, signed } from "./figures.js";
import { isYou, nameOf, takenSeats } from "./names.js";
import { hasTimedOut, isVoid, wasRemoved } from "./presence.js";

/** `scale` turns the API's values into the unit. Luck within `slight` of another is the same. */
export const UNITS = {
  win: { name: "point", scale: 100, decimals: 1, slight: 0.05 },
  payout: { name: "credit", scale: 1, decimals: 2, slight: 0.1 },
};
const SLIGHT_ACCURACY = 1;
// In a hopeless or a certain position, giving away less than this can still make accuracy 0.
const SLIGHT_LOSS = 0.005;

const inUnits = (value, goal) => rounded(value * UNITS[goal].scale, UNITS[goal].decimals);

export const formatLuck = (luck, goal) => signed(inUnits(luck, goal));

/** A loss too small to show must not read as perfect play. */
export function formatLoss(loss, goal) {
  const smallest = 1 / 10 ** UNITS[goal].decimals;
  return loss > 0 && !inUnits(loss, goal) ? `<${smallest}` : String(inUnits(loss, goal));
}

export const whoIs = (game, seat, own) => (isYou(seat, own) ? "You" : nameOf(game, seat));

export function explainUnits(game, goal, hadFolds) {
  const missed = game.grace_moves ? " A turn with a missed move is not reviewed." : "";
  const accuracy = `Accuracy is 100% for the best rerolls and 0% for the worst.${missed}`;
  if (goal === "payout") {
    return `${accuracy} Luck is the credits that the dice brought, above or below the average.`;
  }
  const seated = takenSeats(game).length;
  const aim = seated === 1 ? "beat a perfect opponent" : "win a round";
  return [
    accuracy,
    `A point is one percentage point of the chance to ${aim}, with a tie as half a win.`,
    game.hidden && "The dice were hidden, so every rival counts as yet to roll.",
    seated > 2 && "Against several rivals the chances are estimates.",
    hadFolds && "Folded rolls are not counted, so folding bad ones looks like luck.",
    seated > 1 && "Bets are not reviewed.",
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * States how a seat rerolled, how lucky it was and how it ended. It names no cause, since bets,
 * folds and leavers also decide games, and a review does not value those. After folds it leaves
 * luck out, since only the rolls that were played on are reviewed.
 */
export function summariseSeat(game, review, seat, own, events) {
  const clauses = listClauses(game, review, seat, own, events).filter(Boolean);
  const last = clauses.pop();
  const said = clauses.length ? `${clauses.join(", ")}, and ${last}` : last;
  const summary = `${whoIs(game, seat, own)} ${said}.`;
  const noContest = describeNoContest(game);
  return noContest ? `${noContest} ${summary}` : summary;
}

export const hasFolds = (events) => events.some(({ type }) => type === "folded");

function listClauses(game, review, seat, own, events) {
  const totals = review.seats[seat];
  const hadFolds = hasFolds(events);
  const result = describeResult(game, seat, events);
  if (!totals.decisions) return ["had no turn to review", result];
  const rival = totals.accuracy === null ? undefined : chooseRival(game, review, seat);
  if (!rival) {
    const ending = hadFolds ? result : describeLuck(totals, review.goal);
    return [describePlay(totals, review.goal), ending];
  }

  const mattered = Math.max(totals.loss, rival.loss) >= SLIGHT_LOSS;
  const play = mattered ? compare(totals.accuracy - rival.accuracy, SLIGHT_ACCURACY) : "same";
  const luck = compare(totals.luck - rival.luck, UNITS[review.goal].slight);
  const how = {
    more: "more accurately than",
    same: "about as accurately as",
    less: "less accurately than",
  }[play];
  const dice = { more: "better", same: "about the same", less: "worse" }[luck];
  const whom = isYou(rival.seat, own) ? "you" : nameOf(game, rival.seat);
  return [`rerolled ${how} ${whom}`, !hadFolds && `had ${dice} luck`, result];
}

function compare(difference, slight) {
  if (Math.abs(difference) < slight) return "same";
  return difference > 0 ? "more" : "less";
}

/** The totals of the best-placed other seat that has an accuracy. */
function chooseRival({ result: { places } }, review, seat) {
  const others = review.seats.filter((each) => each.seat !== seat && each.accuracy !== null);
  return places ? others.sort((a, b) => places[a.seat] - places[b.seat])[0] : others[0];
}

function describeResult(game, seat, events) {
  const { winner, places } = game.result;
  if (!places || isVoid(game)) return null;
  const others = takenSeats(game).filter((each) => each.seat !== seat);
  const conceded = ({ status }) => status === "left" && !isOpenDuel(game);
  if (winner === seat) {
    return others.every(conceded) ? describeWalkover(others, events) : "won";
  }
  const exit = conceded(game.players[seat]) && describeOwnExit(seat, events);
  if (others.length === 1) return exit || (winner === null ? "drew" : "lost");
  const shared = others.some((each) => places[each.seat] === places[seat]);
  const place = `came ${shared ? "joint " : ""}${ordinal(places[seat])}`;
  return exit ? `${exit}, so ${place}` : place;
}

function describeOwnExit(seat, events) {
  if (wasRemoved(seat, events)) return "got removed by the server's owner";
  return hasTimedOut(seat, events) ? "ran out of time" : "dropped out";
}

function describeWalkover(others, events) {
  const who = others.length > 1 ? "the others" : "the other player";
  if (others.every(({ seat }) => wasRemoved(seat, events))) {
    return `won when the server's owner removed ${who}`;
  }
  const late = others.filter(({ seat }) => hasTimedOut(seat, events));
  if (!late.length) return `won a game that ${who} left`;
  return `won when ${who} ${late.length < others.length ? "left or " : ""}ran out of time`;
}

function describePlay({ accuracy, loss }, goal) {
  if (accuracy === null) return "had no reroll where the choice mattered";
  if (!loss) return "rerolled perfectly";
  if (!inUnits(loss, goal)) return "rerolled almost perfectly";
  return `gave away ${count(inUnits(loss, goal), UNITS[goal].name)} in rerolls`;
}

function describeLuck({ luck }, goal) {
  const size = count(inUnits(Math.abs(luck), goal), UNITS[goal].name);
  return {
    more: `gained ${size} by good luck`,
    same: "had about average luck",
    less: `lost ${size} to bad luck`,
  }[compare(luck, UNITS[goal].slight)];
}
