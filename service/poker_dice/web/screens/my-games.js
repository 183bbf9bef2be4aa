// The games played in this browser, and those of its player on any device.

import { addressOf, goTo } from "../address.js";
import { byId, html } from "../dom.js";
import { service } from "../service.js";
import { gameHeadline } from "../words/ending.js";
import { count } from "../words/figures.js";
import { describeOpponents, describeRules } from "../words/terms.js";
import { mountScreen } from "./mount.js";

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export async function showMyGames({ signal, fail }) {
  const [saved, me] = await Promise.all([service.savedGames({ signal }), service.me({ signal })]);
  const entries = new Map(saved.map((entry) => [entry.game.id, entry]));

  async function fetchMore(query) {
    const page = await service.myGames(query, { signal });
    for (const game of page.games) entries.set(game.id, { game, seats: seatsIn(game) });
    return page.next_cursor;
  }

  function show(cursor) {
    showLists([...entries.values()]);
    byId("more").hidden = !cursor;
    byId("more").onclick = () => fetchMore({ status: "finished", cursor }).then(show, fail);
  }

  const queries = me ? [{ status: "finished" }, { status: "open", limit: 100 }] : [];
  const [cursor] = await Promise.all(queries.map(fetchMore));
  mountScreen("games-screen");
  show(cursor);
  if (me) showPlayer(me, { signal, fail });
}

/** At one screen, the creator's player plays every local seat. */
function seatsIn({ players, seat }) {
  if (players.some(({ kind }) => kind === "remote")) return [seat];
  return players.filter(({ kind }) => kind === "local").map((each) => each.seat);
}

function showLists(entries) {
  entries.sort((a, b) => b.game.created_at.localeCompare(a.game.created_at));
  byId("open-games").replaceChildren(...entries.filter(({ game }) => !game.result).map(drawEntry));
  byId("past-games").replaceChildren(...entries.filter(({ game }) => game.result).map(drawEntry));
}

function drawEntry({ game, seats }) {
  const ownTurn = seats.includes(game.turn);
  const about = [
    WHEN.format(new Date(game.created_at)),
    game.hidden && "Hidden dice",
    describeRules(game.rules),
  ];
  const link = html(
    "a",
    { href: addressOf({ game: game.id }) },
    html("strong", {}, describeOpponents(game, seats)),
    html("span", { class: ownTurn ? "state due" : "state" }, describeState(game, ownTurn)),
    html("small", {}, about.filter(Boolean).join(" · ")),
  );
  return html("li", {}, link);
}

function describeState(game, ownTurn) {
  if (game.result) return gameHeadline(game);
  if (game.phase === "waiting") return "Not begun";
  return ownTurn ? `Your turn, round ${game.round}` : `Round ${game.round}`;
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
