// The rounds played, newest first. Earlier ones are fetched on request.

import { isThrow } from "../../client/games/history.js";
import { byId } from "../dom.js";
import { drawRound } from "./past-round.js";

export const EVENTS_PER_PAGE = 500;

export class History {
  #list = byId("history");
  #earlier = byId("earlier");
  #live;
  #fail;
  #past;
  #events = [];
  #read = 0;
  #isRevealed = false;

  constructor(live, past, fail) {
    this.#live = live;
    this.#fail = fail;
    this.#past = past;
    this.#earlier.onclick = async () => {
      this.#earlier.disabled = true;
      await this.#showEarlier().catch(fail);
      this.#earlier.disabled = false;
    };
  }

  show(game, played) {
    const isFirst = this.#read === 0;
    // Unlike `played`, `past` has every hand of a hidden game that was over when it was opened.
    const added = isFirst ? this.#past : played.slice(this.#read);
    this.#read += added.length;
    if (isFirst || added.length > EVENTS_PER_PAGE) {
      this.#startFrom(added);
    } else {
      this.#events.push(...added);
      this.#list.prepend(...this.#drawRounds(added, game));
    }
    if (game.hidden && game.result && !this.#isRevealed) this.#reveal().catch(this.#fail);
  }

  #startFrom(events) {
    this.#events = events.slice(-EVENTS_PER_PAGE);
    this.#list.replaceChildren(...this.#drawRounds(this.#events, this.#live.state));
    this.#earlier.hidden = this.#events[0].seq === 1;
  }

  async #showEarlier() {
    const [oldest] = this.#events;
    const events = await this.#live.history({ before: oldest.seq, limit: EVENTS_PER_PAGE });
    if (this.#events[0] !== oldest) return;
    this.#events.unshift(...events);
    const undrawn = this.#events.filter(({ round }) => round <= oldest.round);
    this.#list.append(...this.#drawRounds(undrawn, this.#live.state));
    this.#earlier.hidden = events[0].seq === 1;
  }

  // Read afresh, since the events that came during the game have no dice.
  async #reveal() {
    this.#isRevealed = true;
    if (this.#events.filter(isThrow).every(({ hand }) => hand)) return;
    this.#startFrom(await this.#live.history({ limit: EVENTS_PER_PAGE }));
  }

  /** The rounds that end among `events`. One whose beginning is not here yet has to wait. */
  #drawRounds(events, game) {
    const [oldest] = this.#events;
    return events
      .filter(({ type }) => type === "round_settled" || type === "finished")
      .filter(({ round }) => round > oldest.round || oldest.seq === 1)
      .map((end) => drawRound(end, this.#eventsOf(end.round), game))
      .filter(Boolean)
      .reverse();
  }

  #eventsOf(round) {
    return this.#events.filter((event) => event.round === round);
  }
}
