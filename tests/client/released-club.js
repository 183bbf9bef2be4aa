// A released client in an owner's games. It prints what each of its two users saw of them.
// Arguments: the client's index.js, a server, a URL that moves the server's clock on by a minute,
// the owner's key, and the JWTs of "ann" and "bo".

const [client, url, clock, ownerKey, ...jwts] = process.argv.slice(2);
const { PokerDice, Replay } = await import(client);
// One plays over the socket, and the other over HTTP and the stream.
const users = [{}, { WebSocket: null }].map(
  (options, seat) => new PokerDice(url, { token: () => jwts[seat], ...options }),
);

/**
 * @param {string} path
 * @param {object} body
 */
async function asOwner(path, body) {
  const request = { method: "POST", headers: { "Dice-Token": ownerKey } };
  return (await fetch(url + path, { ...request, body: JSON.stringify(body) })).json();
}

const waitAMinute = () => fetch(clock, { method: "POST", body: "{}" });

/**
 * Each event's table is worked out too, as a front end that animates them does.
 * @param {import("poker-dice").LiveGame} game
 */
function follow(game) {
  const replay = new Replay(game);
  const types = [];
  game.subscribe((_, events) => {
    types.push(...replay.advance(events).map(({ event }) => event.type));
  });
  return types;
}

/**
 * @param {object} options
 * @param {(games: object[]) => Promise<unknown>} play
 */
async function watch(options, play) {
  const players = [{ user_id: "ann" }, { user_id: "bo" }];
  const { id } = await asOwner("/games", { mode: "table", players, rounds: 1, ...options });
  const games = await Promise.all(users.map((dice) => dice.open(id)));
  const heard = games.map(follow);
  await play(games);
  return Promise.all(
    games.map(async (game, seat) => {
      const { result } = await game.until((state) => state.result);
      const { verdict } = await game.checkDice();
      return { reason: result.reason, heard: heard[seat].join(" "), verdict };
    }),
  );
}

/** @param {import("poker-dice").LiveGame} game */
async function playOut(game) {
  while (!(await game.until(({ turn, result }) => result || turn === game.seat)).result) {
    await (game.actions.includes("roll") ? game.roll() : game.reroll([0]));
  }
}

const seen = {
  pool: await watch({ pool: "friday" }, (games) => Promise.all(games.map(playOut))),
  missed: await watch({ turn_seconds: 60, grace_moves: 1 }, async (games) => {
    await waitAMinute();
    await Promise.all(games.map((game) => game.until(({ turn }) => turn === 1)));
    await Promise.all(games.map(playOut));
  }),
  cancelled: await watch({}, ([{ id }]) => asOwner(`/games/${id}/cancel`, {})),
  quitFor: await watch({}, ([{ id }]) => asOwner(`/games/${id}/quit`, { seat: 1 })),
  noShow: await watch({ turn_seconds: 60 }, waitAMinute),
  board: (await users[0].leaderboard({ pool: "friday" })).you.rated_games,
  listed: (await users[1].myGames({ status: "finished" })).games.length,
};
console.log(JSON.stringify(seen));
process.exit();
