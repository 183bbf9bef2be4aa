// What each operation needs (a game, player or ruleset), and the requests that create it.

const create = (body) => ["createGame", body];
const roll = ["roll"];
const remote = { kind: "remote" };
const names = [{ name: "Ann" }, { name: "Bo" }, { name: "Cy" }];

const SOLO = [create({})];
const ROLLED = [...SOLO, roll];
const SETTLED = [...ROLLED, ["reroll", { indices: [0, 1] }]];
const RAISING = [create({ mode: "table", players: names, raise_limit: 5 }), roll, roll, roll];
const WAITING = [create({ mode: "table", players: [names[0], remote, remote] })];
const PLAYER = [["createPlayer", { name: "Ann" }]];

/** The seat that the page can make this move for. */
export const seatFor = (game, action) =>
  game.actions.findIndex((each, seat) => each.includes(action) && canPlay(game, seat));

// Without a remote seat, one token plays every local seat.
const canPlay = (game, seat) => !game.tokenRequired || game.tokens[game.online ? seat : 0];

const canBeAdvised = (game) =>
  game.phase === "reroll" && (!game.hidden || seatFor(game, "reroll") >= 0);

const always = () => true;
const game = (steps, suits = always) => ({ kind: "game", steps, suits });
const move = (action, steps) => ({ ...game(steps, (each) => seatFor(each, action) >= 0), action });
const player = (needsToken) => ({ kind: "player", steps: PLAYER, suits: always, needsToken });
const ruleset = { kind: "ruleset", suits: always };

export const NEEDS = {
  roll: move("roll", SOLO),
  reroll: move("reroll", ROLLED),
  getGame: game(SOLO),
  listEvents: game(SOLO),
  quit: move("quit", SOLO),
  rematch: move("rematch", [...SOLO, ["quit"]]),
  bet: move("bet", [create({ mode: "duel", players: names.slice(0, 2) })]),
  raise: move("raise", RAISING),
  call: move("call", RAISING),
  fold: move("fold", RAISING),
  join: game(WAITING, (each) => each.phase === "waiting" && Boolean(each.invite)),
  start: move("start", [...WAITING, ["join", { invite: "<invite>", name: "Bo" }]]),
  getSeat: { ...game([create({ token_required: true })]), asksForSeat: true },
  streamGame: game(SOLO),
  getGameAdvice: { ...game(ROLLED, canBeAdvised), action: "reroll", tokenIfHidden: true },
  getGameReview: game(SETTLED, (each) => each.reviewable),
  getRuleset: ruleset,
  getOdds: ruleset,
  getPlayer: player(false),
  updatePlayer: player(true),
  listPlayerGames: player(true),
  findMatch: player(true),
  deletePlayer: player(true),
};

export function hasOwnToken({ authSelectors }) {
  return ["token", "diceToken"].some((scheme) => authSelectors.authorized().get(scheme));
}
