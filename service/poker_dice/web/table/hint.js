// The API's advice, with the chances of each final hand as bars.

import { byId, html } from "../dom.js";
import { announce } from "../notices.js";
import { percent, signed, spell } from "../wording.js";

export function showHint(advice, game, ruleset) {
  byId("hint").hidden = !advice;
  if (!advice) return;
  const { indices, value, odds } = advice.best;
  const { dice } = game.players[game.turn].hand;
  const thrown = indices.map((index) => dice[index]);
  const what = thrown.length ? `Reroll ${spell(thrown, game.rules)}.` : "Keep the hand.";
  const why = describeValue(advice.goal, value, game);
  byId("advice").replaceChildren(html("strong", {}, what), ` ${why}`);
  announce(`Hint: ${what} ${why}`);

  const possible = ruleset.categories.filter(({ category }) => odds[category] > 0);
  byId("odds").replaceChildren(...possible.map((row) => drawBar(row.label, odds[row.category])));
  byId("hint").scrollIntoView({ block: "nearest" });
}

function describeValue(goal, value, { players }) {
  if (goal === "payout") return `That nets ${signed(Number(value.toFixed(2)))} credits on average.`;
  const against = players.length > 1 ? "the round" : "against a perfect opponent";
  return `That wins ${against} ${percent(value)} of the time, counting a tie as half.`;
}

function drawBar(label, chance) {
  const bar = html("span", { class: "bar" });
  // The Content-Security-Policy forbids style attributes, but not this.
  bar.style.width = `${chance * 100}%`;
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, label),
    html("td", { class: "track" }, html("span", {}, bar)),
    html("td", {}, percent(chance)),
  );
}
