// Only a game's `finished` event has its changes of rating.

import { service } from "./service.js";

/** @import * as Api from "poker-dice" */

// Only a `rematched` event can follow it.
const EVENTS_SEARCHED = 2;

/** @type {Map<string, Api.FinishedEvent | undefined>} */
const fetched = new Map();

/** @param {Api.Game} game */
export const finalEventOf = ({ id }) => fetched.get(id);

/**
 * Fetches it once, and only for a rated game. The rest of the news is worth showing without it,
 * so a failure is left for the next call to repair.
 * @param {Api.Game} game
 * @param {AbortSignal} signal
 */
export async function loadFinalEvent({ id, rated, result, version }, signal) {
  if (!rated || !result || fetched.has(id)) return;
  const tail = { after: version - EVENTS_SEARCHED, limit: EVENTS_SEARCHED };
  const page = await service.events(id, tail, { signal }).catch(() => null);
  if (!page) return;
  const finished = page.events.find((event) => event.type === "finished");
  fetched.set(id, finished);
}
