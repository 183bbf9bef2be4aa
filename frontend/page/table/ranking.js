// The ruleset's hands, best first, with those on the table picked out.

import { drawSmallHand } from "../dice.js";
import { byId, html } from "../dom.js";
import { signed } from "../words/figures.js";
import { nameOf } from "../words/names.js";
import { hasFolded } from "./folded.js";

export class Ranking {
  #rows = new Map();

  constructor(ruleset, withPayouts) {
    for (const { category, label, example, payout } of ruleset.categories) {
      const holders = html("small", { class: "holders" });
      const row = html(
        "tr",
        {},
        html("th", { scope: "row" }, html("span", { class: "label" }, label, holders)),
        html("td", {}, drawSmallHand(example, ruleset)),
        withPayouts && html("td", { class: "payout" }, signed(payout)),
      );
      this.#rows.set(category, { row, holders });
      byId("ranking").append(row);
    }
  }

  show(game, settled) {
    const inPlay = game.players.filter(
      (player) => player.status !== "left" && !hasFolded(player, settled),
    );
    for (const [category, { row, holders }] of this.#rows) {
      const holding = inPlay.filter(({ hand }) => hand?.category === category);
      const names = holding.map(({ seat }) => nameOf(game, seat));
      row.classList.toggle("held", names.length > 0);
      holders.textContent = names.join(", ");
    }
  }
}
