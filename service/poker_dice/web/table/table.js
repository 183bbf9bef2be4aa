// Draws a scene: the felt with its seats and controls, and the panels beside it.

import { byId } from "../dom.js";
import { announce } from "../notices.js";
import * as wording from "../wording.js";
import { TurnClock } from "./clock.js";
import { Controls } from "./controls.js";
import { showHint } from "./hint.js";
import { History } from "./history.js";
import { showInvitation } from "./invitation.js";
import { roundOnTable } from "./playback.js";
import { Ranking } from "./ranking.js";
import { Seat } from "./seat.js";

export class Table {
  #ruleset;
  #ownSeats;
  #seats;
  #controls;
  #clock;
  #ranking;
  #history = new History();
  #shown = {};

  constructor(game, ruleset, ownSeats, commands, signal) {
    this.#ruleset = ruleset;
    this.#ownSeats = ownSeats;
    this.#seats = game.players.map(() => new Seat(game.rules, commands.mark));
    this.#controls = new Controls(ownSeats, commands);
    this.#clock = new TurnClock(signal);
    this.#ranking = new Ranking(ruleset, game.mode === "credits");

    // One's own dice lie nearest to the controls.
    const elements = this.#seats.map((seat) => seat.element);
    if (ownSeats.length === 1 && ownSeats[0] === 0) elements.reverse();
    byId("seats").append(elements.pop());
    byId("seats").prepend(...elements);
    byId("terms").textContent = ownSeats.length ? ruleset.name : `${ruleset.name} · watching`;
  }

  show(scene, { marked, advice, busy }) {
    const { game, event, picked, played, playing } = scene;
    const fresh = scene !== this.#shown.scene;
    const ownTurn = !playing && this.#ownSeats.includes(game.turn);
    const choosing = ownTurn && game.players[game.turn].actions.includes("reroll");
    const settled = game.last_round?.round === roundOnTable(played) ? game.last_round : null;

    this.#controls.keepingFocus(() => {
      for (const player of game.players) {
        const onTurn = player.seat === game.turn;
        const picks = picked?.seat === player.seat ? picked.indices : [];
        this.#seats[player.seat].show(player, {
          onTurn,
          absent: player.kind === "remote" && game.phase === "waiting" && !playing,
          won: (game.result ?? settled)?.winner === player.seat,
          markable: choosing && onTurn && !busy,
          marked: choosing && onTurn ? marked : picks,
        });
      }
      showInvitation(game);
      this.#controls.show(game, marked, busy);
    });
    if (fresh && event?.hand) this.#seats[event.seat].tumble(event.indices);

    const limit = game.rounds ? ` of ${game.rounds}` : "";
    byId("round").textContent = `Round ${game.round}${limit}`;
    byId("table").setAttribute("aria-busy", busy);
    document.title = ownTurn && game.turn_deadline ? "Your turn · Poker Dice" : "Poker Dice";
    this.#showOutcome(game, settled, played);
    this.#showPrompt(scene, fresh);
    this.#clock.show(game.turn_deadline);
    this.#ranking.show(game);
    this.#history.show(game, played);
    if (advice !== this.#shown.advice) showHint(advice, game, this.#ruleset);
    this.#shown = { scene, advice };
  }

  #showOutcome(game, settled, played) {
    let lines = ["", ""];
    if (game.result) {
      const leaver = played.findLast(({ type }) => type === "finished")?.seat;
      lines = [wording.gameHeadline(game), wording.describeEnd(game, leaver)];
    } else if (settled) {
      lines = [wording.roundHeadline(settled, game), settled.explanation];
    }
    [byId("headline").textContent, byId("explanation").textContent] = lines;
    byId("outcome").classList.toggle("final", game.result !== null);
  }

  #showPrompt(scene, fresh) {
    const { game, event, playing } = scene;
    const text = this.#promptFor(scene);
    byId("prompt").textContent = event?.type === "round_settled" ? "" : text;
    if (!fresh) return;
    if (game.result && !playing && !this.#shown.scene?.game.result) {
      announce(`${byId("headline").textContent}. ${byId("explanation").textContent}`);
    }
    if (text) announce(text);
  }

  #promptFor({ game, event, picked, playing }) {
    if (picked) return `${game.players[picked.seat].name} picks dice to throw again…`;
    if (playing) return wording.describeEvent(event, game) ?? "";
    if (game.next_game_id) return "A rematch has begun.";
    if (!game.result) return wording.describeTurn(game, this.#ownSeats);
    // The game's result has taken the place of its last round's.
    const last = game.last_round;
    return last?.round === game.round ? wording.describeRound(last, game) : "";
  }
}
