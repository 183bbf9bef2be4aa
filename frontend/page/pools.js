// A pool is the options that a match's players share. Its name spells them out, and never changes.
// The server's owner may also name a pool, in which nobody can queue.

import { OPTIONS, WAYS } from "./forms/ways.js";

const LETTERS = {
  seats: "s",
  rounds: "r",
  wins: "w",
  credits: "c",
  ante: "a",
  raise_limit: "l",
  turn_seconds: "t",
  bots: "b",
};

export const isMatchPool = (name) => Boolean(name?.includes("."));

export const namedPoolOf = ({ pool }) => (isMatchPool(pool) ? null : pool);

/** The pool that the form for a match leads to, as the body of a request for one. */
export function usualPool({ ruleset, seats, hidden = false }) {
  // A match has no betting by default, and hidden dice are pointless without it.
  const limit = hidden ? OPTIONS.raise_limit.defaultValue : 0;
  const stakes = { credits: 100, ante: 1, raise_limit: limit };
  const length = { rounds: 2 * seats, wins: null, turn_seconds: 30, grace_moves: 0 };
  return { ruleset, seats, hidden, bots: true, ...length, ...stakes };
}

export function usualPools(ruleset) {
  const way = WAYS.match;
  const canHide = OPTIONS.hidden.offer({ way, ruleset }).includes(true);
  const sizes = OPTIONS.seats.offer({ way, ruleset });
  return (canHide ? [false, true] : [false]).flatMap((hidden) =>
    sizes.map((seats) => usualPool({ ruleset: ruleset.id, seats, hidden })),
  );
}

export function poolName(pool) {
  const parts = Object.entries(LETTERS).map(([option, letter]) => letter + Number(pool[option]));
  const extras = [pool.hidden && "h1", pool.grace_moves && `g${pool.grace_moves}`];
  return [pool.ruleset, ...parts, ...extras.filter(Boolean)].join(".");
}

export function readPool(name) {
  const [ruleset, ...parts] = name.split(".");
  const figures = Object.fromEntries(parts.map((part) => [part[0], Number(part.slice(1))]));
  const entries = Object.entries(LETTERS).map(([option, letter]) => [option, figures[letter]]);
  const { rounds, wins, bots, ...others } = Object.fromEntries(entries);
  const switches = { bots: Boolean(bots), hidden: Boolean(figures.h) };
  const length = { rounds: rounds || null, wins: wins || null };
  return { ruleset, ...length, ...others, ...switches, grace_moves: figures.g ?? 0 };
}
