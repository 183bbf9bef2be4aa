// Shows a notice, on any screen, when a game that the visitor is waiting for begins.

import { addressOf } from "./address.js";
import { alertIfHidden } from "./attention.js";
import { html } from "./dom.js";
import { showError, showNotice } from "./notices.js";
import { preferences, savePreferences } from "./preferences.js";
import { holdWhileQueuing, isHeld, returnToQueues } from "./queue.js";
import { service } from "./service.js";
import { isCancelled } from "./words/presence.js";

const GAMES_WATCHED = 3;

const awaited = () => preferences().awaited ?? [];

/** Resolves once this tab has the seats again that it was waiting in before the page loaded. */
export const backInQueues = returnToQueues().then((matches) => {
  for (const { id } of matches) startAwaiting(id);
}, showError);

export function noteWhetherAwaited(live) {
  holdWhileQueuing(live);
  if (live.state.phase === "waiting" && live.seats.length) startAwaiting(live.id);
  else stopAwaiting(live.id);
}

export async function watchWaitingGames(onScreen, signal) {
  await backInQueues;
  for (const id of awaited().filter((each) => each !== onScreen)) {
    // This runs in the background, so an error is not worth a notice.
    watch(id, signal).catch(({ code }) => code === "game_not_found" && stopAwaiting(id));
  }
}

async function watch(id, signal) {
  const live = await service.open(id, { signal });
  live.subscribe(() => isHeld(id) && holdWhileQueuing(live));
  const game = await live.until(({ phase }) => phase !== "waiting");
  live.close();
  stopAwaiting(id);
  if (!live.seats.length || (game.result && !isCancelled(game))) return;
  const news = game.result ? "Your game was cancelled" : "Your game has begun";
  showNotice(`${news}. `, html("a", { href: addressOf({ game: id }) }, "Go to it"));
  alertIfHidden(news);
}

function startAwaiting(id) {
  if (awaited().includes(id)) return;
  savePreferences({ awaited: [id, ...awaited()].slice(0, GAMES_WATCHED) });
}

function stopAwaiting(id) {
  if (!awaited().includes(id)) return;
  savePreferences({ awaited: awaited().filter((each) => each !== id) });
}
