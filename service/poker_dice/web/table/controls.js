// The buttons for what the API says a seat may do now, and the keys that press them.

import { byId, html } from "../dom.js";

export class Controls {
  #seats;
  #commands;
  #lastFocused;

  constructor(seats, commands) {
    this.#seats = seats;
    this.#commands = commands;
    // Keys work only while the focus is in the game, so they get in no other control's way.
    byId("game").onkeydown = pressShortcut;
    byId("game").focus({ preventScroll: true });

    const dialog = byId("leaving");
    byId("leave").onclick = () => dialog.showModal();
    byId("stay").onclick = () => dialog.close();
    byId("quit").onclick = () => {
      dialog.close();
      commands.quit();
    };
  }

  show(game, marked, busy) {
    const allowed = new Set(this.#seats.flatMap((seat) => game.players[seat].actions));
    byId("leave").hidden = !allowed.has("quit");
    byId("leave").disabled = busy;
    if (!allowed.has("quit")) byId("leaving").close();
    // The old buttons stay while a move plays out, so that nothing jumps under a finger.
    if (busy) for (const button of byId("controls").children) button.disabled = true;
    else byId("controls").replaceChildren(...this.#buttons(game, allowed, marked));
  }

  /** Runs `draw`, and moves the focus on if that removed or disabled the element that had it. */
  keepingFocus(draw) {
    const game = byId("game");
    const before = document.activeElement;
    if (before !== game) this.#lastFocused = before.dataset.control;
    draw();
    const lost = [game, document.body].includes(before) || !before.isConnected || before.disabled;
    if (!lost) return;
    const next =
      game.querySelector(`[data-control="${this.#lastFocused}"]:enabled`) ??
      game.querySelector(".die:enabled, #controls .primary:enabled");
    (next ?? game).focus({ preventScroll: true });
  }

  *#buttons(game, allowed, marked) {
    const { bet, roll, reroll, keep, hint, check, rematch } = this.#commands;
    if (allowed.has("bet")) {
      for (let amount = game.bet_limits.min; amount <= game.bet_limits.max; amount++) {
        yield drawButton(`Bet ${amount}`, () => bet(amount), { key: amount, primary: true });
      }
    }
    if (allowed.has("roll")) yield drawButton("Roll", roll, { key: "R", primary: true });
    if (allowed.has("reroll")) {
      const label = marked.length ? `Reroll ${marked.length}` : "Reroll";
      yield drawButton("Hint", hint, { key: "H" });
      yield drawButton("Keep hand", keep, { key: "K" });
      yield drawButton(label, reroll, { key: "R", primary: true, disabled: !marked.length });
    }
    if (game.result) yield drawButton("Check the dice", check, {});
    if (game.next_game_id) yield drawButton("Go to the rematch", rematch, { primary: true });
    else if (allowed.has("rematch")) yield drawButton("Rematch", rematch, { primary: true });
  }
}

function drawButton(label, onclick, { key, primary, disabled = false }) {
  const attributes = {
    class: primary ? "button primary" : "button",
    type: "button",
    "aria-keyshortcuts": key,
    "data-control": label,
  };
  const shown = key && html("kbd", { "aria-hidden": true }, String(key));
  return Object.assign(html("button", attributes, label, shown), { onclick, disabled });
}

function pressShortcut(event) {
  const { key, repeat, ctrlKey, metaKey, altKey, target } = event;
  // A held Enter would otherwise run through every button that the focus moves on to.
  if (repeat && key === "Enter") event.preventDefault();
  if (repeat || ctrlKey || metaKey || altKey || target.closest("input, dialog")) return;
  const buttons = byId("game").querySelectorAll("[aria-keyshortcuts]:enabled");
  const button = [...buttons].find(
    (each) => each.getAttribute("aria-keyshortcuts") === key.toUpperCase(),
  );
  if (!button) return;
  event.preventDefault();
  // With the focus on it, a screen reader says whether the die is now marked.
  button.focus({ preventScroll: true });
  button.click();
}
