// Draws a scene: the felt with its seats and controls, and the panels beside it.

import { isThrow } from "../../client/games/history.js";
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
import { AWAITED_IS_AWAY, describeWatchers } from "../words/reactions.js";
import { describeWild } from "../words/terms.js";
import { TurnClock } from "./clock.js";
import { Company } from "./company.js";
import { Controls } from "./controls.js";
import { gameAsSeen } from "./hidden-dice.js";
import { showHint } from "./hint.js";
import { History } from "./history.js";
import { showInvitation } from "./invitation.js";
import { Keyboard } from "./keyboard.js";
import { Leaving } from "./leaving.js";
import { Outcome } from "./outcome.js";
import { Ranking } from "./ranking.js";
import { roundOnTable } from "./played.js";
import { Seats } from "./seats.js";

export class Table {
  #live;
  #ruleset;
  #departures;
  #seats;
  #company;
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
    this.#company = new Company(live, this.#seats, signal);
    this.#controls = new Controls(commands);
    this.#keyboard = new Keyboard(byId("game"), signal);
    this.#leaving = new Leaving(live, commands.leave);
    this.#outcome = new Outcome(live, fail);
    this.#clock = new TurnClock(live, signal);
    this.#ranking = new Ranking(ruleset, live.state.mode === "credits");
    this.#history = new History(live, past, fail);
    live.onPresence((presence) => this.#showPresence(presence));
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
    this.#company.show();
    this.#showHead(scene);
    this.#outcome.show(scene, { settled, advice });
    this.#showPrompt(scene, events, fresh, warning);
    this.#clock.show();
    this.#ranking.show(game, settled);
    this.#history.show(game, played);
    if (advice !== this.#shown.advice) showHint(advice, game, this.#ruleset);
    this.#shown = { source, scene, events, advice, warning };
  }

  // The controls are not drawn again, since a finger may be on one.
  #showPresence(presence) {
    const { scene, events, warning } = this.#shown;
    this.#company.follow(presence);
    if (!scene) return;
    this.#company.show();
    this.#showTerms(scene.game);
    this.#showPrompt(scene, events, false, warning);
  }

  #showTerms(game) {
    const terms = [
      isWatching(game, this.#live.seats) && !isCalledOff(game) && "Watching",
      describeWatchers(this.#company.watchers),
      describeRated(game),
      game.hidden && "Hidden dice",
      game.wins && `First to ${count(game.wins, "win")}`,
      game.rules.wild && describeWild(game.rules),
      namedPoolOf(game),
      this.#ruleset.name,
    ];
    byId("terms").textContent = terms.filter(Boolean).join(" · ");
  }

  #showHead({ game, playing }) {
    const { seats } = this.#live;
    byId("round").textContent = describeProgress(game);
    this.#showTerms(game);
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
    if (!game.result) {
      const turn = describeTurn(game, this.#live.seats, events);
      const isAway = game.turn !== null && this.#company.isAway(game.turn);
      return isAway ? `${turn} ${AWAITED_IS_AWAY}` : turn;
    }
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
