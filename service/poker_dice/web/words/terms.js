// Describes a game's settings: its dice, length, stakes and time limit.

import { count, duration, listed } from "./figures.js";
import { isSeated, nameOf } from "./names.js";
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
    `${duration(game.turn_seconds)} for each move, or you are out.`,
  ];
  return lines.filter(Boolean).join("\n");
}

function describeStakes(game) {
  const { players, ante, raise_limit: limit } = game;
  const credits = hasUnequalPurses(game)
    ? "Unequal credits"
    : `${count(players[0].starting_credits, "credit")} each`;
  const raises = limit ? `raises up to ${limit}` : "no raises";
  return ante ? `${credits}, ante ${ante}, ${raises}` : credits;
}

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
  return `Against ${listed(others.map(({ seat }) => nameOf(game, seat)))}`;
}

/** `sample` is a game of that pool, if one is at hand. */
export function describePool(pool, sample) {
  const hidden = pool.endsWith(".h1");
  if (!sample) return hidden ? "A game with hidden dice" : "Another kind of game";
  const kind = `${sample.players.length} seats, ${describeRules(sample.rules)}`;
  return hidden ? `Hidden dice, ${kind}` : kind;
}
