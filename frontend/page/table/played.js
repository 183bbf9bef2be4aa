// The replayed events, as the page keeps them.

import { isThrow } from "../../client/games/history.js";

/** The round that the dice on the table were thrown in. */
export const roundOnTable = (played) => played.findLast(isThrow)?.round;
