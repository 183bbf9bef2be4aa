// The categories of a house ruleset: which count, their order, their payouts and their odds.

import { drawBar } from "../bar.js";
import { byId, html } from "../dom.js";
import { percent } from "../words/figures.js";

const LOSS = -1;

export class HandList {
  #rows = new Map();
  #list = byId("hands");
  #onChange;
  // Whether the payouts were typed or came with the rules, and so are no mere suggestion.
  #hasChosenPayouts = false;

  /** `labels` has every category that there is, in the usual order. */
  constructor(labels, onChange) {
    this.#onChange = onChange;
    for (const [category, label] of labels)
      this.#rows.set(category, this.#drawRow(category, label));
    this.#list.append(...[...this.#rows.values()].map(({ element }) => element));
  }

  /** The ticked hands, best first. An empty payout is "", since null would mean "no payouts". */
  read() {
    return this.#ticked().map(({ category, payout }) => ({
      category,
      payout: payout.value && payout.valueAsNumber,
    }));
  }

  /** The categories that are ticked, or would be if the dice allowed, best first. */
  wanted() {
    return this.#inOrder()
      .filter(({ counts, ruledOut }) => counts.checked || ruledOut)
      .map(({ category }) => category);
  }

  /**
   * Ticks and orders the rows as in `ruleset`. The others stay where they are, and those in
   * `ruledOut` are still wanted.
   */
  fill({ categories, modes }, ruledOut) {
    const listed = categories.map(({ category }) => this.#rows.get(category));
    const elements = listed.map(({ element }) => element);
    const order = this.#inOrder().map((row) =>
      listed.includes(row) ? elements.shift() : row.element,
    );
    this.#list.append(...order);
    for (const row of this.#rows.values()) {
      row.counts.checked = listed.includes(row);
      row.ruledOut = !row.counts.checked && ruledOut.includes(row.category);
    }
    this.#setPayouts(categories.map(({ payout }) => payout ?? 0));
    this.#hasChosenPayouts = modes.includes("credits");
  }

  /**
   * After a change of dice, unticks the wanted hands that are `unreachable`, and ticks the rest.
   * A ticked hand that is only too low in the list stays, so that the author is told to move it.
   */
  fitToDice(unreachable) {
    for (const category of this.wanted()) {
      const row = this.#rows.get(category);
      const found = unreachable.find((each) => each.category === category);
      row.ruledOut = Boolean(found) && (row.ruledOut || !found.can_reorder);
      row.counts.checked = !row.ruledOut;
    }
  }

  /** The worst hand loses the stake, and each better one pays a credit more. */
  suggestPayouts() {
    if (this.#hasChosenPayouts) return;
    const worstFirst = this.#ticked().map((_, rank) => rank || LOSS);
    this.#setPayouts(worstFirst.reverse());
  }

  /** The payout box or else the checkbox of a hand, by its position among the ticked ones. */
  controlAt({ index, part }) {
    return this.#ticked()[index][part === "payout" ? "payout" : "counts"];
  }

  /** Clears the odds if `odds` is null. */
  showOdds(odds) {
    for (const { category, chance } of this.#rows.values()) {
      const found = odds?.categories.find((each) => each.category === category);
      chance.replaceChildren(
        ...(found ? [drawBar(found.probability), percent(found.probability)] : []),
      );
    }
  }

  #inOrder() {
    return [...this.#list.children].map(({ dataset }) => this.#rows.get(dataset.category));
  }

  #ticked() {
    return this.#inOrder().filter(({ counts }) => counts.checked);
  }

  /** `payouts` are for the ticked hands. Any other pays what the next ticked hand below it does. */
  #setPayouts(payouts) {
    let next = 0;
    for (const { counts, payout } of this.#inOrder()) {
      payout.value = payouts[next] ?? LOSS;
      if (counts.checked) next += 1;
    }
  }

  #drawRow(category, label) {
    const counts = html("input", { type: "checkbox", name: "counts" });
    const limits = { min: LOSS, max: 1000, value: 0, required: "", "aria-label": `${label} pays` };
    const payout = html("input", { type: "number", name: "payout", ...limits });
    const chance = html("span", { class: "chance" });
    const element = html("li", { "data-category": category }, html("label", {}, counts, label));
    const arrow = (symbol, direction, move) => {
      const attributes = {
        type: "button",
        class: "arrow",
        "aria-label": `Move ${label} ${direction}`,
      };
      return Object.assign(html("button", attributes, symbol), { onclick: move });
    };
    // Move the neighbour instead of this row, since moving an element loses its focus.
    const swap = (neighbour, side) => {
      if (!neighbour) return;
      element[side](neighbour);
      this.#onChange();
    };
    element.append(
      chance,
      payout,
      arrow("↑", "up", () => swap(element.previousElementSibling, "after")),
      arrow("↓", "down", () => swap(element.nextElementSibling, "before")),
    );
    const row = { category, element, counts, payout, chance, ruledOut: false };
    counts.oninput = () => (row.ruledOut = false);
    payout.oninput = () => (this.#hasChosenPayouts = true);
    return row;
  }
}
