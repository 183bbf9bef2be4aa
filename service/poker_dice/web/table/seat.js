// One player's name, credits and dice.

import { drawDie } from "../dice.js";
import { html } from "../dom.js";
import { count } from "../wording.js";

const TUMBLE = [
  { transform: "translateY(-45%) rotate(-300deg) scale(0.6)", opacity: 0.2 },
  { transform: "translateY(4%) rotate(14deg) scale(1.04)", opacity: 1, offset: 0.7 },
  { transform: "none" },
];

export class Seat {
  element;
  #rules;
  #dice;
  #name = html("h2", { dir: "auto" });
  #purse = html("p", { class: "purse" });
  #hand = html("p", { class: "hand" });

  constructor(rules, onMark) {
    this.#rules = rules;
    this.#dice = Array.from({ length: rules.dice_count }, (_, index) => {
      const die = html("button", { class: "die", type: "button" });
      die.onclick = () => onMark(index);
      return die;
    });
    this.element = html(
      "div",
      { class: "seat", role: "group" },
      html("div", { class: "seat-head" }, this.#name, this.#purse),
      html("div", { class: "dice" }, ...this.#dice),
      this.#hand,
    );
  }

  show(player, { onTurn, absent, won, markable, marked }) {
    const name = absent ? "Free seat" : player.name;
    this.element.setAttribute("aria-label", name);
    this.element.classList.toggle("on-turn", onTurn);
    this.element.classList.toggle("won", won);
    this.#name.textContent = name;
    this.#purse.replaceChildren(...drawPurse(player));
    this.#hand.textContent = player.hand?.description ?? "";
    this.#dice.forEach((die, index) => {
      this.#showDie(die, index, player.hand);
      die.disabled = !markable;
      die.classList.toggle("marked", marked.includes(index));
      die.ariaPressed = markable ? marked.includes(index) : null;
      if (markable) die.setAttribute("aria-keyshortcuts", index + 1);
      else die.removeAttribute("aria-keyshortcuts");
    });
  }

  /** Animates the dice at `indices`, or all of them. */
  tumble(indices = [...this.#dice.keys()]) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    indices.forEach((index, order) => {
      const timing = { duration: 420, delay: 35 * order, easing: "ease-out", fill: "backwards" };
      this.#dice[index].animate(TUMBLE, timing);
    });
  }

  #showDie(die, index, hand) {
    const value = hand?.dice[index] ?? 0;
    const scoring = hand?.scoring_indices.includes(index) ?? false;
    const face = this.#rules.faces[value - 1] ?? "not rolled";
    die.setAttribute("aria-label", `Die ${index + 1}: ${face}${scoring ? ", scoring" : ""}`);
    die.classList.toggle("scoring", scoring);
    if (die.dataset.value === String(value)) return;
    die.dataset.value = value;
    die.replaceChildren(drawDie(value, this.#rules));
  }
}

function drawPurse({ credits, bet, rounds_won: won }) {
  if (credits === null) return [];
  return [
    bet !== null && html("span", { class: "bet" }, `Bet ${bet}`),
    won > 0 && html("span", { class: "wins" }, `${won} won`),
    html("span", { class: "credits" }, count(credits, "credit")),
  ].filter(Boolean);
}
