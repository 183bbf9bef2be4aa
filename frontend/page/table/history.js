// The rounds played, newest first. Earlier ones are fetched on request.

import { drawSmallHand } from "../dice.js";
import { byId, html } from "../dom.js";
import { isMiss } from "../words/attendance.js";
import { count, signed } from "../words/figures.js";
import { nameOf } from "../words/names.js";
import { describeExit } from "../words/play.js";

export const EVENTS_PER_PAGE = 500;

export class History {
  #list = byId("history");
  #earlier = byId("earlier");
  #live;
  #fail;
  #events = [];
  #read = 0;
  #isRevealing = false;
  /** Every throw of a hidden game, with its hand, once the game is finished. */
  #revealed = [];

  constructor(live, past, fail) {
    this.#live = live;
    this.#fail = fail;
    let oldest = past[0].seq;
    this.#earlier.hidden = oldest === 1;
    this.#earlier.onclick = async () => {
      this.#earlier.disabled = true;
      try {
        const events = await live.history({ before: oldest, limit: EVENTS_PER_PAGE });
        // All is drawn again, since the oldest round shown may have misses among these events.
        this.#events.unshift(...events);
        this.#drawAll();
        oldest = events[0].seq;
      } catch (error) {
        fail(error);
      }
      Object.assign(this.#earlier, { disabled: false, hidden: oldest === 1 });
    };
  }

  show(game, played) {
    const added = played.slice(this.#read);
    this.#read = played.length;
    this.#events.push(...added);
    this.#list.prepend(...this.#drawRounds(added, game));
    if (game.hidden && game.result && !this.#isRevealing) this.#reveal().catch(this.#fail);
  }

  // Read afresh, since the events that came during the game have no dice.
  async #reveal() {
    this.#isRevealing = true;
    const events = await this.#live.history({ limit: Infinity });
    this.#revealed = events.filter(({ type }) => type === "thrown");
    this.#drawAll();
  }

  #drawAll() {
    this.#list.replaceChildren(...this.#drawRounds(this.#events, this.#live.state));
  }

  #drawRounds(events, game) {
    const known = {
      misses: this.#events.filter(isMiss),
      exits: this.#events.filter(({ type }) => type === "folded" || type === "left"),
      revealed: this.#revealed,
    };
    const settled = events.filter(({ type }) => type === "round_settled");
    return settled.map((result) => drawRound(result, game, known)).reverse();
  }
}

function contendersIn({ showdown, hands, winner }) {
  if (!showdown) return hands.map((hand, seat) => ({ seat, hand }));
  // At a hidden table, a lone contender does not show its hand.
  return showdown.length ? showdown : [{ seat: winner }];
}

function drawMisses(misses, round, seat) {
  const { length } = misses.filter((miss) => miss.round === round && miss.seat === seat);
  return length > 0 && html("small", { class: "missed" }, ` Missed ${count(length, "move")}`);
}

function drawLine({ seat, hand: shown }, result, game, { misses, exits, revealed }) {
  const isOwn = (event) => event.round === result.round && event.seat === seat;
  const hand = shown ?? revealed.findLast(isOwn)?.hand;
  const unshown = seat === result.winner ? "did not show" : describeExit(seat, result.round, exits);
  const about = [hand?.label, !shown && unshown];
  return html(
    "div",
    { class: seat === result.winner ? "line winner" : "line" },
    html(
      "span",
      { class: "who" },
      html("bdi", {}, nameOf(game, seat)),
      ` · ${about.filter(Boolean).join(", ")}`,
      drawMisses(misses, result.round, seat),
    ),
    hand && drawSmallHand(hand.dice, game.rules),
    result.credit_changes && html("span", { class: "change" }, signed(result.credit_changes[seat])),
  );
}

function drawRound(result, game, known) {
  const shown = contendersIn(result);
  const gaveUp = game.players.filter(
    ({ seat }) => result.bets?.[seat] && !shown.some((each) => each.seat === seat),
  );
  const lines = [...shown, ...gaveUp.map(({ seat }) => ({ seat }))].map((each) =>
    drawLine(each, result, game, known),
  );
  const number = html("span", { class: "number" }, html("span", { class: "unseen" }, "Round "));
  number.append(result.round);
  return html("li", {}, number, html("div", { class: "lines" }, ...lines));
}
