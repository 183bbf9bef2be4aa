// Counts down to the turn's deadline. Only the server ends a turn.

import { serverNow } from "../client/server-time.js";
import { byId } from "../dom.js";
import { announce } from "../notices.js";

const URGENT_SECONDS = 10;

export class TurnClock {
  #element = byId("clock");
  #deadline = null;

  constructor(signal) {
    const ticking = setInterval(() => this.show(this.#deadline), 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  show(deadline) {
    this.#deadline = deadline;
    this.#element.hidden = deadline === null;
    if (deadline === null) return;
    const seconds = Math.max(0, Math.round((Date.parse(deadline) - serverNow()) / 1000));
    const urgent = seconds <= URGENT_SECONDS;
    if (urgent && !this.#element.classList.contains("urgent")) announce(`${seconds} seconds left.`);
    this.#element.classList.toggle("urgent", urgent);
    this.#element.textContent = format(seconds);
  }
}

function format(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours) return `${hours} h ${minutes} min`;
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}
