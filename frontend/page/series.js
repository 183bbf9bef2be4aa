// A rematch has no pool, so only the game that began its series tells whether that was a match.

import { nullOn } from "../client/problem.js";

/** @import * as Api from "poker-dice" */

/** @type {Map<string, string | null>} */
const pools = new Map();

/**
 * Call this before `seriesPoolOf`. A series whose first game has expired counts as having no pool.
 * @param {Api.Game} game
 * @param {(id: string) => Promise<Api.Game>} fetchGame
 */
export async function traceSeries({ id, pool, previous_game_id: previous }, fetchGame) {
  if (previous && !pools.has(previous)) {
    const earlier = await fetchGame(previous).catch(nullOn("game_not_found"));
    if (earlier) await traceSeries(earlier, fetchGame);
  }
  pools.set(id, previous ? (pools.get(previous) ?? null) : pool);
}

/** @param {Api.Game} game */
export const seriesPoolOf = ({ id, pool }) => pool ?? pools.get(id) ?? null;
