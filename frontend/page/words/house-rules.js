// What is wrong with a set of house rules, and what to do about it.

import { signed, spell } from "./figures.js";
import { describeProblem } from "./problems.js";
import { describeRules } from "./terms.js";

export const NEEDS_A_HAND = "Tick at least one hand.";
export const NEEDS_PAYOUTS = "To play these rules for credits, tick “Payouts”.";

const ADVICE = {
  out_of_range: ({ min, max }, { hand }) =>
    `${hand} needs a payout: a whole number from ${signed(min)} to ${max.toLocaleString("en")}.`,
  category_unreachable: adviseOnUnreachable,
  hand_without_category: adviseOnMissing,
};

/** The position in `categories`, and the field in that row, that a problem is about, if any. */
export function rowAtFault(problem) {
  const [, field, index, part] = problem.errors?.[0]?.pointer?.split("/") ?? [];
  return field === "categories" ? { index, part } : null;
}

/** `categories` and `faces` are those of the refused rules. `labels` has every category's label. */
export function describeRefusal(problem, { categories, labels, faces }) {
  const row = rowAtFault(problem);
  const { code, values } = problem.errors?.[0] ?? {};
  if (!row || !ADVICE[code]) return describeProblem(problem);
  return ADVICE[code](values, { hand: labels.get(categories[row.index]), labels, faces });
}

export function describeUnpaid(chosen, used) {
  return `There are no payouts in ${chosen.name}, so this game uses ${used.name}.`;
}

export function describeReplacing(saved) {
  return `This browser keeps one set of house rules, so you lose yours: ${describeRules(saved)}.`;
}

function adviseOnUnreachable({ taken_by: takenBy, can_reorder: canReorder }, { hand, labels }) {
  if (!takenBy) return `These dice cannot make ${hand}. Untick it, or change the dice.`;
  const advice = canReorder
    ? `Move it above ${labels.get(takenBy)}, or untick it.`
    : "Each one that fits it makes a higher hand, so untick it.";
  return `No throw would count as ${hand}. ${advice}`;
}

function adviseOnMissing({ dice }, { faces }) {
  const allDiffer = new Set(dice).size === dice.length;
  const fitting = allDiffer ? "“Highest Card”" : "a hand that it fits";
  const fault = `The throw ${spell(dice, { faces })} would make no hand.`;
  return `${fault} Tick ${fitting}, or tick “Nothing” and keep it last.`;
}
