// What a seat is called, and who is in it.

import { nameOf, seatNumberIfNeeded } from "../../client/games/names.js";
import { listed } from "./figures.js";

export { nameOf, seatNumberIfNeeded };

export const namesOf = (game, players) => listed(players.map(({ seat }) => nameOf(game, seat)));

export const isSeated = ({ status }) => status !== "waiting" && status !== "empty";

export const takenSeats = ({ players }) => players.filter(({ status }) => status !== "empty");

/** Where several people share a screen, none of them is "you". */
export const isYou = (seat, own) => own.length === 1 && own[0] === seat;

/** Whether `seats` has the creator of a game that is waiting for its invited players. */
export const isHosting = ({ phase, pool, previous_game_id: previous }, seats) =>
  phase === "waiting" && !pool && !previous && seats.includes(0);
