// Formats numbers, dice, durations and lists for use in sentences.

const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];
const UNITS = { day: 86_400, hour: 3600, minute: 60, second: 1 };

export const count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;
export const signed = (n) => (n > 0 ? `+${n}` : String(n).replace("-", "−"));
export const rounded = (n, decimals) => Number(n.toFixed(decimals));
export const spell = (dice, { faces }) => dice.map((die) => faces[die - 1]).join(", ");
export const describeHand = (hand, rules) => `${spell(hand.dice, rules)}: ${hand.description}`;
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
export const ordinal = (place) => PLACES[place - 1];

export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  if (chance < 1 && chance > 0.999) return ">99.9%";
  return `${rounded(chance * 100, 1)}%`;
}

export function duration(seconds) {
  const [unit, length] = Object.entries(UNITS).find(([, each]) => seconds % each === 0);
  return count(seconds / length, unit);
}

/** Rounded up, so that whoever waits this long has waited enough. */
export function roughDuration(seconds) {
  const unit = ["hour", "minute"].find((each) => seconds >= 2 * UNITS[each]) ?? "second";
  return count(Math.ceil(seconds / UNITS[unit]), unit);
}
