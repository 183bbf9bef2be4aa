import { path } from "../transport/http.js";

/** @import * as Api from "poker-dice" */
/** @import { Http } from "../transport/http.js" */
/** @typedef {Api.RolledEvent | Api.RerolledEvent | Api.ThrownEvent} Throw */

const EVENTS_PER_PAGE = 1000;
// Of a browser's six connections to a server, this leaves one for a stream and one for moves.
const PAGES_AT_ONCE = 4;

/**
 * A game's events with a `seq` above `after` and up to `last`.
 * @param {Http} http
 * @param {string} id
 * @param {{ after: number, last: number, signal?: AbortSignal, seconds?: number }} range
 */
export async function fetchEvents(http, id, { after, last, signal, seconds }) {
  /** @type {(from: number) => Promise<Api.EventPage>} */
  const fetchPage = (from) => {
    const query = { after: from, limit: Math.min(EVENTS_PER_PAGE, last - from) };
    return http.request(path`/games/${id}/events`, { query, signal }, seconds);
  };
  const starts = [];
  for (let from = after; from < last; from += EVENTS_PER_PAGE) starts.push(from);

  /** @type {Api.Event[]} */
  const events = [];
  while (starts.length) {
    const pages = await Promise.all(starts.splice(0, PAGES_AT_ONCE).map(fetchPage));
    for (const page of pages) events.push(...page.events);
  }
  return events;
}

/**
 * @param {Api.Event} event
 * @returns {event is Throw}
 */
export const isThrow = (event) => ["rolled", "rerolled", "thrown"].includes(event.type);
