// Describes a game's settings: its dice, length, stakes and time limit.

import { usualPool } from "../pools.js";
import { orElse } from "./attendance.js";
import { count, duration, listed } from "./figures.js";
import { isSeated, nameOf, namesOf } from "./names.js";
import { hasUnequalPurses } from "./purses.js";

export function describeRules({ dice_count: dice, faces, rerolls, wild }) {
  const throws = rerolls ? count(rerolls, "reroll") : "no rerolls";
  const parts = [`${dice} dice`, `${faces[0]} to ${faces.at(-1)}`, throws];
  return [...parts, ...(wild ? [describeWild({ faces, wild })] : [])].join(", ");
}

export const describeWild = ({ faces, wild }) => `${faces[wild - 1]} is wild`;

/** All that someone should know before sitting down. */
export function describeTerms(game, ruleset) {
  const lines = [
    `${ruleset.name}: ${describeRules(ruleset)}.`,
    game.hidden && "Hidden dice: you see only your own. Folded hands come out when the game ends.",
    `${describeLength(game)}. ${describeStakes(game)}.`,
    hasUnequalPurses(game) && describePurses(game),
    `${duration(game.turn_seconds)} for each move${orElse(game, "you are out")}`,
  ];
  return lines.filter(Boolean).join("\n");
}

function describeStakes(game) {
  const { players, ante } = game;
  const credits = hasUnequalPurses(game)
    ? "Unequal credits"
    : `${count(players[0].starting_credits, "credit")} each`;
  return ante ? `${credits}, ante ${ante}, ${describeRaises(game)}` : credits;
}

const describeRaises = ({ raise_limit: limit }) => (limit ? `raises up to ${limit}` : "no raises");

function describePurses(game) {
  const purses = game.players.map(
    ({ seat, starting_credits: credits }) => `${credits} for ${nameOf(game, seat)}`,
  );
  return `Gains count from ${listed(purses)}.`;
}

function describeLength({ rounds, wins }) {
  if (!wins) return rounds ? count(rounds, "round") : "No limit on rounds";
  return `First to ${count(wins, "win")}${rounds ? `, in ${count(rounds, "round")} at most` : ""}`;
}

/** A game's title in a list, for whoever plays `seats`. */
export function describeOpponents(game, seats) {
  if (game.players.length === 1) return game.starting_credits ? "For credits" : "Solo";
  const others = game.players.filter((each) => isSeated(each) && each.seat !== seats[0]);
  if (!others.length) return game.result ? "Nobody joined" : "Waiting for players";
  return `Against ${namesOf(game, others)}`;
}

/** Names only the options that set the pool apart from the usual one of its size. */
export function describePool(pool, ruleset) {
  const usual = usualPool(pool);
  const isUnusual = (...options) => options.some((option) => pool[option] !== usual[option]);
  const parts = [
    ruleset.id.startsWith("house-") ? `${ruleset.name} (${describeRules(ruleset)})` : ruleset.name,
    `${pool.seats} seats`,
    pool.hidden && "hidden dice",
    isUnusual("rounds", "wins") && describeLength(pool).toLowerCase(),
    isUnusual("credits") && count(pool.credits, "credit"),
    isUnusual("ante") && `ante ${pool.ante}`,
    isUnusual("raise_limit") && describeRaises(pool),
    isUnusual("turn_seconds") && `${duration(pool.turn_seconds)} a move`,
    isUnusual("grace_moves") && `${count(pool.grace_moves, "move")} may be missed`,
    isUnusual("bots") && "no bots",
  ];
  return parts.filter(Boolean).join(", ");
}
