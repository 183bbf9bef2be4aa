// Choosing a game and creating it.

import { addressOf, goToGame } from "../address.js";
import { createGame, listRulesets } from "../client/api.js";
import { noteGame, prefer, preferences, remember } from "../client/saved.js";
import { drawDie, drawSmallHand } from "../dice.js";
import { byId, html, mountScreen } from "../dom.js";
import { describeRules } from "../wording.js";

const DUEL_ROUNDS = "5";
const WAYS = {
  bot: { title: "Against the bot", about: "It knows the odds.", mode: "duel", opponent: "bot" },
  friend: { title: "With a friend", about: "Online, by a link.", mode: "duel", opponent: "remote" },
  screen: { title: "At one screen", about: "Two take turns.", mode: "duel", opponent: "local" },
  credits: { title: "For credits", about: "Good hands pay.", mode: "credits" },
  solo: { title: "Solo", about: "Just you and the dice.", mode: "solo" },
};

export async function showStart({ signal, fail }) {
  const rulesets = await listRulesets(signal);
  mountScreen("start-screen");
  const form = document.querySelector("form");
  const fields = form.elements;
  const ways = Object.entries(WAYS).filter(([, { mode }]) => rulesets.some(offers(mode)));
  byId("ways").append(...ways.map(([id, way]) => drawChoice("way", id, way.title, way.about)));
  byId("rulesets").append(...rulesets.map(drawRuleset));

  const last = preferences();
  fields.player.value = last.name ?? "";
  pick(form, "way", last.way);
  pick(form, "ruleset", last.ruleset);
  fitForm(form, rulesets);
  fitRounds(form);
  if (last.unfinished) {
    Object.assign(byId("resume"), { href: addressOf(last.unfinished), hidden: false });
  }

  form.onchange = ({ target }) => {
    if (target.type === "radio") fitForm(form, rulesets);
    if (target === fields.rounds) target.dataset.chosen = true;
    fitRounds(form);
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    fields.start.disabled = true;
    await create(fields, signal).catch(fail);
    fields.start.disabled = false;
  };
}

export function showHeroDice(ruleset) {
  const { example } = ruleset.categories[2] ?? ruleset.categories[0];
  byId("hero-dice").replaceChildren(...example.map((die) => drawDie(die, ruleset)));
}

async function create(fields, signal) {
  const { mode, opponent } = WAYS[fields.way.value];
  const name = fields.player.value.trim() || null;
  const otherName = (opponent === "local" && fields.opponent.value.trim()) || null;
  const options = {
    ruleset: fields.ruleset.value,
    mode,
    players: opponent ? [{ name }, { name: otherName, kind: opponent }] : [{ name }],
    rounds: Number(fields.rounds.value) || null,
    turn_seconds: opponent === "remote" ? Number(fields.seconds.value) : null,
  };
  const game = await createGame(options, signal);
  noteGame(game);
  if (game.token) remember(game.id, { seat: 0, token: game.token, invite: game.invites[0].invite });
  prefer({ name, way: fields.way.value, ruleset: options.ruleset });
  goToGame(game.id);
}

const offers = (mode) => (ruleset) => ruleset.modes.includes(mode);

function fitForm(form, rulesets) {
  const fields = form.elements;
  const { mode, opponent } = WAYS[fields.way.value];
  form.querySelectorAll("[name=ruleset]").forEach((radio, index) => {
    radio.disabled = !offers(mode)(rulesets[index]);
  });
  pick(form, "ruleset", fields.ruleset.value);
  fields.opponent.parentElement.hidden = opponent !== "local";
  fields.seconds.parentElement.hidden = opponent !== "remote";
  showHeroDice(rulesets.find(({ id }) => id === fields.ruleset.value));
}

function fitRounds({ elements: { rounds, way } }) {
  if (!rounds.dataset.chosen) rounds.value = WAYS[way.value].opponent ? DUEL_ROUNDS : "";
}

/** Checks the radio button with this value, or else the first that may be chosen. */
function pick(form, name, value) {
  const radios = [...form.querySelectorAll(`[name=${name}]:enabled`)];
  (radios.find((radio) => radio.value === value) ?? radios[0]).checked = true;
}

function drawRuleset(ruleset) {
  const sample = drawSmallHand(ruleset.categories[0].example, ruleset);
  sample.setAttribute("aria-hidden", true);
  return drawChoice("ruleset", ruleset.id, ruleset.name, describeRules(ruleset), sample);
}

function drawChoice(name, value, title, about, picture) {
  return html(
    "label",
    { class: "choice" },
    html("input", { type: "radio", name, value }),
    html("strong", {}, title),
    html("small", {}, about),
    picture,
  );
}
