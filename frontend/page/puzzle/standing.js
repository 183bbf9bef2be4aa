// A paragraph about the streak, which stays true in a tab that is left open overnight.

import { today } from "./dates.js";
import { drawReminder } from "./reminder.js";
import { loadStreak } from "./streak.js";

/** @import { Streak } from "./streak.js" */

const CHECK_INTERVAL = 10_000;

/**
 * Calls `show` at once, and again after midnight or after another tab has changed the streak.
 * @param {(streak: Streak) => void} show
 * @param {AbortSignal} signal
 */
export function watchStreak(show, signal) {
  if (signal.aborted) return;
  let shown = "";

  function check() {
    const streak = loadStreak();
    const state = JSON.stringify([today(), streak]);
    // Drawing again would take the focus from a link.
    if (state === shown) return;
    shown = state;
    show(streak);
  }

  const timer = setInterval(check, CHECK_INTERVAL);
  signal.addEventListener("abort", () => clearInterval(timer));
  check();
}

/**
 * @param {HTMLElement} paragraph
 * @param {string} text
 * @param {Streak} streak
 */
export function showStanding(paragraph, text, streak) {
  const reminder = drawReminder(streak);
  paragraph.textContent = text;
  if (reminder.length) paragraph.append(" ", ...reminder);
}
