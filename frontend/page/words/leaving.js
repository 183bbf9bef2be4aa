// What leaving would cost, said before it is confirmed.

import { isHosting } from "./names.js";
import { hasHumanMoved, isInGame } from "./presence.js";
import { hasUnequalPurses, isAhead } from "./purses.js";

/** `played` is the events so far. */
export function describeLeaving({ state: game, seats }, played) {
  if (game.phase === "waiting") {
    return isHosting(game, seats)
      ? "That calls the game off, and its link stops working."
      : "That gives up your seat.";
  }
  if (game.mode === "solo") return "That ends it, and shows how you did.";
  if (game.mode === "credits") return "That ends it. A credit that is on the table is lost.";
  if (game.mode === "table") {
    const sentences = [
      describeRank(game, seats),
      "There is no way back, and a bet stays in the pot.",
      game.rated && describeRatingAtStake(game, played),
    ];
    return sentences.filter(Boolean).join(" ");
  }
  if (game.rounds || game.wins) return "That ends it. Whoever leaves loses the game.";
  const merit = hasUnequalPurses(game) ? "the greater gain wins" : "more credits win";
  return `That ends it, and ${merit}. Once dice are thrown, the leaver's bet is lost.`;
}

function describeRank(game, seats) {
  if (seats.length > 1) return "Whoever leaves ranks below all who stay, even if ahead.";
  const own = game.players[seats[0]];
  const rivals = game.players.filter((each) => each !== own && isInGame(each));
  const leads = rivals.every((rival) => isAhead(game, own, rival));
  return `${leads ? "You are ahead, but leaving" : "Leaving"} ranks you below all who stay.`;
}

function describeRatingAtStake(game, played) {
  if (hasHumanMoved(game, played)) return "The game still counts towards your rating, as a loss.";
  const begins = game.grace_moves ? "makes a move of their own" : "rolls";
  return `Until a person ${begins}, the game is not rated for you.`;
}
