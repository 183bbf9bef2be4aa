// Plays online tables of four. Each move has its seat's token and the version that it is for.
const { once } = require("node:events");
const WebSocket = require("ws");
const { SEATS, measure, port, post } = require("./tables.js");

// The most that the limit of five in ten seconds allows.
const REACTION_INTERVAL = 2100;
const extras = process.argv.slice(5);

function greet(socket, token) {
  socket.send(JSON.stringify({ action: "hello", token }));
  if (!extras.includes("react")) return;
  const react = () => socket.send(JSON.stringify({ action: "react", reaction: "nice", token }));
  setTimeout(() => {
    react();
    setInterval(react, REACTION_INTERVAL);
  }, Math.random() * REACTION_INTERVAL);
}

async function openTable(heard) {
  const players = [{}, ...Array(SEATS - 1).fill({ kind: "remote" })];
  const { id, token, invites } = await post("/games", { mode: "table", players, credits: 10000 });
  const tokens = [token];
  for (const { invite } of invites)
    tokens.push((await post(`/games/${id}/join`, { invite })).token);

  let version;
  const sockets = tokens.map(() => new WebSocket(`ws://127.0.0.1:${port}/games/${id}/socket`));
  const read = (data) => {
    const found = /^{"type":"update".*?"version":(\d+)/.exec(data.toString("latin1", 0, 1000));
    if (!found) throw new Error(data);
    version = Number(found[1]);
  };
  await Promise.all(sockets.map(async (socket) => read(...(await once(socket, "message")))));
  const greets = extras.includes("hello");
  for (const [seat, socket] of sockets.entries()) {
    socket.on("message", (data) => {
      if (greets && /^{"type":"(presence|reaction)"/.test(data.toString("latin1", 0, 20))) return;
      read(data);
      heard();
    });
    if (greets) greet(socket, tokens[seat]);
  }

  return ({ seat, action }) => {
    const indices = action === "reroll" ? [0, 2] : undefined;
    sockets[seat].send(JSON.stringify({ action, indices, token: tokens[seat], version }));
  };
}

measure(openTable);
