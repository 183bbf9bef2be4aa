// Recomputes a finished game's dice, by the scheme that the API documents.

import { toHex } from "./random.js";

const SCHEME = "hmac-sha256-v1";

/** Why no check can be made here, if so. */
export function obstacleToCheck({ fairness }) {
  if (!crypto.subtle) {
    return "Checking the dice needs https or localhost: browsers offer no cryptography elsewhere.";
  }
  return fairness.scheme === SCHEME ? null : `This page cannot check ${fairness.scheme} dice.`;
}

/** A list of `{ passed, text }`. The last argument is what this browser saved in play. */
export async function checkDice(game, events, { commitment, late, throws = {} }) {
  const pairs = game.fairness.server_seed.match(/../g);
  const serverSeed = Uint8Array.from(pairs, (pair) => parseInt(pair, 16));
  return [
    await checkCommitment(serverSeed, commitment, late),
    await checkThrows(serverSeed, game, events),
    checkOwnThrows(events, throws),
  ];
}

const passed = (text) => ({ passed: true, text });
const failed = (text) => ({ passed: false, text });

async function checkCommitment(serverSeed, commitment, late) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", serverSeed));
  const which = late
    ? "its commitment, which this browser saw only after the game"
    : "the commitment that this browser first saw";
  return toHex(digest) === commitment
    ? passed(`The server's seed matches ${which}.`)
    : failed(`The server's seed does not match ${which}.`);
}

async function checkThrows(serverSeed, game, events) {
  if (events.length < game.version || events.some(({ seq }, index) => seq !== index + 1)) {
    return failed("The history has gaps.");
  }
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", serverSeed, algorithm, false, ["sign"]);
  const throws = events.filter(({ type }) => type === "rolled" || type === "rerolled");
  const lastOfTurn = new Map();
  for (const event of throws) {
    const turn = `${event.round}:${event.seat}`;
    const before = lastOfTurn.get(turn);
    lastOfTurn.set(turn, event);
    const name = `Throw ${event.throw + 1} of ${game.players[event.seat].name}`;
    // A server that could number throws freely could pick among their outcomes.
    if (event.throw !== (before ? before.throw + 1 : 0)) {
      return failed(`${name} in round ${event.round} is out of order.`);
    }
    const values = await throwValues(key, game.rules, event);
    const expected = values.map((value, index) =>
      before && !event.indices?.includes(index) ? before.hand.dice[index] : value,
    );
    if (String(expected) !== String(event.hand.dice)) {
      const faces = expected.map((die) => game.rules.faces[die - 1]).join(" ");
      return failed(`${name} in round ${event.round} should have been ${faces}.`);
    }
  }
  return passed(`Every throw follows from the seeds (${throws.length} recomputed).`);
}

async function throwValues(key, { dice_count: count, sides }, event) {
  const values = [];
  for (let block = 0; values.length < count; block++) {
    const message = [event.round, event.seat, event.throw, block, event.client_seed].join(":");
    const digest = await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(message));
    for (const byte of new Uint8Array(digest)) {
      if (byte < 256 - (256 % sides)) values.push((byte % sides) + 1);
    }
  }
  return values.slice(0, count);
}

function checkOwnThrows(events, throws) {
  const own = Object.entries(throws);
  for (const [seq, { seed, dice }] of own) {
    const event = events[seq - 1];
    if (event?.client_seed !== seed) {
      return failed(`Event ${seq} does not have the seed that this browser sent.`);
    }
    if (String(event.hand.dice) !== String(dice)) {
      return failed(`Event ${seq} does not have the dice that this browser was shown.`);
    }
  }
  return own.length
    ? passed(`The history has every seed that this browser sent (${own.length}).`)
    : passed("This browser made no throws, so it has no seeds of its own to look for.");
}
