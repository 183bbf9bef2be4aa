// What this browser keeps through a reload. For each game:
//   seat, token, invite, joinKey   its place in an online game
//   pending                        a move that has not been answered
//   commitment, late, throws       what it saw and sent, for checking the dice
// Nothing is cached, because another tab may write too.

const PREFIX = "poker-dice:";
const GAMES_KEPT = 100;

// Where storage is full or forbidden, the game still works until the page is closed.
const unsaved = new Map();

export const recall = (id) => read(`game:${id}`) ?? {};

export function remember(id, facts) {
  write(`game:${id}`, { ...recall(id), ...facts });
}

export function forget(id) {
  write(`game:${id}`, null);
  if (preferences().unfinished === id) prefer({ unfinished: null });
}

/** Notes a game as the newest, and forgets the oldest. Only the first commitment seen counts. */
export function noteGame({ id, fairness: { commitment, server_seed: revealed } }) {
  if (!recall(id).commitment) remember(id, { commitment, late: revealed !== null });
  const ids = [id, ...(read("games") ?? []).filter((other) => other !== id)];
  ids.splice(GAMES_KEPT).forEach(forget);
  write("games", ids);
}

export const preferences = () => read("preferences") ?? {};

export function prefer(choices) {
  write("preferences", { ...preferences(), ...choices });
}

function read(name) {
  if (unsaved.has(name)) return unsaved.get(name);
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name));
  } catch {
    return null;
  }
}

function write(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}
