// Seats may start with different credits. What counts then is each one's gain.

export const hasUnequalPurses = ({ players }) =>
  new Set(players.map((each) => each.starting_credits)).size > 1;

export const gainOf = ({ credits, starting_credits: start }) => credits - start;
