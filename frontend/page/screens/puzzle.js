// A day's puzzle, one position at a time.

import { addressOf, replaceAddress } from "../address.js";
import { setTitle } from "../attention.js";
import { byId, html } from "../dom.js";
import { announce, clearNotice, showNotice } from "../notices.js";
import { Attempt } from "../puzzle/attempt.js";
import { Board } from "../puzzle/board.js";
import { isDate, today } from "../puzzle/dates.js";
import { timingOf } from "../puzzle/progress.js";
import { drawReminder } from "../puzzle/reminder.js";
import { loadStreak } from "../puzzle/streak.js";
import { showWhy } from "../puzzle/why.js";
import { describeOtherDay, describePosition, namePuzzle } from "../words/puzzle.js";
import { ignoreSecondTap, mountScreen } from "./mount.js";
import { showPuzzleResult } from "./puzzle-result.js";

export async function showPuzzle(asked, { signal, fail }) {
  const date = isDate(asked) ? asked : today();
  // With the date in the address, a reload after midnight stays on the puzzle that was begun.
  replaceAddress(addressOf({ puzzle: date }));
  const attempt = new Attempt(date, signal);
  await attempt.load();
  signal.throwIfAborted();
  if (attempt.finished) return showPuzzleResult(attempt, signal);

  mountScreen("puzzle-screen");
  setTitle("Puzzle");
  const streak = loadStreak();
  const { days } = streak;
  byId("terms").textContent = namePuzzle(date) + (days ? ` · ${days}-day streak` : "");
  if (date !== today()) {
    const link = html("a", { href: "#puzzle" }, "Today’s puzzle");
    showNotice(describeOtherDay(timingOf(date)), " ", link);
  } else if (streak.unfinished) {
    showNotice(...drawReminder(streak));
  }
  new PuzzleScreen(attempt, { signal, fail }).next();
}

class PuzzleScreen {
  #attempt;
  #signal;
  #fail;
  #board;
  #view;
  #hasFailed = false;

  constructor(attempt, { signal, fail }) {
    this.#attempt = attempt;
    this.#signal = signal;
    this.#fail = fail;
    const commands = {
      mark: (index) => this.#mark(index),
      answer: (indices) => this.#answer(indices),
      next: () => this.next(),
    };
    this.#board = new Board(attempt, commands, signal);
  }

  next() {
    const { finished, answered, positions, ruleset } = this.#attempt;
    if (finished) return showPuzzleResult(this.#attempt, this.#signal);
    this.#show({ index: answered, marked: [], decision: null, busy: false });
    byId("why").hidden = true;
    ignoreSecondTap(byId("controls"));
    announce(describePosition(answered, positions[answered], ruleset));
  }

  #mark(index) {
    const marked = new Set(this.#view.marked);
    if (!marked.delete(index)) marked.add(index);
    this.#show({ marked: [...marked].sort((a, b) => a - b) });
  }

  async #answer(indices) {
    // Any other notice stays, or the board would move up under the finger.
    if (this.#hasFailed) clearNotice();
    this.#hasFailed = false;
    this.#show({ busy: true });
    try {
      this.#explain(await this.#attempt.answer(indices));
    } catch (error) {
      this.#hasFailed = true;
      this.#fail(error);
      if (!this.#signal.aborted) this.#show({ busy: false });
    }
  }

  #explain({ decision, advice }) {
    const { positions, ruleset } = this.#attempt;
    this.#show({ marked: decision.indices, decision, busy: false });
    showWhy({ decision, advice }, positions[this.#view.index].rival, ruleset);
    byId("why").hidden = false;
    ignoreSecondTap(byId("controls"));
    const [grade, verdict, reason] = ["headline", "explanation", "reason"].map(byId);
    announce(`${grade.textContent}. ${verdict.textContent} ${reason.textContent}`);
  }

  #show(changes) {
    this.#view = { ...this.#view, ...changes };
    this.#board.show(this.#view);
  }
}
