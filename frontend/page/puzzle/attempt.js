// One visitor's attempt at a day's puzzle: its positions, and the graded answers so far.

import { rulesetOf, service } from "../service.js";
import { loadProgress, openProgress, saveAnswers } from "./progress.js";

export class Attempt {
  date;
  ruleset;
  /** Each is `{ hand, rival }`, both as Scores. */
  positions;
  /** The API's PuzzleResult, or null before the first answer. */
  result = null;
  #signal;

  constructor(date, signal) {
    this.date = date;
    this.#signal = signal;
  }

  get answered() {
    return this.result?.decisions.length ?? 0;
  }

  get finished() {
    return this.answered === this.positions.length;
  }

  async load() {
    openProgress(this.date);
    const call = { signal: this.#signal };
    const { ruleset, positions } = await service.puzzle(this.date, {}, call);
    const score = (hands) => service.scoreBatch({ ruleset, hands }, call);
    const [rules, hands, rivals] = await Promise.all([
      rulesetOf(ruleset, this.#signal),
      score(positions.map(({ dice }) => dice)),
      score(positions.map(({ against }) => against)),
    ]);
    this.ruleset = rules;
    this.positions = hands.map((hand, index) => ({ hand, rival: rivals[index] }));
    await this.#resume();
  }

  /** Answers the next position. Gives its graded decision, and the advice that explains it. */
  async answer(indices) {
    const index = this.answered;
    const { hand, rival } = this.positions[index];
    const question = { ruleset: this.ruleset.id, dice: hand.dice, against: rival.dice };
    const advice = await service.advise({ ...question, rerolls_left: 1 }, { signal: this.#signal });

    // If another tab has answered this position meanwhile, its answers stand.
    const saved = loadProgress(this.date).answers;
    const earlier = this.result?.decisions.map((decision) => decision.indices) ?? [];
    const answers = saved.length > index ? saved : [...earlier, indices];
    this.result = await this.#grade(answers);
    saveAnswers(this.date, answers);
    return { decision: this.result.decisions[index], advice };
  }

  async #resume() {
    const { answers } = loadProgress(this.date);
    if (!answers.length) return;
    try {
      this.result = await this.#grade(answers);
    } catch (error) {
      if (error.code !== "invalid_request") throw error;
      // The saved answers are damaged, so the puzzle starts again.
      saveAnswers(this.date, []);
    }
  }

  #grade(answers) {
    const body = { ruleset: this.ruleset.id, answers };
    return service.answerPuzzle(this.date, body, { signal: this.#signal });
  }
}
