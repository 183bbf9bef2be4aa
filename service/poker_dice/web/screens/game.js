// The game screen: joins a live game to the table that shows it and to what the player does.

import { goToGame } from "../address.js";
import * as api from "../client/api.js";
import { LiveGame } from "../client/live-game.js";
import { randomHex } from "../client/random.js";
import { prefer, preferences } from "../client/saved.js";
import { mountScreen } from "../dom.js";
import { clearNotice } from "../notices.js";
import { showCheck } from "../table/check.js";
import { Playback } from "../table/playback.js";
import { Table } from "../table/table.js";

export async function showGame(id, { signal, fail }) {
  const game = await api.getGame(id, signal);
  const [ruleset, recent] = await Promise.all([
    api.getRuleset(game.ruleset, signal),
    api.listEvents(id, Math.max(0, game.version - api.EVENTS_PER_PAGE), signal),
  ]);
  mountScreen("game-screen");
  // Later events are left to the stream.
  const past = recent.filter(({ seq }) => seq <= game.version);
  new GameScreen(game, ruleset, past, { signal, fail }).start();
}

class GameScreen {
  #signal;
  #fail;
  #live;
  #playback;
  #table;
  #asking = false;
  #choice = { version: 0, marked: [], advice: null };

  constructor(game, ruleset, past, { signal, fail }) {
    this.#signal = signal;
    this.#fail = fail;
    const onUpdate = (next, events) => this.#playback.add(next, events).catch(fail);
    this.#live = new LiveGame(game, { onUpdate, onError: fail }, signal);
    const { seats } = this.#live;
    this.#playback = new Playback(game, past, seats, () => this.#show(), signal);
    this.#table = new Table(game, ruleset, seats, this.#commands(), signal);
  }

  start() {
    this.#live.follow();
    this.#ask(() => this.#live.resumeMove());
  }

  #commands() {
    const reroll = (indices) => this.#move("reroll", { indices, client_seed: randomHex() });
    return {
      bet: (amount) => this.#move("bet", { amount }),
      roll: () => this.#move("roll", { client_seed: randomHex() }),
      reroll: () => reroll(this.#choice.marked),
      keep: () => reroll([]),
      quit: () => this.#move("quit", { seat: this.#leaver() }),
      mark: (index) => this.#mark(index),
      hint: () => this.#ask(() => this.#hint()),
      check: () => this.#ask(() => showCheck(this.#live.game, this.#signal)),
      rematch: () => this.#ask(async () => goToGame(await this.#live.rematch())),
    };
  }

  // Naming the seat keeps a double tap at one screen from moving for the opponent.
  #move(action, body) {
    clearNotice();
    this.#ask(() => this.#live.move(action, { seat: this.#live.game.turn, ...body }));
  }

  #leaver() {
    const { seats, game } = this.#live;
    return seats.includes(game.turn) ? game.turn : seats[0];
  }

  #mark(index) {
    const { marked } = this.#choice;
    this.#choice.marked = marked.includes(index)
      ? marked.filter((other) => other !== index)
      : [...marked, index].sort((a, b) => a - b);
    this.#show();
  }

  async #hint() {
    const choice = this.#choice;
    choice.advice = await api.getAdvice(this.#live.game.id, this.#signal);
    choice.marked = choice.advice.best.indices;
  }

  /** One request at a time, with the controls locked meanwhile. */
  async #ask(question) {
    if (this.#asking) return;
    this.#asking = true;
    this.#show();
    await question().catch(this.#fail);
    this.#asking = false;
    this.#show();
  }

  #show() {
    if (this.#signal.aborted) return;
    const { scene } = this.#playback;
    const { version } = this.#live.game;
    if (version !== this.#choice.version) {
      this.#choice = { version, marked: [], advice: null };
      this.#noteWhetherUnfinished();
    }
    this.#table.show(scene, { ...this.#choice, busy: this.#asking || scene.playing });
  }

  #noteWhetherUnfinished() {
    const { game, seats } = this.#live;
    if (!game.result && seats.length) prefer({ unfinished: game.id });
    else if (preferences().unfinished === game.id) prefer({ unfinished: null });
  }
}
