// A finished puzzle: its score, the streak, sharing, and every answer.

import { addressOf } from "../address.js";
import { setTitle } from "../attention.js";
import { drawDecision } from "../decision.js";
import { byId } from "../dom.js";
import { announce } from "../notices.js";
import { timingOf } from "../puzzle/progress.js";
import { offerSharing } from "../puzzle/share.js";
import { showStanding, watchStreak } from "../puzzle/standing.js";
import { describeScore, describeStreak, namePuzzle, RIVAL } from "../words/puzzle.js";
import { mountScreen } from "./mount.js";

export function showPuzzleResult({ date, ruleset, positions, result }, signal) {
  mountScreen("puzzle-result-screen");
  setTitle("Puzzle");
  byId("puzzle-title").textContent = namePuzzle(date);
  byId("score").textContent = describeScore(result);
  announce(describeScore(result));
  offerSharing(`${result.share}\n${addressOf({ puzzle: date })}`);

  const answers = result.decisions.map((decision, index) =>
    drawDecision(decision, {
      title: `Position ${index + 1}`,
      who: "You",
      rivals: [{ name: RIVAL, dice: positions[index].rival.dice, final: true }],
      goal: "win",
      rules: ruleset,
    }),
  );
  byId("answers").append(...answers);

  watchStreak((streak) => showStreak(date, streak), signal);
}

function showStreak(date, streak) {
  const timing = timingOf(date);
  showStanding(byId("streak"), describeStreak(streak.days, timing), streak);
  byId("todays").hidden = timing.isToday && timing.onTime;
}
