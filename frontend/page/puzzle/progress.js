// The visitor's answers to each day's puzzle.

import { today, utcOffset } from "./dates.js";

const POSITIONS = 5;

const keyOf = (date) => `poker-dice:puzzle:${date}`;

// Where storage is full or forbidden, progress lasts until the page is closed.
const unsaved = new Map();

/** `onTime` is true if the puzzle was opened on its day, as a streak requires. */
export function loadProgress(date) {
  const saved = unsaved.get(date) ?? read(date);
  return Array.isArray(saved?.answers) ? saved : { answers: [], onTime: false };
}

/** Saved at once, so that a reload after midnight does not cost the streak. */
export function openProgress(date) {
  if (date !== today() || loadProgress(date).onTime) return;
  // Answers from another day do not count, so the puzzle starts again.
  saveProgress(date, { answers: [], onTime: true, utcOffset: utcOffset() });
}

export const saveAnswers = (date, answers) =>
  saveProgress(date, { ...loadProgress(date), answers });

export function timingOf(date) {
  return { isToday: date === today(), isPast: date < today(), onTime: loadProgress(date).onTime };
}

export const isFinished = ({ answers }) => answers.length === POSITIONS;

function saveProgress(date, progress) {
  try {
    localStorage.setItem(keyOf(date), JSON.stringify(progress));
    unsaved.delete(date);
  } catch {
    unsaved.set(date, progress);
  }
}

function read(date) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(date)));
  } catch {
    return null;
  }
}
