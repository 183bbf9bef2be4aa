// Follows one round's bets and hands. Hands are ranked by the strengths shown, not scored again.

import { isThrow } from "../games/history.js";

/** @import * as Api from "poker-dice" */

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * Whether the game ended with a round's result, and was not cut short.
 * @param {Api.FinishedEvent} finished
 */
const isPlayedOut = ({ reason }) => !["quit", "timeout", "cancelled"].includes(reason);

export class Round {
  /**
   * Each seat's last throw.
   * @type {Map<number, Api.Score | null>}
   */
  #hands = new Map();
  #lead;
  #inGame;
  #contenders;
  #credits;
  #bets;

  /**
   * @param {number} number
   * @param {number[]} seats Those in the game, in turn order.
   * @param {number[]} credits
   * @param {number[][]} departures The seats that left or ran out, in order. Some go together.
   */
  constructor(number, seats, credits, departures = []) {
    this.number = number;
    this.departures = departures;
    this.#lead = seats[0];
    this.#inGame = new Set(seats);
    this.#contenders = new Set(seats);
    this.#credits = credits;
    this.#bets = credits.map(() => 0);
  }

  /** The seats that have not left or run out of credits. */
  get inGame() {
    return [...this.#inGame];
  }

  /**
   * Whether the event skips this round's result, which only a game that is cut short may do.
   * @param {Api.Event} event
   */
  isAbandonedBy(event) {
    if (isThrow(event)) return event.round !== this.number;
    return event.type === "finished" && isPlayedOut(event) && this.#hands.size > 0;
  }

  /**
   * Whether the seat that made this move could still make one.
   * @param {Api.Event} move
   */
  allows({ type, seat }) {
    return seat !== null && (type === "left" ? this.#inGame : this.#contenders).has(seat);
  }

  /** @param {Api.Event} event */
  apply(event) {
    if (event.type === "anted")
      for (const seat of this.#contenders) this.#bets[seat] += event.amount;
    const { seat } = event;
    if (seat === null) return;
    if (isThrow(event)) this.#hands.set(seat, event.hand);
    if (event.type === "bet" || event.type === "called") this.#bets[seat] += event.amount;
    if (event.type === "raised") {
      const highest = Math.max(...[...this.#contenders].map((each) => this.#bets[each]));
      this.#bets[seat] = highest + event.amount;
    }
    if (event.type === "folded" || event.type === "left") this.#contenders.delete(seat);
    if (event.type === "left") {
      this.#inGame.delete(seat);
      this.departures.push([seat]);
    }
  }

  /**
   * @param {Api.Mode} mode
   * @param {Api.Ruleset} ruleset
   */
  settle(mode, ruleset) {
    const bets = mode === "credits" ? [1] : this.#bets;
    const ranked = this.#rank();
    const winners = ranked.filter(({ place }) => place === 1).map(({ seat }) => seat);
    const won = (/** @type {number} */ seat) => {
      if (mode === "credits") return 1 + payout(ruleset, this.#hands.get(seat));
      return mode === "duel" && winners.length > 1 ? bets[seat] : this.#share(seat, winners);
    };
    const changes = bets.map((bet, seat) => won(seat) - bet);
    return {
      round: this.number,
      complete: ranked.length > 0 && ranked.every(({ hand }) => hand),
      showdown: ranked.map((entry) => ({ ...entry, won: won(entry.seat) })),
      winner: bets.length > 1 && winners.length === 1 ? winners[0] : null,
      bets,
      changes,
      credits: this.#credits.map((credits, seat) => credits + changes[seat]),
    };
  }

  /**
   * The credits if the game ends in this round. Once dice are thrown, those who stay share the pot.
   * @param {Api.Mode} mode
   * @param {Api.FinishedEvent} finished
   */
  creditsAtFinish(mode, { seat: leaver, reason }) {
    if (!this.#hands.size || reason === "cancelled") return this.#credits;
    const bets = mode === "credits" ? [1] : this.#bets;
    const takers = [...this.#contenders].filter((seat) => seat !== leaver);
    return this.#credits.map((credits, seat) => credits - bets[seat] + this.#share(seat, takers));
  }

  /** @param {number[]} credits */
  next(credits) {
    const seats = this.inGame.filter((seat) => credits[seat] > 0 || credits.length === 1);
    if (seats[0] === this.#lead) seats.push(...seats.splice(0, 1));
    const broke = this.inGame.filter((seat) => !seats.includes(seat));
    const departures = broke.length ? [...this.departures, broke] : this.departures;
    return new Round(this.number + 1, seats, credits, departures);
  }

  /**
   * The pot is split evenly. Any remainder goes to the first takers, one credit each.
   * @param {number} seat
   * @param {number[]} takers
   */
  #share(seat, takers) {
    if (!takers.includes(seat)) return 0;
    const pot = sum(this.#bets);
    const oddCredit = takers.indexOf(seat) < pot % takers.length ? 1 : 0;
    return Math.floor(pot / takers.length) + oddCredit;
  }

  /** The contenders, best first and then in turn order. */
  #rank() {
    const strength = (/** @type {number} */ seat) => this.#hands.get(seat)?.strength ?? -1;
    const seats = [...this.#contenders].sort((one, other) => strength(other) - strength(one));
    return seats.map((seat) => ({
      seat,
      hand: this.#hands.get(seat),
      place: 1 + seats.findIndex((other) => strength(other) === strength(seat)),
    }));
  }
}

/**
 * @param {Api.Ruleset} ruleset
 * @param {Api.Score | null | undefined} hand
 */
const payout = (ruleset, hand) =>
  ruleset.categories.find(({ category }) => category === hand?.category)?.payout ?? NaN;
