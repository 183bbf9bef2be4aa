// What a seat is called. Where two players have one name, their seats' numbers tell them apart.

export const isSeated = ({ status }) => status !== "waiting" && status !== "empty";

export function seatNumberIfNeeded({ players }, seat) {
  const name = players[seat].name.toLowerCase();
  const namesakes = players.filter((each) => each.name.toLowerCase() === name);
  return namesakes.length > 1 ? `seat ${seat + 1}` : null;
}

export function nameOf(game, seat) {
  const number = seatNumberIfNeeded(game, seat);
  return number ? `${game.players[seat].name} (${number})` : game.players[seat].name;
}
