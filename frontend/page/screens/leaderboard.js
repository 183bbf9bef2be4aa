// The best-rated players of a pool, and the visitor's own place among them.

import { addressOf, replaceAddress } from "../address.js";
import { byId, html } from "../dom.js";
import { isMatchPool, poolName, readPool, usualPools } from "../pools.js";
import { offeredRulesets, rulesetOf, service } from "../service.js";
import { describePlace } from "../words/match.js";
import { isCalledOff } from "../words/presence.js";
import { describePool } from "../words/terms.js";
import { mountScreen } from "./mount.js";

export async function showLeaderboard(wanted, { signal, fail }) {
  const played = await playedPools(signal);
  const first = await service.leaderboard({ pool: wanted || played[0] }, { signal });
  const groups = await drawPoolGroups(played, first.pool, signal);
  mountScreen("leaderboard-screen");

  const select = byId("pool");
  select.append(...groups);
  select.value = first.pool;
  let shown = first;

  async function load(query) {
    const page = await service.leaderboard(query, { signal });
    // The visitor may have chosen another pool meanwhile, or pressed the button twice.
    const isNext = page.pool === shown.pool && query.cursor === shown.next_cursor;
    if (page.pool !== select.value || (query.cursor && !isNext)) return;
    shown = page;
    if (!query.cursor) byId("leaders").replaceChildren();
    replaceAddress(addressOf({ leaderboard: shown.pool }));
    showBoard(shown);
  }

  // The screen is not mounted again, which would take the focus from the list of pools.
  select.onchange = () =>
    load({ pool: select.value }).catch((error) => {
      select.value = shown.pool;
      fail(error);
    });
  byId("more").onclick = () => load({ pool: shown.pool, cursor: shown.next_cursor }).catch(fail);
  showBoard(shown);
}

/** The last played first. Ratings outlast games, but a match against bots leaves none. */
async function playedPools(signal) {
  const me = await service.me({ signal });
  if (!me) return [];
  const { games } = await service.myGames({}, { signal });
  const begun = games.filter((game) => game.pool && game.phase !== "waiting" && !isCalledOff(game));
  return [...new Set([...begun, ...me.ratings].map(({ pool }) => pool))];
}

async function drawPoolGroups(played, current, signal) {
  const rulesets = await offeredRulesets(signal);
  const usual = rulesets.map((ruleset) => [ruleset.name, usualPools(ruleset).map(poolName)]);
  const isListed = [...played, ...usual.flatMap(([, pools]) => pools)].includes(current);
  const groups = [["You have played", played], ["Other", isListed ? [] : [current]], ...usual];

  async function drawOption(name) {
    if (!isMatchPool(name)) return new Option(name, name);
    const pool = readPool(name);
    const offered = rulesets.find(({ id }) => id === pool.ruleset);
    return new Option(describePool(pool, offered ?? (await rulesetOf(pool.ruleset, signal))), name);
  }

  async function drawGroup([label, pools]) {
    return html("optgroup", { label }, ...(await Promise.all(pools.map(drawOption))));
  }

  return Promise.all(groups.filter(([, pools]) => pools.length).map(drawGroup));
}

/** Adds a page to the rows that are there. */
function showBoard({ pool, players, you, next_cursor: cursor }) {
  const isOwn = ({ id }) => id === you?.id;
  byId("leaders").append(...players.map((player) => drawLeader(player, isOwn(player))));
  const farDown = you && !byId("leaders").querySelector(".own") ? [you] : [];
  byId("about-matches").hidden = byId("play-now").hidden = !isMatchPool(pool);
  byId("about-named").hidden = isMatchPool(pool);
  byId("own-place").textContent = describePlace(you);
  byId("far-down").replaceChildren(...farDown.map((player) => drawLeader(player, true)));
  byId("more").hidden = !cursor;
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
