// Gives up the seat in a waiting match when its tab closes, so that nobody faces an empty chair.
//
// Only some browsers say that a page is being reloaded, and none that the visitor will press Back.
// So a tab that comes back soon takes a seat again.

import { addressOf, readAddress } from "./address.js";
import { isQueuing } from "../client/games/membership.js";
import { readPool } from "./pools.js";
import { preferences, savePreferences, saveTabState, tabState } from "./preferences.js";
import { service } from "./service.js";

const LONGEST_ABSENCE = 60_000;

// The waiting matches that this tab has shown, each as the live game that had the latest news.
const held = new Map();
let reloading = false;

addEventListener("pageswap", ({ activation }) => {
  reloading = activation?.navigationType === "reload";
});
addEventListener("pagehide", leaveQueues);
addEventListener("pageshow", ({ persisted }) => {
  // The back/forward cache would show a seat that has been given up.
  if (persisted && tabState().absence) location.reload();
});

const isInQueue = ({ state, seats }) => isQueuing(state) && seats.length > 0;

export const isHeld = (id) => held.has(id);

export function holdWhileQueuing(live) {
  if (!isInQueue(live)) return release(live.id);
  if (!held.has(live.id)) countTab(live.id, +1);
  held.set(live.id, live);
}

/** Call once for each load. Gives the matches that the tab is in again, as closed live games. */
export async function returnToQueues() {
  const { absence } = tabState();
  if (!absence) return [];
  const isRecent = Date.now() - absence.since < LONGEST_ABSENCE;
  try {
    return isRecent ? await Promise.all(absence.matches.map(returnTo)) : [];
  } finally {
    saveTabState({ absence: null });
  }
}

function leaveQueues() {
  const matches = [];
  for (const [id, live] of held) {
    release(id);
    const gaveUp = !reloading && !tabsHolding(id);
    if (gaveUp) live.leaveQueue();
    matches.push({ id, gaveUp });
  }
  if (matches.length) saveTabState({ absence: { since: Date.now(), matches } });
}

async function returnTo({ id, gaveUp }) {
  let live = await service.open(id, { presence: false });
  try {
    if (gaveUp) await finishLeaving(live);
  } finally {
    live.close();
  }
  if (gaveUp && !live.seats.length) {
    live = await service.match(readPool(live.state.pool));
    live.close();
    if (live.id !== id && readAddress().game === id) location.replace(addressOf({ game: live.id }));
  }
  holdWhileQueuing(live);
  return live;
}

/** The closing page's request may still be on its way, and must not free the seat taken next. */
async function finishLeaving(live) {
  try {
    if (isInQueue(live)) await live.quit();
  } catch (error) {
    // Play has begun, with the visitor in it.
    if (error.code !== "version_mismatch") throw error;
  }
}

function release(id) {
  if (held.delete(id)) countTab(id, -1);
}

const tabsHolding = (id) => preferences().queuingTabs?.[id] ?? 0;

function countTab(id, change) {
  const counts = Object.entries({ ...preferences().queuingTabs, [id]: tabsHolding(id) + change });
  savePreferences({ queuingTabs: Object.fromEntries(counts.filter(([, tabs]) => tabs > 0)) });
}
