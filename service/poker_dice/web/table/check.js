// "Check the dice": fetches the whole history and shows what recomputing it found.

import { listEvents } from "../client/api.js";
import { checkDice, obstacleToCheck } from "../client/fairness.js";
import { recall } from "../client/saved.js";
import { byId, html } from "../dom.js";
import { announce } from "../notices.js";

export async function showCheck(game, signal) {
  const seen = recall(game.id);
  const obstacle = obstacleToCheck(game);
  const events = obstacle ? null : await listEvents(game.id, 0, signal);
  const findings = events ? await checkDice(game, events, seen) : [];
  signal.throwIfAborted();

  const sound = findings.every(({ passed }) => passed);
  const verdict = obstacle ?? (sound ? "The dice check out." : "The dice do not check out.");
  byId("verdict").textContent = verdict;
  byId("findings").replaceChildren(...findings.map(drawFinding));
  byId("commitment").textContent = seen.commitment;
  byId("server-seed").textContent = game.fairness.server_seed;
  byId("check").hidden = false;
  byId("check").scrollIntoView({ block: "nearest" });
  announce(verdict);
}

function drawFinding({ passed, text }) {
  return html("li", { class: passed ? "passed" : "failed" }, text);
}
