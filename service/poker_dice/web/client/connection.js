// Whether anything is waiting for the server to come back, and how long to wait between tries.

const waiting = new Set();

export const connection = {
  onchange(_lost) {},

  lost(who) {
    waiting.add(who);
    this.onchange(true);
  },

  mended(who) {
    if (waiting.delete(who)) this.onchange(waiting.size > 0);
  },
};

/** Milliseconds to wait. The chance in it keeps clients from all returning at the same moment. */
export function backOff(failures) {
  return Math.min(500 * 2 ** failures, 6000) * (0.75 + Math.random() / 2);
}

export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
