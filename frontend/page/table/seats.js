// The seats of a game, in turn order, with one's own dice nearest to the controls.

import { byId } from "../dom.js";
import { ordinal } from "../words/figures.js";
import {
  isHosting,
  isSeated,
  isYou,
  nameOf,
  seatNumberIfNeeded,
  takenSeats,
} from "../words/names.js";
import { hasTimedOut, isUnattended, isVoid, isWatching, wasRemoved } from "../words/presence.js";
import { gainOf, hasUnequalPurses } from "../words/purses.js";
import { hasFolded } from "./folded.js";
import { Seat } from "./seat.js";

const NOTES = { folded: "Folded", out: "Out of credits", left: "Left" };

export class Seats {
  #live;
  #seats;
  #near;

  constructor(live, { mark, remove }) {
    const { players, rules } = live.state;
    this.#live = live;
    this.#seats = players.map(
      ({ seat }) => new Seat(rules, { onMark: mark, onRemove: () => remove(seat) }),
    );
  }

  /**
   * `settled` is the result of the round whose dice are on the table, once it has one. `events`
   * has the departure of every seat that is gone.
   */
  show({ game, picked, playing }, { settled, events, marked, busy }) {
    const { seats, state } = this.#live;
    const own = isWatching(game, seats) ? [] : seats;
    const crowded = takenSeats(game).length > 2;
    const inPlay = own.length > 0 && game.phase !== "waiting" && !game.result;
    this.#arrange(game, own);
    byId("table").classList.toggle("crowded", crowded);
    for (const player of game.players) {
      const { seat } = player;
      const onTurn = seat === game.turn;
      const choosing = !playing && onTurn && own.includes(seat) && game.phase === "reroll";
      const note = noteOn(player, settled, events);
      this.#seats[seat].element.hidden = player.status === "empty";
      this.#seats[seat].show(player, {
        ...identify(game, player, own),
        note,
        // During a round, the bet takes its place.
        gain: hasUnequalPurses(game) && !player.bet ? gainOf(player) : 0,
        classes: {
          "on-turn": onTurn,
          won: (game.result ?? settled)?.winner === seat && !isVoid(game),
          // If nobody turned up, the seat whose clock ran out is no more absent than the others.
          idle: (Boolean(note) || !isSeated(player)) && !isUnattended(game),
          vacant: !isSeated(player),
          compact: crowded && (seat !== this.#near || !inPlay),
        },
        markable: choosing && !busy,
        marked: choosing ? marked : picked?.seat === seat ? picked.indices : [],
        removable: isHosting(state, own) && player.kind === "remote" && isSeated(player),
      });
    }
  }

  tumble({ seat, indices }) {
    this.#seats[seat].tumble(indices);
  }

  showAway(seat, isAway) {
    this.#seats[seat].showAway(isAway);
  }

  showReaction(seat, code) {
    this.#seats[seat].showReaction(code);
  }

  // Two players who share a screen keep their places. With more, whoever is on turn sits nearest.
  #arrange({ players, turn }, own) {
    const fixed = !own.length || (own.length === 2 && players.length === 2);
    const last = players.findLastIndex(({ status }) => status !== "empty");
    const near = fixed ? last : own.includes(turn) ? turn : (this.#near ?? own[0]);
    if (near === this.#near) return;
    this.#near = near;
    const elements = this.#seats.map(({ element }) => element);
    byId("far-seats").append(...elements.slice(near + 1), ...elements.slice(0, near));
    byId("outcome").after(elements[near]);
  }
}

function identify(game, player, own) {
  const { seat, name, level } = player;
  // An unoccupied seat is free, unless it is reserved in a rematch or the creator has named it.
  if (!isSeated(player) && !game.previous_game_id && name === `Player ${seat + 1}`) {
    return { name: "Free seat", label: "Free seat", tags: [] };
  }
  const place = game.players.length > 2 && !isVoid(game) && game.result?.places?.[seat];
  const tags = [
    seatNumberIfNeeded(game, seat),
    isYou(seat, own) && game.players.length > 1 && "you",
    place ? ordinal(place) : level,
    !isSeated(player) && !game.result && "awaited",
  ];
  return { name, label: nameOf(game, seat), tags: tags.filter(Boolean) };
}

function noteOn(player, settled, events) {
  const { seat, status, hand } = player;
  if (hasTimedOut(seat, events)) return "Timed out";
  if (status === "left" && wasRemoved(seat, events)) return "Removed";
  // The hand that lost the last credit is still worth reading.
  if (status === "out" && hand) return null;
  return NOTES[status] ?? (hasFolded(player, settled) ? NOTES.folded : null);
}
