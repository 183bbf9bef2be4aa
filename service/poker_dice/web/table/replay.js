// Rebuilds the game's state between two server updates, for playback. It covers only the visible
// fields: the server's state replaces it after the last event.

/** By now `eventsAsSeen` has turned a hidden table's `thrown` into one of these. */
export const isThrow = ({ type }) => type === "rolled" || type === "rerolled";

/** The round that the dice on the table were thrown in. */
export const roundOnTable = (played) => played.findLast(isThrow)?.round;

export function applyEvent(before, event, { tableRound, latest }) {
  const game = structuredClone(before);
  const player = game.players[event.seat];
  const contenders = game.players.filter(({ status }) => status === "playing");
  Object.assign(game, { round: event.round, turn: event.seat });
  switch (event.type) {
    case "joined":
      Object.assign(player, { name: event.name, status: "playing" });
      break;
    case "started":
      // No event reports the bots that fill a match, or the seats that stay empty.
      game.phase = "roll";
      game.players = latest.players.map(atStart);
      break;
    case "anted":
      for (const each of contenders) stake(each, event.amount);
      break;
    case "bet":
    case "called":
      stake(player, event.amount);
      break;
    case "raised":
      stake(player, Math.max(...contenders.map(({ bet }) => bet)) - player.bet + event.amount);
      break;
    case "folded":
      player.status = "folded";
      break;
    case "left":
      player.status = game.phase === "waiting" ? "waiting" : "left";
      break;
    case "rolled":
    case "rerolled":
      if (event.round !== tableRound) game.players.forEach((each) => (each.hand = null));
      player.hand = event.hand;
      break;
    case "round_settled":
      game.last_round = event;
      for (const each of game.players) settle(each, event.credits?.[each.seat] ?? null);
      break;
  }
  game.pot = game.players.reduce((sum, { bet }) => sum + bet, 0);
  return game;
}

function atStart(player) {
  if (player.status === "empty") return player;
  const credits = player.starting_credits;
  return { ...player, status: "playing", credits, bet: null, hand: null, rounds_won: 0 };
}

function stake(player, amount) {
  player.credits -= amount;
  player.bet += amount;
}

function settle(player, credits) {
  Object.assign(player, { bet: null, credits });
  if (player.status === "folded") player.status = "playing";
  if (player.status === "playing" && credits === 0) player.status = "out";
}
