// The house rules editor. The server validates each edit, and returns the resulting odds.

import { addressOf, goTo, readAddress, replaceAddress } from "../address.js";
import { byId } from "../dom.js";
import { fillSelect } from "../forms/fields.js";
import { HandList } from "../forms/hand-list.js";
import { clearRefused, markRefused } from "../forms/refused-fields.js";
import { askToReplace } from "../forms/replacing-rules.js";
import { findRuledOut, findUnreachable } from "../forms/ruled-out.js";
import { facesOf, RulesForm } from "../forms/rules-form.js";
import { preferences, savePreferences } from "../preferences.js";
import { builtInRulesets, rulesetOf, service } from "../service.js";
import { describeRefusal, NEEDS_A_HAND, NEEDS_PAYOUTS, rowAtFault } from "../words/house-rules.js";
import { describeRules } from "../words/terms.js";
import { mountScreen } from "./mount.js";

const DECIDE_HANDS = ["dice_count", "sides", "wild"];

export async function showHouseRules(id, { signal }) {
  const builtIns = await builtInRulesets(signal);
  const { houseRules, ruleset: last } = preferences();
  const ruleset = await rulesetOf(id || houseRules?.id || last || builtIns[0].id, signal);
  const isBuiltIn = builtIns.includes(ruleset);
  const ruledOut = isBuiltIn ? [] : await findRuledOut(ruleset, builtIns[0], signal);
  mountScreen("rules-screen");
  new Editor(builtIns, signal).load(ruleset, { ruledOut, addPayouts: "payouts" in readAddress() });
}

class Editor {
  #form = document.querySelector("form");
  #dice = new RulesForm(this.#form);
  #hands;
  #builtIns;
  #edit = new AbortController();
  #ruleset;
  #loadedId;
  #labels;
  // The dice that the ticked hands were last fitted to.
  #fittedTo;

  constructor(builtIns, signal) {
    this.#builtIns = builtIns;
    signal.addEventListener("abort", () => this.#edit.abort());
    const rows = builtIns.flatMap(({ categories }) => categories);
    this.#labels = new Map(rows.map(({ category }) => [category, labelOf(category, rows)]));
    this.#hands = new HandList(this.#labels, () => this.#check());
    const starts = builtIns.map(({ id, name }) => [id, name]);
    fillSelect(this.#form.elements.start, [["", "…"], ...starts]);
    this.#form.oninput = ({ target }) => this.#onEdit(target);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    this.#form.elements.retry.onclick = () => this.#check();
  }

  load(ruleset, { ruledOut = [], addPayouts = false } = {}) {
    this.#loadedId = ruleset.id;
    this.#form.elements.pays.checked = ruleset.modes.includes("credits") || addPayouts;
    this.#dice.fill(ruleset);
    this.#fittedTo = this.#dice.read();
    this.#hands.fill(ruleset, ruledOut);
    if (addPayouts) this.#hands.suggestPayouts();
    this.#check();
  }

  #onEdit(control) {
    if (control.name === "start") {
      const builtIn = this.#builtIns.find(({ id }) => id === control.value);
      return builtIn && this.load(builtIn);
    }
    this.#form.elements.start.value = "";
    if (control.name === "pays") this.#hands.suggestPayouts();
    this.#dice.fill(this.#dice.read());
    this.#check();
  }

  async #check() {
    this.#edit.abort();
    const { signal } = (this.#edit = new AbortController());
    const dice = this.#dice.read();
    this.#form.ariaBusy = this.#form.elements.use.disabled = true;
    try {
      await this.#fitHands(dice, signal);
      const categories = this.#categories();
      // The server would read an empty list as the usual hands.
      if (categories.length) {
        const ruleset = await service.createRuleset({ ...dice, categories }, { signal });
        this.#accept(ruleset, await service.odds(ruleset.id, { signal }));
      } else {
        this.#hands.showOdds(null);
        this.#say(NEEDS_A_HAND, true);
      }
      this.#offerRetry(false);
    } catch (error) {
      if (signal.aborted) return;
      this.#refuse(error, dice);
      this.#offerRetry(error.code !== "invalid_request");
    }
    this.#form.ariaBusy = false;
  }

  /** So going from five dice to three unticks the full house, and going back ticks it again. */
  async #fitHands(dice, signal) {
    if (DECIDE_HANDS.every((name) => dice[name] === this.#fittedTo[name])) return;
    this.#hands.fitToDice(await findUnreachable(dice, this.#hands.wanted(), signal));
    this.#fittedTo = dice;
  }

  #categories() {
    const hands = this.#hands.read();
    return this.#form.elements.pays.checked ? hands : hands.map(({ category }) => category);
  }

  #accept(ruleset, odds) {
    this.#ruleset = ruleset;
    this.#hands.showOdds(odds);
    const playable = ruleset.modes.includes("credits") || preferences().way !== "credits";
    const summary = describeRules(ruleset);
    this.#say(playable ? summary : `${summary}. ${NEEDS_PAYOUTS}`, false);
    this.#form.elements.use.disabled = false;
    replaceAddress(addressOf({ rules: ruleset.id }));
  }

  #refuse(error, dice) {
    this.#hands.showOdds(null);
    const categories = this.#hands.read().map(({ category }) => category);
    const sent = { categories, labels: this.#labels, faces: facesOf(dice) };
    this.#say(describeRefusal(error, sent), true);
    const row = rowAtFault(error);
    if (row?.index) markRefused(this.#hands.controlAt(row), "verdict");
  }

  #say(text, refused) {
    clearRefused(this.#form);
    byId("verdict").textContent = text;
    byId("verdict").classList.toggle("refused", refused);
  }

  /** The button takes the place of "Use these rules", and hands its focus back. */
  #offerRetry(offered) {
    const { retry, use } = this.#form.elements;
    const hadFocus = retry === document.activeElement;
    retry.hidden = !offered;
    use.hidden = offered;
    if (hadFocus && !offered) use.focus();
  }

  /** Whoever began from the saved rules means to change them. */
  #submit() {
    const { houseRules: saved } = preferences();
    if (!saved || [this.#loadedId, this.#ruleset.id].includes(saved.id)) this.#use();
    else askToReplace(saved, () => this.#use());
  }

  #use() {
    const ruleset = this.#ruleset;
    const builtIn = this.#builtIns.some(({ id }) => id === ruleset.id);
    savePreferences({ ruleset: ruleset.id, houseRules: builtIn ? null : ruleset });
    goTo();
  }
}

const labelOf = (category, rows) => rows.find((row) => row.category === category).label;
