// The buttons for what the API says a seat may do now.

import { byId, html } from "../dom.js";
import { fillSelect, range } from "../forms/fields.js";
import { isMatchPool } from "../pools.js";
import { hasReview } from "../review/findings.js";
import { isAmongStrangers } from "../words/match.js";
import { hasDice, humansIn, isCalledOff, isInGame } from "../words/presence.js";
import { drawButton } from "./control-button.js";

const RAISES = [1, 2, 3, 5, 10, 15, 25, 50, 100, 250, 500];

export class Controls {
  #element = byId("controls");
  #amount = html("select", { "aria-label": "Raise by", "data-control": "amount" });
  #commands;

  constructor(commands) {
    this.#commands = commands;
  }

  show(game, seats, marked, busy) {
    // The old buttons stay while a move plays out, so that nothing jumps under a finger.
    this.#amount.disabled = busy;
    if (busy) for (const control of this.#element.children) control.disabled = true;
    else this.#element.replaceChildren(...this.#buttons(game, seats, marked));
  }

  *#buttons(game, seats, marked) {
    const allowed = new Set(seats.flatMap((seat) => game.players[seat].actions));
    const { start, sit, bet, roll, reroll, keep, hint, review, check } = this.#commands;
    if (allowed.has("start")) yield drawButton("Start now", start);
    if (game.phase === "waiting" && game.players[seats[0]]?.status === "waiting") {
      return yield drawButton("Sit down", sit, { primary: true });
    }
    if (allowed.has("bet")) {
      for (const amount of range(game.bet_limits.min, game.bet_limits.max)) {
        yield drawButton(`Bet ${amount}`, () => bet(amount), { key: amount, primary: true });
      }
    }
    if (allowed.has("call")) yield* this.#bettingButtons(game.betting);
    if (allowed.has("roll")) yield drawButton("Roll", roll, { key: "R", primary: true });
    if (allowed.has("reroll")) {
      const label = marked.length ? `Reroll ${marked.length}` : "Reroll";
      if (!game.rated) yield drawButton("Hint", hint, { key: "H" });
      yield drawButton("Keep hand", keep, { key: "K" });
      yield drawButton(label, reroll, { key: "R", primary: true, disabled: !marked.length });
    }
    if (hasReview(game)) yield drawButton("Review", review);
    if (game.result && hasDice(game)) yield drawButton("Check the dice", check);
    yield* this.#nextGameButtons(game, seats, allowed);
  }

  *#nextGameButtons(game, seats, allowed) {
    const { rematch, search } = this.#commands;
    if (isMatchPool(game.pool) && isCalledOff(game)) {
      return yield drawButton("Search again", search, { primary: true });
    }
    const strangers = isAmongStrangers(game) && seats.length > 0;
    const primary = !strangers;
    if (game.next_game_id) yield drawButton("Go to rematch", rematch, { primary });
    else if (allowed.has("rematch") && !(strangers && isDeserted(game))) {
      yield drawButton("Rematch", rematch, { primary });
    }
    if (strangers && isFreeToGo(game, seats[0])) {
      yield drawButton("Play someone else", search, { primary: !allowed.has("start") });
    }
  }

  *#bettingButtons({ to_call: owed, max_raise: most }) {
    const { fold, call, raise } = this.#commands;
    yield drawButton("Fold", fold, { key: "F" });
    yield drawButton(owed ? `Call ${owed}` : "Check", call, { key: "C", primary: true });
    if (!most) return;
    const amounts = [...RAISES.filter((each) => each < most), most];
    fillSelect(
      this.#amount,
      amounts.map((each) => [each, `+${each}`]),
      this.#amount.value,
    );
    // Not R, which has just rolled the dice.
    yield drawButton("Raise", () => raise(Number(this.#amount.value)), { key: "A" });
    yield this.#amount;
  }
}

/** A stranger who has left will not come back for a rematch. */
function isDeserted(game) {
  const humans = humansIn(game);
  const stayed = humans.filter(({ status }) => status !== "left");
  return isCalledOff(game) || (humans.length > 1 && stayed.length < 2);
}

/** Whether a seat has no game to lose: it is over, or a rematch that the others may never join. */
function isFreeToGo(game, seat) {
  if (game.phase === "waiting") return !game.pool;
  return game.result !== null || !isInGame(game.players[seat]);
}
