// The days in a row on which the visitor finished the puzzle, wherever on Earth they were.

import { addDays, latestDate, startOf, today, utcOffset } from "./dates.js";
import { isFinished, loadProgress } from "./progress.js";

/**
 * A date where the visitor spent it. Release 2.0 saved no `utcOffset`.
 * @typedef {{ date: string, utcOffset?: number }} Day
 * @typedef {Day & { onTime: boolean, finished: boolean }} PuzzleDay
 */

/**
 * @typedef {object} Streak
 * @property {number} days
 * @property {boolean} doneToday
 * @property {string | null} unfinished The date of yesterday's puzzle, if it waits to be finished.
 * @property {boolean} atStake Whether some of the `days` are lost unless it is.
 */

// A flight east can take a whole date, but only a long one shortens the missed day this much.
const LONGEST_GAP = 18 * 3_600_000;
// Time zones span 26 hours, so two clocks may be two dates apart.
const DATES_APART = [1, 2];

/**
 * Today's puzzle does not break the streak until the day is over, nor does yesterday's if it was
 * begun on time.
 * @returns {Streak}
 */
export function loadStreak() {
  const now = loadDay(today());
  const yesterday = findDayBefore(now.onTime ? now : { date: now.date, utcOffset: utcOffset() });
  const unfinished = yesterday && !yesterday.finished ? yesterday : null;
  const earlier = countBackFrom(unfinished ? findDayBefore(unfinished) : yesterday);
  return {
    days: earlier + [now, ...loadDaysAhead(now)].filter(counts).length,
    doneToday: counts(now),
    unfinished: unfinished?.date ?? null,
    atStake: unfinished !== null && earlier > 0,
  };
}

/** @param {PuzzleDay | undefined} last */
function countBackFrom(last) {
  let days = 0;
  for (let day = last; day?.finished; day = findDayBefore(day)) days += 1;
  return days;
}

/**
 * The visitor's previous day, if they opened its puzzle on time.
 * @param {Day} day
 */
function findDayBefore(day) {
  const previous = loadDay(addDays(day.date, -1));
  if (counts(previous)) return previous;
  const earlier = DATES_APART.map((skipped) => loadDay(addDays(previous.date, -skipped)));
  const acrossFlight = earlier.find((each) => each.onTime && isFlightBetween(each, day));
  return acrossFlight ?? (previous.onTime ? previous : undefined);
}

/**
 * @param {Day} earlier
 * @param {Day} later
 */
function isFlightBetween(earlier, later) {
  if (earlier.utcOffset === undefined || later.utcOffset === undefined) return false;
  const end = startOf(addDays(earlier.date, 1), earlier.utcOffset);
  return startOf(later.date, later.utcOffset) - end <= LONGEST_GAP;
}

/**
 * After a flight west, the visitor may have lived through these already.
 * @param {Day} day
 */
function loadDaysAhead({ date }) {
  const dates = DATES_APART.map((days) => addDays(date, days));
  return dates.filter((each) => each <= latestDate()).map(loadDay);
}

/** @param {PuzzleDay} day */
const counts = ({ onTime, finished }) => onTime && finished;

/**
 * @param {string} date
 * @returns {PuzzleDay}
 */
function loadDay(date) {
  const progress = loadProgress(date);
  const { onTime, utcOffset: offset } = progress;
  return { date, utcOffset: offset, onTime, finished: isFinished(progress) };
}
