// The button that offers reactions. Its menu lies over the table, so that nothing moves.

import { button, html } from "../dom.js";
import { preferences, savePreferences } from "../preferences.js";
import { describeUnsent, PHRASES } from "../words/reactions.js";
import { drawSmiley } from "./smiley.js";

/** @import * as Api from "poker-dice" */

// Milliseconds. The second tap of a double tap must not reach what lies under the menu.
const LINGER = 450;

const readPreferences = /** @type {() => { muteReactions?: boolean }} */ (preferences);

export const areReactionsMuted = () => Boolean(readPreferences().muteReactions);

export class ReactionMenu {
  element;
  #live;
  #opener = button(drawSmiley(), () => this.#setOpen(this.#menu.hidden), "small");
  #choices = html("div", { class: "reaction-choices" });
  #mute = html("input", { type: "checkbox" });
  #status = html("span", { role: "status" });
  #menu = html(
    "div",
    { class: "reaction-menu" },
    this.#choices,
    html("p", {}, html("label", {}, this.#mute, "Mute reactions"), this.#status),
  );
  #isSending = false;

  /**
   * @param {Api.LiveGame} live
   * @param {AbortSignal} signal
   */
  constructor(live, signal) {
    this.#live = live;
    this.element = html("span", { class: "reactions" }, this.#opener, this.#menu);
    this.#opener.setAttribute("aria-label", "Reactions");
    this.#mute.onchange = () => savePreferences({ muteReactions: this.#mute.checked });
    for (const [code, phrase] of PHRASES) {
      const choice = button(phrase, () => this.#send(code));
      choice.prepend(drawSmiley(code));
      this.#choices.append(choice);
    }
    const closeIfElsewhere = (/** @type {Event} */ { target }) => {
      if (!this.element.contains(target)) this.#setOpen(false);
    };
    const closeOnEscape = (/** @type {KeyboardEvent} */ { key }) => {
      if (key === "Escape") this.#setOpen(false);
    };
    document.addEventListener("click", closeIfElsewhere, { signal });
    document.addEventListener("keydown", closeOnEscape, { signal });
    this.#setOpen(false);
  }

  /** @param {{ hasCompany: boolean, mayReact: boolean }} offer A watcher may only mute. */
  show({ hasCompany, mayReact }) {
    // An open menu stays, or a tap that is meant for it would land on the table.
    this.element.classList.toggle("alone", !hasCompany);
    this.#choices.hidden = !mayReact;
  }

  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    if (this.#menu.contains(document.activeElement)) this.#opener.focus({ preventScroll: true });
    this.#menu.hidden = !isOpen;
    this.#opener.setAttribute("aria-expanded", isOpen);
    this.#mute.checked = areReactionsMuted();
    this.#status.textContent = "";
  }

  /** @param {string} code */
  async #send(code) {
    if (this.#isSending) return;
    this.#isSending = true;
    this.#status.textContent = "";
    try {
      await this.#live.react(code);
      await new Promise((resolve) => setTimeout(resolve, LINGER));
      this.#setOpen(false);
    } catch (error) {
      this.#status.textContent = describeUnsent(/** @type {Api.Problem} */ (error).code);
    }
    this.#isSending = false;
  }
}
