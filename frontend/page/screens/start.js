// Choosing a game and creating it.

import { addressOf } from "../address.js";
import { byId } from "../dom.js";
import { GameForm } from "../forms/game-form.js";
import { onSubmit } from "../forms/submitting.js";
import { WAYS } from "../forms/ways.js";
import { isWorthListing } from "../game-list.js";
import { enter } from "../handover.js";
import { usualPool } from "../pools.js";
import { preferences } from "../preferences.js";
import { showStanding, watchStreak } from "../puzzle/standing.js";
import { offeredRulesets, service } from "../service.js";
import { describeToday } from "../words/puzzle.js";
import { mountScreen } from "./mount.js";

export async function showStart({ signal, fail }) {
  const rulesets = await offeredRulesets(signal);
  mountScreen("start-screen");
  const form = new GameForm(rulesets);
  if (preferences().houseRules) byId("house-rules").textContent = "Change the house rules";
  const standing = byId("puzzle-standing");
  watchStreak((streak) => showStanding(standing, describeToday(streak), streak), signal);

  onSubmit(form.element, fail, async () => {
    const begin = form.way === WAYS.match ? findMatch : create;
    enter(await begin(form.read(), form.way), signal);
  });
  // Errors are ignored: the form works without this link, and "My games" reports them.
  offerResuming(signal).catch(() => {});
}

const create = ({ seats, ...options }, { mode }) => service.create({ mode, ...options });

async function findMatch({ ruleset, seats, hidden, players: [{ name }] }) {
  const me = await service.me();
  if (!me) await service.createPlayer({ name });
  else if (name && name !== me.name) await service.renamePlayer(name);
  return service.match(usualPool({ ruleset, seats, hidden }));
}

async function offerResuming(signal) {
  const saved = await service.savedGames({ signal });
  const open = saved.filter(isWorthListing).filter(({ game }) => !game.result);
  if (!open.length || signal.aborted) return;
  const several = open.length > 1;
  Object.assign(byId("resume"), {
    href: several ? "#games" : addressOf({ game: open[0].game.id }),
    textContent: several ? `Resume one of ${open.length} games` : "Resume your game",
    hidden: false,
  });
}
