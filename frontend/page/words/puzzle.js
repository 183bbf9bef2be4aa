// Text for the daily puzzle.

import { count, describeHand, percent } from "./figures.js";

export const RIVAL = "Rival";
export const TASK = "Pick the dice to throw again, for the best chance to beat your rival.";
export const FINISH_YESTERDAYS = "Finish yesterday’s puzzle";

const EARLY = "A puzzle opened before its day counts only if you play it again on that day.";
const LATE = "A puzzle opened after its day does not count towards a streak.";

const DAY = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

export const namePuzzle = (date) => `Puzzle of ${DAY.format(new Date(date))}`;

export function describePosition(index, { hand, rival }, rules) {
  const [theirs, own] = [rival, hand].map((each) => describeHand(each, rules));
  return `Position ${index + 1}. Your rival has ${theirs}. You have ${own}.`;
}

/** Each way's `chances` are the visitor's and then, if that choice was not best, the best's. */
export function describeReason(ways) {
  const gain = ({ chances: [own, best] }) => (best === undefined ? own : best - own);
  const { label, chances } = ways.reduce((a, b) => (gain(b) > gain(a) ? b : a));
  const [own, best] = chances.map(percent);
  if (!best) return `Your likeliest way to win is ${label}, at ${own}.`;
  return `The best choice gains most from ${label}: ${best} against your ${own}.`;
}

export function describeScore({ decisions, accuracy }) {
  const best = decisions.filter(({ grade }) => grade === "best").length;
  // Rounded down, like the figure in the text to share.
  return `${best} of ${decisions.length} best, with ${Math.floor(accuracy)}% accuracy`;
}

export function describeStreak(days, { isToday, isPast, onTime }) {
  return joinSentences(
    !onTime && (isPast ? LATE : EARLY),
    describeDays(days),
    isToday && onTime && "There is a new puzzle tomorrow.",
  );
}

export function describeToday({ days, doneToday }) {
  return joinSentences(doneToday && "Today’s puzzle is done.", describeDays(days));
}

export function describeOtherDay({ isPast, onTime }) {
  if (onTime) return "This puzzle is from another day, but it still counts.";
  return isPast ? "This puzzle is from another day." : EARLY;
}

/** Ends the sentence that FINISH_YESTERDAYS begins. */
export const describeFinishing = (atStake) =>
  atStake ? "today to keep your streak." : "and it still counts.";

const describeDays = (days) => days > 0 && `Your streak is ${count(days, "day")}.`;

const joinSentences = (...sentences) => sentences.filter(Boolean).join(" ");
