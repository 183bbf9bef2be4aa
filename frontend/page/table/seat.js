// One player's name, credits and dice.

import { drawBack, drawDie } from "../dice.js";
import { button, html } from "../dom.js";
import { signed } from "../words/figures.js";
import { describeFaceDown } from "../words/play.js";
import { PHRASES } from "../words/reactions.js";
import { drawSmiley } from "./smiley.js";

const TUMBLE = [
  { transform: "translateY(-45%) rotate(-300deg) scale(0.6)", opacity: 0.2 },
  { transform: "translateY(4%) rotate(14deg) scale(1.04)", opacity: 1, offset: 0.7 },
  { transform: "none" },
];
const TURN_OVER = [{ transform: "rotateY(90deg)" }, { transform: "none" }];
const FACE_DOWN = "face down";
const REACTION_MILLISECONDS = 5000;

export class Seat {
  element;
  #rules;
  #dice;
  #remove;
  #reaction;
  #wasFaceDown = false;
  #name = html("h2", { dir: "auto" });
  #tags = html("span", { class: "tags" });
  #away = html("span", { class: "tag away" }, "away");
  #purse = html("p", { class: "purse" });
  #hand = html("p", { class: "hand" });

  constructor(rules, { onMark, onRemove }) {
    this.#rules = rules;
    this.#remove = button("Remove", onRemove, "small remove");
    this.#dice = Array.from({ length: rules.dice_count }, (_, index) => {
      const die = html("button", { class: "die", type: "button", "data-key": index + 1 });
      die.onclick = () => onMark(index);
      return die;
    });
    this.element = html(
      "div",
      { class: "seat", role: "group" },
      html("div", { class: "seat-name" }, this.#name, this.#tags),
      this.#purse,
      html("div", { class: "dice" }, ...this.#dice),
      this.#hand,
      this.#remove,
    );
  }

  /** `classes` maps each CSS class to whether the element has it. A `gain` of 0 is not shown. */
  show(player, { name, label, tags, note, gain, classes, markable, marked, removable }) {
    this.element.setAttribute("aria-label", label);
    for (const [className, on] of Object.entries(classes))
      this.element.classList.toggle(className, on);
    this.#name.textContent = name;
    this.#tags.replaceChildren(...tags.map((tag) => html("span", { class: "tag" }, tag)));
    this.#purse.replaceChildren(...drawPurse(player, gain));
    this.#hand.textContent = note ?? describeDice(player, classes.compact);
    this.#remove.hidden = !removable;
    this.#remove.setAttribute("aria-label", `Remove ${label}`);
    this.#dice.forEach((die, index) => {
      this.#showDie(die, index, player);
      die.disabled = !markable;
      die.classList.toggle("marked", marked.includes(index));
      die.ariaPressed = markable ? marked.includes(index) : null;
      if (markable) die.setAttribute("aria-keyshortcuts", index + 1);
      else die.removeAttribute("aria-keyshortcuts");
    });
    if (this.#wasFaceDown && player.hand) this.#animate(TURN_OVER);
    this.#wasFaceDown = Boolean(player.faceDown);
  }

  showAway(isAway) {
    if (isAway) this.#tags.after(this.#away);
    else this.#away.remove();
  }

  showReaction(code) {
    const reaction = html("p", { class: "reaction" }, drawSmiley(code), PHRASES.get(code));
    this.#reaction?.remove();
    this.#reaction = reaction;
    this.element.append(reaction);
    setTimeout(() => reaction.remove(), REACTION_MILLISECONDS);
  }

  /** Animates the dice at `indices`, or all of them. */
  tumble(indices) {
    this.#animate(TUMBLE, indices);
  }

  #animate(frames, indices = [...this.#dice.keys()]) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    indices.forEach((index, order) => {
      const timing = { duration: 420, delay: 35 * order, easing: "ease-out", fill: "backwards" };
      this.#dice[index].animate(frames, timing);
    });
  }

  #showDie(die, index, { hand, faceDown }) {
    const { faces, wild } = this.#rules;
    const value = faceDown ? FACE_DOWN : (hand?.dice[index] ?? 0);
    const scoring = hand?.scoring_indices.includes(index) ?? false;
    const about = [
      faceDown ? FACE_DOWN : (faces[value - 1] ?? "not rolled"),
      value === wild && "wild",
      scoring && "scoring",
    ];
    die.setAttribute("aria-label", `Die ${index + 1}: ${about.filter(Boolean).join(", ")}`);
    die.classList.toggle("scoring", scoring);
    if (die.dataset.value === String(value)) return;
    die.dataset.value = value;
    die.replaceChildren(faceDown ? drawBack() : drawDie(value, this.#rules));
  }
}

function describeDice({ hand, faceDown }, briefly) {
  if (faceDown) return describeFaceDown(faceDown.rerolls, briefly);
  return hand?.[briefly ? "label" : "description"] ?? "";
}

function drawPurse({ credits, bet, rounds_won: won }, gain) {
  if (credits === null) return [];
  const unit = html("span", { class: "unit" }, credits === 1 ? " credit" : " credits");
  const change = gain && html("span", { class: "gain" }, ` (${signed(gain)})`);
  return [
    bet > 0 && html("span", { class: "bet" }, `Bet ${bet}`),
    won > 0 && html("span", { class: "wins" }, `${won} won`),
    html("span", { class: "credits" }, html("span", {}, String(credits), unit, change)),
  ].filter(Boolean);
}
