// The rounds played, newest first.

import { drawSmallHand } from "../dice.js";
import { byId, html } from "../dom.js";
import { signed } from "../wording.js";

const ROUNDS_SHOWN = 200;

export class History {
  #read = 0;

  show(game, played) {
    const list = byId("history");
    const settled = played.slice(this.#read).filter(({ type }) => type === "round_settled");
    this.#read = played.length;
    for (const result of settled) list.prepend(drawRound(result, game));
    while (list.children.length > ROUNDS_SHOWN) list.lastChild.remove();
  }
}

function drawRound({ round, hands, winner, credit_changes: changes }, { players, rules }) {
  const lines = hands.map((hand, seat) =>
    html(
      "div",
      { class: seat === winner ? "line winner" : "line" },
      html("span", { class: "who" }, html("bdi", {}, players[seat].name), ` · ${hand.label}`),
      drawSmallHand(hand.dice, rules),
      changes && html("span", { class: "change" }, signed(changes[seat])),
    ),
  );
  const number = html("span", { class: "number" }, html("span", { class: "unseen" }, "Round "));
  number.append(round);
  return html("li", {}, number, html("div", { class: "lines" }, ...lines));
}
