// The visitor's games, kept current while the screen is open.

import { addressOf, goTo } from "../address.js";
import { byId, html } from "../dom.js";
import { finalEventOf } from "../final-event.js";
import { GameList } from "../game-list.js";
import { namedPoolOf } from "../pools.js";
import { service } from "../service.js";
import { gameHeadline } from "../words/ending.js";
import { count, countdown, duration } from "../words/figures.js";
import { describeListedEnd } from "../words/game-news.js";
import { isInGame, isWatching } from "../words/presence.js";
import { describeOpponents, describeRules } from "../words/terms.js";
import { mountScreen } from "./mount.js";

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
// Milliseconds. A refresh takes a request for each game in play, so a long list waits longer.
const SHORTEST_PAUSE = 4000;
const PAUSE_PER_GAME = 400;

export async function showMyGames({ signal, fail }) {
  const me = await service.me({ signal });
  const list = new GameList(me !== null, signal);
  await list.refresh();
  mountScreen("games-screen");
  showList(list);
  byId("more").onclick = () => list.loadEarlier().then(() => showList(list), fail);
  if (me) showPlayer(me, { signal, fail });

  const ticking = setInterval(showClocks, 250);
  signal.addEventListener("abort", () => clearInterval(ticking));
  keepCurrent(list, signal);
}

async function keepCurrent(list, signal) {
  let wake;
  document.addEventListener("visibilitychange", () => wake(), { signal });
  while (!signal.aborted) {
    const inPlay = list.entries.filter(({ game }) => !game.result).length;
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, Math.max(SHORTEST_PAUSE, inPlay * PAUSE_PER_GAME));
    });
    if (document.hidden || signal.aborted) continue;
    // A lost connection has a notice of its own, and the next refresh tries again.
    await list.refresh().catch(() => {});
    if (!signal.aborted) showList(list);
  }
}

function showList({ entries, hasEarlier }) {
  const focused = document.activeElement.closest(".games a")?.href;
  const open = entries.filter(({ game }) => !game.result);
  const past = entries.filter(({ game }) => game.result);
  showEntries(byId("open-games"), open);
  showEntries(byId("past-games"), past);
  byId("more").hidden = !hasEarlier;
  showClocks();
  const links = [...document.querySelectorAll(".games a")];
  links.find(({ href }) => href === focused)?.focus({ preventScroll: true });
}

/** Redraws only after a change, since that would lose a tap or a screen reader's place. */
function showEntries(element, entries) {
  const versionOf = (game) => [game.id, game.version, game.turn_deadline, finalEventOf(game)?.seq];
  const versions = String(entries.map(({ game }) => versionOf(game)));
  if (versions === element.dataset.versions) return;
  element.dataset.versions = versions;
  element.replaceChildren(...entries.map(drawEntry));
}

function drawEntry({ game, seats }) {
  const ownTurn = seats.includes(game.turn);
  const about = [
    WHEN.format(new Date(game.created_at)),
    game.turn_seconds && !game.result && `${duration(game.turn_seconds)} a move`,
    game.rated && !game.result && "Rated",
    namedPoolOf(game),
    game.hidden && "Hidden dice",
    describeRules(game.rules),
  ];
  const clock = game.turn_deadline && html("time", { class: "tag", datetime: game.turn_deadline });
  const ending = game.result && describeListedEnd(game, seats, finalEventOf(game));
  const link = html(
    "a",
    { href: addressOf({ game: game.id }) },
    html("strong", {}, describeOpponents(game, seats)),
    html(
      "span",
      { class: ownTurn ? "state due" : "state" },
      describeState(game, seats),
      " ",
      clock,
    ),
    ending && html("span", { class: "ending" }, ending),
    html("small", {}, about.filter(Boolean).join(" · ")),
  );
  return html("li", {}, link);
}

function describeState(game, seats) {
  if (game.result) return gameHeadline(game);
  if (game.phase === "waiting") return "Not begun";
  if (isWatching(game, seats)) return "Begun without you";
  if (!seats.some((seat) => isInGame(game.players[seat]))) return "You are out";
  return seats.includes(game.turn) ? `Your turn, round ${game.round}` : `Round ${game.round}`;
}

function showClocks() {
  for (const clock of document.querySelectorAll(".games time")) {
    const seconds = Math.round((Date.parse(clock.dateTime) - service.now()) / 1000);
    clock.textContent = `${countdown(Math.max(0, seconds))} left`;
  }
}

function showPlayer({ name, ratings }, { signal, fail }) {
  const rated = ratings.reduce((sum, each) => sum + each.rated_games, 0);
  byId("player").hidden = false;
  byId("player-name").textContent = name;
  byId("player-record").textContent = count(rated, "rated game");
  byId("forget").onclick = () => byId("forgetting").showModal();
  byId("keep").onclick = () => byId("forgetting").close();
  byId("delete").onclick = () => {
    byId("forgetting").close();
    service.deletePlayer({ signal }).then(() => goTo(), fail);
  };
}
