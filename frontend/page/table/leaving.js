// The Leave button and its dialog. They follow the live state, which playback may lag behind.

import { button, byId } from "../dom.js";
import { describeLeaving } from "../words/leaving.js";
import { nameOf } from "../words/names.js";

export class Leaving {
  #dialog = byId("leaving");
  #live;
  #leave;
  #offered;

  constructor(live, leave) {
    this.#live = live;
    this.#leave = leave;
    byId("leave").onclick = () => this.#dialog.showModal();
    byId("stay").onclick = () => this.#dialog.close();
  }

  show(played) {
    const { state: game, seats } = this.#live;
    const leavers = seats.filter((seat) => game.players[seat].actions.includes("quit"));
    byId("leave").hidden = !leavers.length;
    if (!leavers.length) return this.#dialog.close();
    this.#showCost(describeLeaving(this.#live, played));
    if (String(leavers) === this.#offered) return;
    this.#offered = String(leavers);
    const label = (seat) => (seats.length > 1 ? `${nameOf(game, seat)} leaves` : "Leave the game");
    byId("leavers").replaceChildren(
      ...leavers.map((seat) => button(label(seat), () => this.#confirm(seat), "primary")),
    );
  }

  /** A screen reader would read the same text again each time that it was set. */
  #showCost(text) {
    const cost = byId("leaving-cost");
    if (cost.textContent !== text) cost.textContent = text;
  }

  #confirm(seat) {
    this.#dialog.close();
    this.#leave(seat);
  }
}
