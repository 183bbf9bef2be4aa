// The games played in this browser, and those of its player on any device.

import { isOnline } from "../client/games/membership.js";
import { loadFinalEvent } from "./final-event.js";
import { service } from "./service.js";
import { isUnacceptedRematch } from "./words/rematch.js";

export const isWorthListing = (entry) => !isUnacceptedRematch(entry, service.now());

export class GameList {
  #entries = new Map();
  #hasPlayer;
  #signal;
  // Of the next page of finished games: undefined before the first, and null after the last.
  #cursor;

  constructor(hasPlayer, signal) {
    this.#hasPlayer = hasPlayer;
    this.#signal = signal;
  }

  /** `{ game, seats }`, newest first. */
  get entries() {
    const entries = [...this.#entries.values()].filter(isWorthListing);
    return entries.sort((a, b) => b.game.created_at.localeCompare(a.game.created_at));
  }

  get hasEarlier() {
    return Boolean(this.#cursor);
  }

  /** Finished games stay, so that earlier pages are not lost. */
  async refresh() {
    const [saved, open, finished] = await Promise.all([
      service.savedGames({ signal: this.#signal }),
      this.#fetch({ status: "open", limit: 100 }),
      this.#fetch({ status: "finished" }),
    ]);
    this.#entries = new Map([...this.#entries].filter(([, { game }]) => game.result));
    this.#add([...saved, ...open.entries, ...finished.entries]);
    if (this.#cursor === undefined) this.#cursor = finished.cursor;
    await this.#loadFinalEvents();
  }

  async loadEarlier() {
    const { entries, cursor } = await this.#fetch({ status: "finished", cursor: this.#cursor });
    this.#add(entries);
    this.#cursor = cursor;
    await this.#loadFinalEvents();
  }

  /** Takes one small request for each rated game, or online one that was quit, when it is new. */
  #loadFinalEvents() {
    return Promise.all(this.entries.map(({ game }) => loadFinalEvent(game, this.#signal)));
  }

  async #fetch(query) {
    if (!this.#hasPlayer) return { entries: [], cursor: null };
    const { games, next_cursor: cursor } = await service.myGames(query, { signal: this.#signal });
    return { entries: games.map((game) => ({ game, seats: seatsIn(game) })), cursor };
  }

  #add(entries) {
    for (const entry of entries) this.#entries.set(entry.game.id, entry);
  }
}

/** At one screen, the creator's player plays every local seat. */
function seatsIn(game) {
  if (isOnline(game)) return [game.seat];
  return game.players.filter(({ kind }) => kind === "local").map(({ seat }) => seat);
}
