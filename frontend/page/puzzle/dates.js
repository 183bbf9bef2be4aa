// A daily puzzle's id is a date, such as "2026-03-09". Arithmetic is in UTC, where no day is short.

const MINUTE = 60_000;
const DAY = 86_400_000;
const GREATEST_UTC_OFFSET = 14 * 60;

const dateAt = (time) => new Date(time).toISOString().slice(0, 10);

/** By the visitor's own clock and time zone. */
export function today() {
  const now = new Date();
  return dateAt(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}

/** The minutes by which the visitor's clock is ahead of UTC. */
export const utcOffset = () => -new Date().getTimezoneOffset();

/** The date in the time zone that is furthest ahead. */
export const latestDate = () => dateAt(Date.now() + GREATEST_UTC_OFFSET * MINUTE);

export const addDays = (date, days) => dateAt(Date.parse(date) + days * DAY);

export const startOf = (date, offset) => Date.parse(date) - offset * MINUTE;

export function isDate(text) {
  const time = Date.parse(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(time) && dateAt(time) === text;
}
