// The question before the visitor's one set of saved house rules is replaced.

import { byId } from "../dom.js";
import { describeReplacing } from "../words/house-rules.js";

/** @import * as Api from "poker-dice" */

/**
 * @param {Api.Ruleset} saved
 * @param {() => void} replace
 */
export function askToReplace(saved, replace) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("replacing"));
  const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (byId(id));
  element("replacing-cost").textContent = describeReplacing(saved);
  element("keep").onclick = () => dialog.close();
  element("replace").onclick = replace;
  dialog.showModal();
}
