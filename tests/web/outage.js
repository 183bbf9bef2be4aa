// A duel, over the socket for one seat and HTTP for the other, that runs in a page and in Node.

/** Plays until each seat has lost an answer. Gives a function that plays on through an outage. */
export async function begin(PokerDice, url) {
  const lost = [];
  class DeafSocket extends WebSocket {
    send(message) {
      super.send(message);
      if (lost.includes("socket") || JSON.parse(message).action === "hello") return;
      lost.push("socket");
      this.onmessage = ({ data }) => JSON.parse(data).ref && this.close();
    }
  }
  async function deafFetch(url, options) {
    const answer = await fetch(url, options);
    if (!url.endsWith("/bet") || lost.includes("http")) return answer;
    lost.push("http");
    throw new TypeError("The answer was lost.");
  }
  const storage = () => {
    const items = new Map();
    return {
      getItem: items.get.bind(items),
      setItem: items.set.bind(items),
      removeItem: items.delete.bind(items),
    };
  };
  const devices = [
    new PokerDice(url, { storage: storage(), WebSocket: DeafSocket }),
    new PokerDice(url, { storage: storage(), WebSocket: null, fetch: deafFetch }),
  ];

  const ann = await devices[0].create({
    mode: "duel",
    players: [{}, { kind: "remote" }],
    rounds: 1,
  });
  const games = [ann, await devices[1].join(ann.id, ann.invite)];
  await ann.until(({ phase }) => phase === "bet");
  const heard = games.map(() => []);
  for (const game of games) game.subscribe((_, events) => heard[game.seat].push(...events));
  const inTurn = async (move) => {
    for (const game of games)
      await game.until(({ turn }) => turn === game.seat).then(() => move(game));
  };
  await inTurn((game) => game.bet(2));
  await ann.until(({ phase }) => phase === "roll");

  return async function finish() {
    const cutOff = (dice) =>
      new Promise((noticed) => dice.onConnectionChange((connected) => connected || noticed()));
    await Promise.all(devices.map(cutOff));
    await inTurn((game) => game.roll().then(() => game.reroll([0, 1])));
    await ann.until(({ result }) => result);
    const checks = await Promise.all(games.map((game) => game.checkDice()));
    for (const game of games) game.close();
    return { id: ann.id, lost, heard, verdicts: checks.map(({ verdict }) => verdict) };
  };
}
