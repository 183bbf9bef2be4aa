// What leaving would cost, said before it is confirmed.

import { isHosting } from "./names.js";
import { hasUnequalPurses } from "./purses.js";

/** `played` is the events so far. At a hidden table, only they tell who has rolled. */
export function describeLeaving({ state: game, seats }, played) {
  if (game.phase === "waiting") {
    return isHosting(game, seats)
      ? "That calls the game off, and its link stops working."
      : "That gives up your seat.";
  }
  if (game.mode === "solo") return "That ends it, and shows how you did.";
  if (game.mode === "credits") return "That ends it. A credit that is on the table is lost.";
  if (game.mode === "table") {
    const rollers = played.filter(({ type }) => type === "rolled").map(({ seat }) => seat);
    const hasRolled = ({ seat, kind, hand }) => kind !== "bot" && (hand || rollers.includes(seat));
    const rolled = game.round > 1 || game.players.some(hasRolled);
    const rated = game.rated && rolled ? " The game still counts towards your rating." : "";
    return `Whoever leaves cannot come back, and their bet stays in the pot.${rated}`;
  }
  if (game.rounds || game.wins) return "That ends it. Whoever leaves loses the game.";
  const merit = hasUnequalPurses(game) ? "the greater gain wins" : "more credits win";
  return `That ends it, and ${merit}. Once dice are thrown, the leaver's bet is lost.`;
}
