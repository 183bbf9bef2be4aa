// Only a game's `finished` event has its changes of rating, and tells a quit from a removal.

import { isOnline } from "../client/games/membership.js";
import { service } from "./service.js";
import { isQuitContest } from "./words/game-news.js";

/** @import * as Api from "poker-dice" */

// Only a `rematched` event can follow it.
const EVENTS_SEARCHED = 2;

/** @type {Map<string, Api.FinishedEvent | undefined>} */
const fetched = new Map();

/** @param {Api.Game} game */
export const finalEventOf = ({ id }) => fetched.get(id);

/**
 * Fetches it once, and only if it has news. The rest of the news is worth showing without it,
 * so a failure is left for the next call to repair.
 * @param {Api.Game} game
 * @param {AbortSignal} signal
 */
export async function loadFinalEvent(game, signal) {
  const { id, rated, result, version } = game;
  // A quit is the usual end of a game at one screen, and those are too many to ask about.
  const hasNews = result && (rated || (isOnline(game) && isQuitContest(result)));
  if (!hasNews || fetched.has(id)) return;
  const tail = { after: version - EVENTS_SEARCHED, limit: EVENTS_SEARCHED };
  const page = await service.events(id, tail, { signal }).catch(() => null);
  if (!page) return;
  const finished = page.events.find((event) => event.type === "finished");
  fetched.set(id, finished);
}
