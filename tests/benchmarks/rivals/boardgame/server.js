// A trivial dice game on boardgame.io, in its default memory store: no scoring, no credits.
const { Server } = require("boardgame.io/server");

const dice = {
  name: "dice",
  disableUndo: true,
  setup: () => ({ dice: [] }),
  moves: {
    roll: ({ G, random }) => void (G.dice = random.Die(10, 5)),
    reroll: ({ G, random }, indices) => indices.forEach((i) => (G.dice[i] = random.Die(10))),
  },
};

const server = Server({ games: [dice], origins: [true] });
// Its own `run` takes no host and would listen on every address.
server.db.connect();
server.app.listen(Number(process.argv[2]), "127.0.0.1");
