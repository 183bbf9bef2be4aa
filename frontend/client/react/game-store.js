import { Listeners } from "../listeners.js";
import { isDenied } from "../problem.js";
import { Scope } from "../transport/timers.js";
import { getGame, isSearching, namesGame } from "./source.js";

/** @import * as Api from "poker-dice" */
/** @import * as Hooks from "poker-dice/react" */
/**
 * What the hook shows, and the client and the source (as JSON) that it is for.
 * @typedef {{ dice: Api.PokerDice | null, key: string, view: Hooks.GameView }} Snapshot
 */

/** @type {Hooks.GameView} */
export const NO_GAME = {
  game: null,
  state: null,
  seat: null,
  actions: [],
  hand: null,
  presence: null,
  loading: false,
  pending: null,
  error: null,
};

/**
 * Whether the snapshot is for this client and source.
 * @param {Snapshot} snapshot
 * @param {Api.PokerDice} dice
 * @param {string} key
 */
export function serves(snapshot, dice, key) {
  return snapshot.dice === dice && (snapshot.key === key || namesGame(key, snapshot.view));
}

/** Owns the live game of one `useGame`, and publishes snapshots of it. */
export class GameStore {
  /** @type {Snapshot} */
  #snapshot = { dice: null, key: "null", view: NO_GAME };
  /** @type {Listeners<[]>} */
  #listeners = new Listeners();
  /**
   * Lasts while one source is followed.
   * @type {Scope | null}
   */
  #scope = null;
  /**
   * The game that was open at `close`. React runs effects again after a hot reload, or when a
   * hidden tree comes back, and that must not create another game.
   * @type {string | undefined}
   */
  #closedId;
  /** @type {Promise<unknown>} */
  #leavingQueue = Promise.resolve();

  /** @param {() => void} listener */
  subscribe = (listener) => this.#listeners.add(listener);

  read = () => this.#snapshot;

  /** @type {Hooks.GameCommands} */
  commands = {
    bet: (amount, options) => this.#run("bet", (game) => game.bet(amount, options)),
    roll: (options) => this.#run("roll", (game) => game.roll(options)),
    reroll: (indices, options) => this.#run("reroll", (game) => game.reroll(indices, options)),
    call: (options) => this.#run("call", (game) => game.call(options)),
    raise: (amount, options) => this.#run("raise", (game) => game.raise(amount, options)),
    fold: (options) => this.#run("fold", (game) => game.fold(options)),
    start: (options) => this.#run("start", (game) => game.start(options)),
    quit: (options) => this.#run("quit", (game) => game.quit(options)),
    rematch: () => this.#run("rematch", (game, signal) => this.#rematch(game, signal)),
    restart: () => {
      const { dice, key } = this.#snapshot;
      if (dice && this.#scope) this.#load(dice, key);
    },
    react: async (reaction, options) => {
      const sending = this.#snapshot.view.game?.react(reaction, options);
      return sending?.then(() => true).catch(() => false) ?? false;
    },
  };

  /**
   * @param {Api.PokerDice} dice
   * @param {string} key
   */
  follow(dice, key) {
    if (!serves(this.#snapshot, dice, key)) this.#load(dice, key);
    else if (!this.#scope) this.#load(dice, key, this.#closedId);
    else this.#publish({}, { key });
  }

  close = () => {
    const { key, view } = this.#snapshot;
    // A match that is still waiting is left, so its source has to search again.
    if (view.game) this.#closedId = isSearching(key, view) ? undefined : view.game.id;
    this.#leaveQueue();
    this.#scope?.end();
    this.#scope = null;
    this.#publish({ ...NO_GAME, loading: key !== "null" });
  };

  /**
   * @param {Api.PokerDice} dice
   * @param {string} key
   * @param {string} [id] The game that this source gave before.
   */
  async #load(dice, key, id) {
    /** @type {Hooks.GameSource | null} */
    const source = id ? { open: id } : JSON.parse(key);
    this.close();
    const { signal } = (this.#scope = new Scope());
    this.#closedId = id;
    this.#publish({ loading: source !== null }, { dice, key });
    // StrictMode undoes an effect as soon as it has run. By waiting, that run sends nothing.
    await this.#leavingQueue;
    if (!source || signal.aborted) return;
    globalThis.addEventListener?.("pagehide", () => this.#leaveUntilShown(signal), { signal });
    const stop = dice.onConnectionChange((connected) => {
      const { game, error } = this.#snapshot.view;
      if (connected && game && isDenied(error)) this.#publish({ error: null });
    });
    signal.addEventListener("abort", stop);
    try {
      this.#show(await getGame(dice, source, signal), signal);
    } catch (error) {
      if (!signal.aborted) this.#publish({ loading: false, error: asError(error) });
    }
  }

  /**
   * @param {Api.LiveGame} game
   * @param {AbortSignal} signal
   */
  #show(game, signal) {
    if (signal.aborted) return;
    this.#publish({ ...NO_GAME, ...viewOf(game) });
    game.subscribe(
      () => this.#publish(viewOf(game)),
      // A game goes on after a denial. After any other error it is closed.
      (error) => this.#publish(isDenied(error) ? { error } : { ...NO_GAME, error }),
    );
    game.onPresence((presence) => this.#publish({ presence }));
  }

  /**
   * @param {Api.LiveGame} finished
   * @param {AbortSignal} signal
   */
  async #rematch(finished, signal) {
    const next = await finished.rematch({ signal });
    finished.close();
    this.#show(next, signal);
  }

  /**
   * Ignores any command but a quit while another is pending, which absorbs a double tap.
   * @param {Api.Action} action
   * @param {(game: Api.LiveGame, signal: AbortSignal) => Promise<unknown>} send
   */
  async #run(action, send) {
    const { game, pending } = this.#snapshot.view;
    if (!game || !this.#scope || (pending && action !== "quit")) return false;
    const isCurrent = () => this.#snapshot.view.game === game;
    this.#publish({ pending: action, error: null });
    try {
      await send(game, this.#scope.signal);
      return true;
    } catch (error) {
      if (isCurrent()) this.#publish({ error: asError(error) });
      return false;
    } finally {
      if (isCurrent() && this.#snapshot.view.pending === action) this.#publish({ pending: null });
    }
  }

  /**
   * A page that comes back from the back/forward cache searches again.
   * @param {AbortSignal} signal
   */
  #leaveUntilShown(signal) {
    const { key, view } = this.#snapshot;
    if (isSearching(key, view)) addEventListener("pageshow", this.commands.restart, { signal });
    this.#leaveQueue();
  }

  #leaveQueue() {
    const { key, view } = this.#snapshot;
    if (view.game && isSearching(key, view)) this.#leavingQueue = view.game.leaveQueue();
  }

  /**
   * @param {Partial<Hooks.GameView>} changes
   * @param {Partial<Snapshot>} [origin] If the client or the source changes too.
   */
  #publish(changes, origin) {
    const view = /** @type {Hooks.GameView} */ ({ ...this.#snapshot.view, ...changes });
    this.#snapshot = { ...this.#snapshot, ...origin, view };
    this.#listeners.emit();
  }
}

/** @param {Api.LiveGame} game */
function viewOf(game) {
  const { state, seat, actions, hand } = game;
  return { game, state, seat, actions, hand };
}

/** @param {unknown} error */
const asError = (error) => (error instanceof Error ? error : new Error(String(error)));
