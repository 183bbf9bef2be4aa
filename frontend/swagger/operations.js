// What each operation works on: a game, player or ruleset, and how to create one that suits it.

const [ann, bo, cy] = [{ name: "Ann" }, { name: "Bo" }, { name: "Cy" }];
const remote = { kind: "remote" };
const [roll, keep] = [["roll"], ["reroll", { indices: [] }]];

/** A button's label, and its requests: the first creates, and the others are moves. */
const game = (label, body, ...moves) => ({ label, steps: [["createGame", body], ...moves] });

// None is a match, so no button meets a stranger or changes a rating.
const SOLO = game("Create a game", {});
const ROLLED = game("Create a game, and roll", {}, roll);
const PLAYED = game("Create a game, and play a round", {}, roll, keep);
const FINISHED = game("Create a game, and quit it", {}, ["quit"]);
const DUEL = game("Create a duel", { mode: "duel", players: [ann, bo] });
const RAISING = game(
  "Create a table, and roll for its three seats",
  { mode: "table", players: [ann, bo, cy], raise_limit: 5 },
  roll,
  roll,
  roll,
);
const WAITING = game("Create an online table", {
  mode: "table",
  players: [ann, { kind: "bot" }, remote, remote],
});
// With no name, which a signed-in user's real player would get.
const PLAYER = { label: "Create a player", steps: [["createPlayer"]] };

/** The seats that may make this move now. */
export const seatsThatMay = (game, action) =>
  game.players.filter((player) => player.actions.includes(action)).map((player) => player.seat);

const on = (kind, details) => ({ kind, needs: `a ${kind}`, suits: () => true, ...details });
const onGame = (details) => on("game", { button: SOLO, ...details });
const onPlayer = (details) => on("player", { button: PLAYER, needsToken: true, ...details });
const move = (action, needs, button = SOLO) =>
  onGame({ action, needs, button, suits: (game) => seatsThatMay(game, action).length > 0 });
const REROLL = move("reroll", "a game in which a reroll is due", ROLLED);

/**
 * By operation id. `needs` says in words what `suits` tests. What an operation that `creates`
 * responds with is used by the others from then on, but one that `destroys` gets only what began
 * on this page. One that is `forOwner` needs the owner's key, and may work on no `kind`.
 */
export const NEEDS = {
  createGame: on("game", { creates: true }),
  roll: move("roll", "a game in which a roll is due"),
  reroll: REROLL,
  getGame: onGame(),
  listEvents: onGame(),
  quit: { ...move("quit", "a game that is not finished"), destroys: true },
  rematch: { ...move("rematch", "a finished game", FINISHED), creates: true },
  bet: move("bet", "a duel in which a bet is due", DUEL),
  raise: move("raise", "a table at which a seat may raise", RAISING),
  call: move("call", "a table at which a seat may call", RAISING),
  fold: move("fold", "a table at which a seat may fold", RAISING),
  join: onGame({
    needs: "an online game with a free seat",
    button: WAITING,
    suits: ({ phase, invite }) => phase === "waiting" && invite,
    creates: true,
  }),
  start: move("start", "a waiting table with two seats taken", WAITING),
  getSeat: onGame({ needsToken: true }),
  streamGame: onGame(),
  getGameAdvice: REROLL,
  getGameReview: onGame({
    needs: "a game with rerolls and a settled round, which is finished if its dice are hidden",
    button: PLAYED,
    suits: (game) => game.rules.rerolls && game.last_round && (!game.hidden || game.result),
  }),
  createRuleset: on("ruleset", { creates: true }),
  getRuleset: on("ruleset"),
  getOdds: on("ruleset"),
  createPlayer: on("player", { creates: true }),
  getPlayer: onPlayer({ needsToken: false }),
  updatePlayer: onPlayer({ destroys: true }),
  listPlayerGames: onPlayer(),
  findMatch: onPlayer({ creates: true }),
  deletePlayer: onPlayer({ destroys: true }),
  listGames: { forOwner: true },
  listPlayers: { forOwner: true },
  cancelGame: onGame({
    needs: "a game that is not finished",
    suits: ({ result }) => !result,
    destroys: true,
    forOwner: true,
  }),
};
