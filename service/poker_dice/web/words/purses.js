// Seats may start with different credits. What counts then is each one's gain.

export const hasUnequalPurses = ({ players }) =>
  new Set(players.map((each) => each.starting_credits)).size > 1;

/** A bet is not lost until its round is settled. */
export const gainOf = ({ credits, bet, starting_credits: start }) => credits + (bet ?? 0) - start;
