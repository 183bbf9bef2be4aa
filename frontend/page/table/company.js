// The others at the table: who is away, how many watch, and their reactions.

import { announce } from "../notices.js";
import { isSeated, nameOf } from "../words/names.js";
import { describeAbsence, describeReaction, PHRASES } from "../words/reactions.js";
import { areReactionsMuted, ReactionMenu } from "./reaction-menu.js";

/** @import * as Api from "poker-dice" */
/** @import { Seats } from "./seats.js" */

/** @type {Api.Presence} */
const UNKNOWN = { here: [], away: [], watchers: 0 };

export class Company {
  #live;
  #seats;
  #menu;
  #presence = UNKNOWN;
  /** @type {Set<number>} */
  #announcedAway = new Set();

  /**
   * @param {Api.LiveGame} live
   * @param {Seats} seats
   * @param {AbortSignal} signal
   */
  constructor(live, seats, signal) {
    this.#live = live;
    this.#seats = seats;
    this.#menu = new ReactionMenu(live, signal);
    document.querySelector(".table-head > div")?.after(this.#menu.element);
    live.onReaction((reaction) => this.#showReaction(reaction));
  }

  get watchers() {
    return this.#presence.watchers;
  }

  /**
   * A seat that has left says so already.
   * @param {number} seat
   */
  isAway(seat) {
    const { seats, state } = this.#live;
    const isExpected = !seats.includes(seat) && state.players[seat].status !== "left";
    return isExpected && this.#presence.away.includes(seat);
  }

  /** @param {Api.Presence | null} presence */
  follow(presence) {
    this.#presence = presence ?? UNKNOWN;
    const { state } = this.#live;
    for (const { seat } of state.players) {
      const wasAway = this.#announcedAway.has(seat);
      const hasChanged = wasAway ? this.#presence.here.includes(seat) : this.isAway(seat);
      if (!hasChanged) continue;
      if (wasAway) this.#announcedAway.delete(seat);
      else this.#announcedAway.add(seat);
      announce(describeAbsence(nameOf(state, seat), !wasAway));
    }
  }

  show() {
    const { seats, state } = this.#live;
    const mayReact = seats.some((seat) => isSeated(state.players[seat]));
    const hasRivals = this.#presence.here.some((seat) => !seats.includes(seat));
    this.#menu.show({ hasCompany: hasRivals || (mayReact && this.watchers > 0), mayReact });
    for (const { seat } of state.players) this.#seats.showAway(seat, this.isAway(seat));
  }

  /** @param {Api.Reaction} reaction */
  #showReaction({ seat, reaction: code }) {
    const { seats, state } = this.#live;
    if (!PHRASES.has(code) || (areReactionsMuted() && !seats.includes(seat))) return;
    this.#seats.showReaction(seat, code);
    announce(describeReaction(nameOf(state, seat), code));
  }
}
