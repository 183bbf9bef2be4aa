// The game screen: connects a live game to the table that shows it and to the player's input.

import { addressOf, goTo, readAddress, replaceAddress } from "../address.js";
import { alertIfHidden } from "../attention.js";
import { enter, takeOver } from "../handover.js";
import { clearNotice, showNotice } from "../notices.js";
import { readPool } from "../pools.js";
import { seriesPoolOf, traceSeries } from "../series.js";
import { rulesetOf, service } from "../service.js";
import { showCheck } from "../table/check.js";
import { Choice } from "../table/choice.js";
import { earlierDepartures } from "../table/departures.js";
import { EVENTS_PER_PAGE } from "../table/history.js";
import { Playback } from "../table/playback.js";
import { Table } from "../table/table.js";
import { noteWhetherAwaited, noteWhetherSeen } from "../waiting-games.js";
import { YOU_WERE_REMOVED } from "../words/ending.js";
import { describeNoShows, isArranged } from "../words/match.js";
import { describeNews } from "../words/play.js";
import { noShows, wasRemoved } from "../words/presence.js";
import { mountScreen } from "./mount.js";

export async function showGame(id, { signal, fail }) {
  const live = await takeOver(id, signal);
  const meanwhile = [];
  const stop = live.subscribe((_, events) => meanwhile.push(...events), fail);
  const [ruleset, latest] = await Promise.all([
    rulesetOf(live.state.ruleset, signal),
    live.history({ limit: EVENTS_PER_PAGE }),
    isArranged(live.state) && traceSeries(live.state, (each) => service.game(each, { signal })),
  ]);
  const departures = await earlierDepartures(live, latest);
  stop();
  signal.throwIfAborted();
  mountScreen("game-screen");
  const past = [...latest, ...meanwhile];
  new GameScreen(live, { ruleset, past, departures }, { signal, fail }).start();
}

class GameScreen {
  #signal;
  #fail;
  #live;
  #playback;
  #table;
  #choice = new Choice();
  #busy = false;
  #leaving = false;
  #maySearchUnasked;
  #before;

  constructor(live, loaded, { signal, fail }) {
    this.#signal = signal;
    this.#fail = fail;
    this.#live = live;
    // Looking at an old game must not start a new one.
    this.#maySearchUnasked = !live.state.result;
    this.#before = { game: live.state, seats: live.seats };
    this.#playback = new Playback(live, loaded.past, () => this.#show(), signal);
    this.#table = new Table(live, loaded, this.#commands(), { signal, fail });
  }

  start() {
    this.#live.subscribe((game, events) => this.#follow(game, events), this.#fail);
    const options = { signal: this.#signal };
    document.addEventListener("visibilitychange", () => noteWhetherSeen(this.#live), options);
  }

  #commands() {
    const live = this.#live;
    const move = (make) => (amount) => {
      clearNotice();
      this.#request(() => make(amount));
    };
    return {
      bet: move((amount) => live.bet(amount)),
      roll: move(() => live.roll()),
      reroll: move(() => live.reroll(this.#choice.marked)),
      keep: move(() => live.reroll([])),
      call: move(() => live.call()),
      raise: move((amount) => live.raise(amount)),
      fold: move(() => live.fold()),
      start: move(() => live.start()),
      remove: move((seat) => live.quit({ seat })),
      leave: (seat) => this.#leave(seat),
      mark: (index) => {
        this.#choice.toggle(index);
        this.#show();
      },
      hint: () => this.#request(() => this.#choice.takeAdvice(live)),
      review: () => goTo({ review: live.id }),
      check: () => this.#request(() => showCheck(live)),
      rematch: move(async () => enter(await live.rematch(), this.#signal)),
      search: move(() => this.#searchAgain()),
      sit: move(async () => (await service.join(live.id)).close()),
    };
  }

  // Bypasses `#request`: a confirmed quit must be sent even while another request is in flight.
  async #leave(seat) {
    clearNotice();
    this.#leaving = true;
    try {
      const { phase, result } = await this.#live.quit({ seat });
      if (phase === "waiting" || result?.reason === "unmatched") goTo();
    } catch (error) {
      this.#leaving = false;
      if (error.code !== "version_mismatch") return this.#fail(error);
      showNotice("The game began just before you left, so you are still in it.");
    }
  }

  async #searchAgain(notice) {
    const live = this.#live;
    if (live.actions.includes("quit")) await live.quit();
    const next = await service.match(readPool(seriesPoolOf(live.state)));
    if (next.state.phase !== "waiting") alertIfHidden("The game has begun");
    enter(next, this.#signal, notice);
  }

  #replaceNoShows({ game, played }) {
    const { seat } = this.#live;
    const absent = noShows(game, seat, played);
    if (!absent.length) return;
    this.#maySearchUnasked = false;
    this.#request(() => this.#searchAgain(describeNoShows(game, seat, absent, played)));
  }

  #follow(game, events) {
    const live = this.#live;
    const news = describeNews(this.#before.game, game, live.seats);
    const lost = this.#before.seats.find((seat) => !live.seats.includes(seat));
    this.#before = { game, seats: live.seats };

    if (news) alertIfHidden(news);
    if (lost !== undefined && !this.#leaving) {
      const why = wasRemoved(lost, events) ? `${YOU_WERE_REMOVED} ` : "";
      showNotice(`${why}You no longer have a seat here.`);
    }
    noteWhetherAwaited(live);
    // The URL changes before the screen does, and an update in between must not change it back.
    const staying = readAddress().game === live.id;
    // While seats are free, put the invite link in the address bar, so that it can be shared too.
    if (staying && (live.invite || game.phase !== "waiting")) {
      replaceAddress(live.link(addressOf()));
    }
    this.#choice.follow(game);
    this.#playback.add(game, events).catch(this.#fail);
  }

  /** One request at a time, with the controls locked meanwhile. */
  async #request(send) {
    if (this.#busy) return;
    this.#busy = true;
    this.#show();
    await send().catch(this.#fail);
    this.#busy = false;
    this.#show();
  }

  #show() {
    if (this.#signal.aborted) return;
    const { scene } = this.#playback;
    const busy = this.#busy || scene.playing;
    this.#table.show(scene, this.#choice, busy);
    if (!busy && !this.#leaving && this.#maySearchUnasked) this.#replaceNoShows(scene);
  }
}
