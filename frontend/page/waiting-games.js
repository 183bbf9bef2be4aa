// Follows the games that the visitor is waiting for, on any other screen. Each stays in the news
// until the visitor goes to it, or dismisses how it ended.

import { alertIfHidden } from "./attention.js";
import { finalEventOf, loadFinalEvent } from "./final-event.js";
import { hideNews, reserveRoom, showNews } from "./news-strip.js";
import { announce, showError } from "./notices.js";
import { preferences, savePreferences } from "./preferences.js";
import { holdWhileQueuing, isHeld, returnToQueues } from "./queue.js";
import { service } from "./service.js";
import { describeAwaited, EXPIRED, SEAT_LOST } from "./words/game-news.js";
import { isSeated } from "./words/names.js";

const GAMES_WATCHED = 3;
const MOST_URGENT_FIRST = ["begun", "over", "waiting"];

const latestNews = new Map();
let onScreen = null;

const awaited = () => preferences().awaited ?? [];
const awaitedElsewhere = () => awaited().filter((id) => id !== onScreen);
// A wait for friends may last for days, so unlike a match's it takes no room until it ends.
const quietWaits = () => preferences().quietWaits ?? [];
const isQuiet = (id) => quietWaits().includes(id);

// Another tab may have gone to the game.
addEventListener("storage", showMostUrgent);

/** Resolves once this tab has the seats again that it was waiting in before the page loaded. */
export const backInQueues = returnToQueues().then((matches) => {
  for (const { id } of matches) startAwaiting(id);
}, showError);

export function noteWhetherAwaited(live) {
  holdWhileQueuing(live);
  const { phase, players, pool } = live.state;
  if (!live.seats.some((seat) => isSeated(players[seat]))) stopAwaiting(live.id);
  else if (phase === "waiting") startAwaiting(live.id, !pool);
  else noteWhetherSeen(live);
}

/** A game that begins on the screen of a hidden tab has not been seen, and stays awaited. */
export function noteWhetherSeen({ id, state }) {
  if (state.phase !== "waiting" && !document.hidden) stopAwaiting(id);
}

export async function watchWaitingGames(shownId, signal) {
  onScreen = shownId;
  layOutStrip();
  await backInQueues;
  for (const id of awaitedElsewhere()) {
    // This runs in the background, so an error is not worth a notice.
    const fail = ({ code }) => code === "game_not_found" && reportLoss(id, EXPIRED);
    watch(id, signal, fail).catch(fail);
  }
}

async function watch(id, signal, fail) {
  const live = await service.open(id, { signal, presence: false });
  live.subscribe(async (game) => {
    if (isHeld(id)) holdWhileQueuing(live);
    if (game.result) live.close();
    await loadFinalEvent(game, signal);
    if (signal.aborted) return;
    const news = describeAwaited(game, live.seats, finalEventOf(game));
    if (news) return report(id, news);
    live.close();
    reportLoss(id, SEAT_LOST);
  }, fail);
}

/** A seat that was gone before this page loaded was most likely given up with its tab. */
function reportLoss(id, news) {
  if (latestNews.has(id)) report(id, news);
  else stopAwaiting(id);
}

function report(id, news) {
  if (!awaited().includes(id) || news.text === latestNews.get(id)?.text) return;
  latestNews.set(id, news);
  if (news.stage !== "waiting") {
    setQuiet(id, false);
    announce(news.text);
    alertIfHidden(news.title);
  }
  showMostUrgent();
}

function setQuiet(id, quiet) {
  const others = quietWaits().filter((each) => each !== id && awaited().includes(each));
  savePreferences({ quietWaits: quiet ? [id, ...others] : others });
}

function layOutStrip() {
  reserveRoom(!awaitedElsewhere().every(isQuiet));
  showMostUrgent();
}

function showMostUrgent() {
  const urgency = (id) => MOST_URGENT_FIRST.indexOf(latestNews.get(id).stage);
  const [id] = awaitedElsewhere()
    .filter((each) => latestNews.has(each) && !isQuiet(each))
    .sort((a, b) => urgency(a) - urgency(b));
  if (id) showNews(id, latestNews.get(id), () => dismiss(id));
  else hideNews();
}

function dismiss(id) {
  const { stage } = latestNews.get(id);
  if (stage === "waiting") setQuiet(id, true);
  if (stage === "over") stopAwaiting(id);
  layOutStrip();
}

function startAwaiting(id, quietly = false) {
  if (awaited().includes(id)) return;
  const isFull = awaited().length >= GAMES_WATCHED;
  const dropped = isFull && (awaited().findLast(isQuiet) ?? awaited().at(-1));
  savePreferences({ awaited: [id, ...awaited().filter((each) => each !== dropped)] });
  setQuiet(id, quietly);
}

function stopAwaiting(id) {
  latestNews.delete(id);
  if (!awaited().includes(id)) return;
  savePreferences({ awaited: awaited().filter((each) => each !== id) });
}
