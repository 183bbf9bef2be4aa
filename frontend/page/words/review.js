// A review's figures in the unit of its goal, and the sentence that sums up a seat.

import { describeNoContest, isOpenDuel } from "./ending.js";
import { count, ordinal, rounded, signed } from "./figures.js";
import { isYou, nameOf, takenSeats } from "./names.js";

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
export function summariseSeat(game, review, seat, own, hadFolds) {
  const clauses = listClauses(game, review, seat, own, hadFolds).filter(Boolean);
  const last = clauses.pop();
  const said = clauses.length ? `${clauses.join(", ")}, and ${last}` : last;
  const summary = `${whoIs(game, seat, own)} ${said}.`;
  const noContest = describeNoContest(game);
  return noContest ? `${noContest} ${summary}` : summary;
}

function listClauses(game, review, seat, own, hadFolds) {
  const totals = review.seats[seat];
  if (!totals.decisions) return ["had no turn to review", describeResult(game, seat)];
  const rival = totals.accuracy === null ? undefined : chooseRival(game, review, seat);
  if (!rival) {
    const ending = hadFolds ? describeResult(game, seat) : describeLuck(totals, review.goal);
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
  return [`rerolled ${how} ${whom}`, !hadFolds && `had ${dice} luck`, describeResult(game, seat)];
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

function describeResult(game, seat) {
  const { winner, places } = game.result;
  if (!places) return null;
  const others = takenSeats(game).filter((each) => each.seat !== seat);
  const conceded = ({ status }) => status === "left" && !isOpenDuel(game);
  if (winner === seat) {
    if (!others.every(conceded)) return "won";
    return `won a game that ${others.length > 1 ? "the others" : "the other player"} left`;
  }
  if (conceded(game.players[seat])) return "dropped out";
  if (others.length === 1) return winner === null ? "drew" : "lost";
  const shared = others.some((each) => places[each.seat] === places[seat]);
  return `came ${shared ? "joint " : ""}${ordinal(places[seat])}`;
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
