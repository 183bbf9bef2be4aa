// Draws a scene: the felt with its seats and controls, and the panels beside it.

import { alertIfHidden, setTitle } from "../attention.js";
import { byId, html } from "../dom.js";
import { announce } from "../notices.js";
import { namedPoolOf } from "../pools.js";
import { describeGraceLeft } from "../words/attendance.js";
import { count } from "../words/figures.js";
import { describeRated } from "../words/match.js";
import { nameOf } from "../words/names.js";
import { describeEvent, describeRound, describeTurn } from "../words/play.js";
import { isCalledOff, isCancelled, isInGame, isWatching } from "../words/presence.js";
import { describeWild } from "../words/terms.js";
import { TurnClock } from "./clock.js";
import { Controls } from "./controls.js";
import { gameAsSeen } from "./hidden-dice.js";
import { showHint } from "./hint.js";
import { History } from "./history.js";
import { showInvitation } from "./invitation.js";
import { Keyboard } from "./keyboard.js";
import { Leaving } from "./leaving.js";
import { Outcome } from "./outcome.js";
import { Ranking } from "./ranking.js";
import { isThrow, roundOnTable } from "./played.js";
import { Seats } from "./seats.js";

export class Table {
  #live;
  #ruleset;
  #departures;
  #seats;
  #controls;
  #keyboard;
  #leaving;
  #outcome;
  #clock;
  #ranking;
  #history;
  #shown = {};

  /** `past` is the latest events, and `departures` the earlier ones in which seats left. */
  constructor(live, { ruleset, past, departures }, commands, { signal, fail }) {
    this.#live = live;
    this.#ruleset = ruleset;
    this.#departures = departures;
    this.#seats = new Seats(live, commands);
    this.#controls = new Controls(commands);
    this.#keyboard = new Keyboard(byId("game"), signal);
    this.#leaving = new Leaving(live, commands.leave);
    this.#outcome = new Outcome(live, fail);
    this.#clock = new TurnClock(live, signal);
    this.#ranking = new Ranking(ruleset, live.state.mode === "credits");
    this.#history = new History(live, past, fail);
  }

  show(source, choice, busy) {
    const scene = { ...source, game: gameAsSeen(source, this.#live) };
    const { game, event, played, playing } = scene;
    const events = [...this.#departures, ...played];
    const fresh = source !== this.#shown.source;
    const settled = game.last_round?.round === roundOnTable(played) ? game.last_round : null;
    // The choice belongs to the live state, so hide it until playback catches up.
    const { marked, advice } = playing ? { marked: [], advice: null } : choice;
    const warning = this.#warningFor(scene);

    this.#keyboard.keepingFocus(() => {
      this.#seats.show(scene, { settled, events, marked, busy });
      this.#controls.show(game, this.#live.seats, marked, busy);
      this.#leaving.show(played);
      showInvitation(this.#live);
    });
    if (fresh && event && isThrow(event)) this.#seats.tumble(event);

    byId("table").setAttribute("aria-busy", busy);
    this.#showHead(scene);
    this.#outcome.show(scene, { settled, advice });
    this.#showPrompt(scene, events, fresh, warning);
    this.#clock.show();
    this.#ranking.show(game);
    this.#history.show(game, played);
    if (advice !== this.#shown.advice) showHint(advice, game, this.#ruleset);
    this.#shown = { source, advice, warning };
  }

  #showHead({ game, playing }) {
    const { seats } = this.#live;
    const terms = [
      isWatching(game, seats) && !isCalledOff(game) && "Watching",
      describeRated(game),
      game.hidden && "Hidden dice",
      game.wins && `First to ${count(game.wins, "win")}`,
      game.rules.wild && describeWild(game.rules),
      namedPoolOf(game),
      this.#ruleset.name,
    ];
    byId("round").textContent = describeProgress(game);
    byId("terms").textContent = terms.filter(Boolean).join(" · ");
    byId("table").classList.toggle("waiting", game.phase === "waiting" || isCalledOff(game));
    byId("game").classList.toggle("called-off", isCalledOff(game));
    byId("table").classList.toggle("to-wins", game.wins !== null);
    if (isCancelled(game)) setTitle("Cancelled");
    else setTitle(!playing && game.turn_deadline && seats.includes(game.turn) ? "Your turn" : "");
  }

  #showPrompt(scene, events, fresh, warning) {
    const text = this.#promptFor(scene, events);
    byId("prompt").textContent = scene.event?.type === "round_settled" ? "" : text;
    if (fresh && text) announce(text);
    if (!warning) return;
    byId("prompt").prepend(html("strong", { class: "warning" }, `${warning} `));
    if (warning === this.#shown.warning) return;
    announce(warning);
    alertIfHidden("You missed a move");
  }

  #warningFor({ game, played }) {
    const { seat, seats } = this.#live;
    const isAtRisk = seat !== null && !game.result && isInGame(game.players[seat]);
    return isAtRisk && game.grace_moves ? describeGraceLeft(game, seat, seats, played) : null;
  }

  #promptFor({ game, event, picked, playing }, events) {
    if (picked) return `${nameOf(game, picked.seat)} picks dice to throw again…`;
    if (playing) return describeEvent(event, game) ?? "";
    if (game.next_game_id) return "There is a rematch.";
    if (!game.result) return describeTurn(game, this.#live.seats, events);
    // The game's result now fills the middle of the table, so the last round's goes here.
    const last = game.last_round;
    return last?.round === game.round ? describeRound(last, game) : "";
  }
}

function describeProgress(game) {
  if (game.phase === "waiting") return "Not begun";
  if (isCalledOff(game)) return "Not played";
  return game.rounds ? `Round ${game.round} of ${game.rounds}` : `Round ${game.round}`;
}
