// Watchers of one game say hello, stay for 3 to 9 seconds, and come again. Meanwhile someone plays
// another game. Prints the most presence messages a second that a watcher got, and the moves' times.
const { once } = require("node:events");
const { setTimeout: sleep } = require("node:timers/promises");
const WebSocket = require("ws");
const { port, post } = require("./tables.js");

const [watchers, seconds] = process.argv.slice(3).map(Number);
const end = performance.now() + seconds * 1000;
const rates = [];
const waits = [];

/** @param {string} id */
async function comeAndGo(id) {
  await sleep(Math.random() * 6000);
  while (performance.now() < end) {
    const socket = new WebSocket(`ws://127.0.0.1:${port}/games/${id}/socket`);
    await once(socket, "message");
    const began = performance.now();
    let pushed = 0;
    socket.on("message", (data) => {
      const { type, ref } = JSON.parse(data);
      if (type === "presence" && ref === null) pushed++;
    });
    socket.send(JSON.stringify({ action: "hello", ref: "hello" }));
    await sleep(3000 + Math.random() * 6000);
    rates.push((1000 * pushed) / (performance.now() - began));
    socket.close();
  }
}

async function play() {
  const { id } = await post("/games", {});
  while (performance.now() < end) {
    const began = performance.now();
    const isRoll = waits.length % 2 === 0;
    await post(`/games/${id}/${isRoll ? "roll" : "reroll"}`, isRoll ? {} : { indices: [0] });
    waits.push(performance.now() - began);
    await sleep(10);
  }
}

async function main() {
  const { id } = await post("/games", { token_required: true });
  await Promise.all([play(), ...Array.from({ length: watchers }, () => comeAndGo(id))]);
  waits.sort((one, other) => one - other);
  const times = { median: waits[Math.floor(waits.length / 2)], worst: waits.at(-1) };
  console.log(JSON.stringify({ visits: rates.length, rate: Math.max(...rates), ...times }));
}

main();
