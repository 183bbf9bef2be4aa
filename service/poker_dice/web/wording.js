// The page's own sentences. Those about hands and why they win come from the API.

export const count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;
export const signed = (n) => (n > 0 ? `+${n}` : String(n).replace("-", "−"));
export const spell = (dice, { faces }) => dice.map((die) => faces[die - 1]).join(", ");

export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  if (chance < 1 && chance > 0.999) return ">99.9%";
  return `${Number((chance * 100).toFixed(1))}%`;
}

export function describeRules({ dice_count: dice, faces, rerolls }) {
  return `${dice} dice, ${faces[0]} to ${faces.at(-1)}, ${count(rerolls, "reroll")}`;
}

/** Nothing for an event that needs no words, or of a type that this page does not know. */
export function describeEvent(event, game) {
  const name = game.players[event.seat]?.name;
  const hand = event.hand && `${spell(event.hand.dice, game.rules)}: ${event.hand.description}`;
  switch (event.type) {
    case "joined":
      return `${event.name} has joined.`;
    case "bet":
      return `${name} bets ${event.amount}.`;
    case "rolled":
      return `${name} rolls ${hand}.`;
    case "rerolled":
      return event.indices.length
        ? `${name} rerolls ${count(event.indices.length, "die", "dice")} and has ${hand}.`
        : `${name} keeps the hand.`;
    case "round_settled":
      return describeRound(event, game);
  }
}

export const describeRound = (round, game) => `${roundHeadline(round, game)}. ${round.explanation}`;

export function roundHeadline({ round, winner, hands, credit_changes: changes }, { players }) {
  if (hands.length === 1) return `Round ${round}: ${hands[0].label}`;
  if (winner === null) return `Round ${round} is a tie`;
  return `${players[winner].name} wins round ${round} (${signed(changes[winner])})`;
}

export function gameHeadline({ result, players }) {
  if (result.winner !== null) return `${players[result.winner].name} wins the game`;
  const drawn = players.length > 1 && players.some(({ actions }) => actions.includes("rematch"));
  return drawn ? "The game is a draw" : "Game over";
}

export function describeEnd({ result, players }, leaver) {
  const name = players[leaver]?.name ?? "A player";
  const reasons = {
    rounds_played: "The last round has been played.",
    out_of_credits: `${players.find(({ credits }) => credits === 0)?.name} is out of credits.`,
    quit: `${name} left the game.`,
    timeout: `${name} ran out of time.`,
  };
  return reasons[result.reason] ?? "The game has ended.";
}

/** What is due now, as said to whoever plays `seats`. */
export function describeTurn(game, seats) {
  if (game.phase === "waiting") return "Waiting for the second player to join…";
  const { name, seat, rerolls_left: left } = game.players[game.turn];
  if (!seats.includes(seat)) return `Waiting for ${name} to ${game.phase}…`;
  const prompts = {
    bet: "place your bet.",
    roll: "roll the dice.",
    reroll: `pick dice to throw again (${count(left, "reroll")} left).`,
  };
  return `${name}, ${prompts[game.phase] ?? "it is your turn."}`;
}
