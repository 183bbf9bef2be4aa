// Deadlines are on the server's clock, and this device's may be minutes off.

let skew = 0;

export const serverNow = () => Date.now() + skew;

/** `precision` is how wrong `time` may be, in milliseconds. */
export function learnServerTime(time, precision = 0) {
  const told = Date.parse(time);
  if (Math.abs(told - serverNow()) > precision) skew = told - Date.now();
}
