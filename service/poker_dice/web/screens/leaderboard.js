// The best-rated players of a pool: the default one, or one that the visitor has played in.

import { goTo } from "../address.js";
import { byId, html } from "../dom.js";
import { fillSelect } from "../forms/fields.js";
import { service } from "../service.js";
import { describePool } from "../words/terms.js";
import { mountScreen } from "./mount.js";

export async function showLeaderboard(pool, { signal, fail }) {
  const [usual, me] = await Promise.all([
    service.leaderboard({}, { signal }),
    service.me({ signal }),
  ]);
  const other = pool && pool !== usual.pool;
  const first = other ? await service.leaderboard({ pool }, { signal }) : usual;
  const { games } = me ? await service.myGames({ limit: 100 }, { signal }) : { games: [] };
  mountScreen("leaderboard-screen");

  const pools = new Set([usual.pool, first.pool, ...(me?.ratings ?? []).map((each) => each.pool)]);
  const options = [...pools].map((each) => {
    const sample = games.find((game) => game.pool === each);
    if (each === usual.pool) return [each, "The usual game"];
    return [each, describePool(each, sample)];
  });
  fillSelect(byId("pool"), options, first.pool);
  byId("pool").parentElement.hidden = pools.size === 1;
  byId("pool").onchange = ({ target }) => goTo({ leaderboard: target.value });

  const own = me?.ratings.find((each) => each.pool === first.pool);
  byId("own-rating").textContent = own ? `Your rating is ${own.rating}.` : "";

  function add({ players, next_cursor: cursor }) {
    byId("leaders").append(...players.map((player) => drawLeader(player, player.id === me?.id)));
    byId("more").hidden = !cursor;
    byId("more").onclick = ({ target }) => {
      target.disabled = true;
      const next = service.leaderboard({ pool: first.pool, cursor }, { signal });
      next.then(add, fail).finally(() => (target.disabled = false));
    };
  }
  add(first);
}

function drawLeader({ place, name, rating, rated_games: games, wins }, own) {
  const cells = [rating, games, wins].map((figure) => html("td", {}, String(figure)));
  return html(
    "tr",
    { class: own ? "own" : undefined },
    html("td", {}, String(place)),
    html(
      "th",
      { scope: "row" },
      html("bdi", {}, name),
      own && html("span", { class: "tag" }, "you"),
    ),
    ...cells,
  );
}
