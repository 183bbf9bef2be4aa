// Holds a replay to the states that the server itself gave after each move.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Replay } from "poker-dice";
import { closing, device, seated, TABLE } from "./playing.js";
import { OWNER_KEY, JWT_URL as TEST_GAMES_URL } from "./signing-in.js";

const REMOTE = { kind: "remote" };
const BOT = { kind: "bot", level: "easy" };
const POOR_TABLE = { mode: "table", credits: 9, ante: 2, raise_limit: 3, rounds: 5 };
const GAMES = {
  solo: { rounds: 3 },
  credits: { mode: "credits", credits: 3, rounds: 8 },
  "a duel": { mode: "duel", players: [{}, {}], credits: 4, rounds: 5 },
  "a duel with a bot": { mode: "duel", players: [{}, BOT], wins: 2 },
  "a table": { ...POOR_TABLE, players: [{}, {}, { credits: 3 }, {}] },
  "a table with bots": { ...POOR_TABLE, players: [{}, BOT, BOT] },
  "a hidden table": { ...POOR_TABLE, hidden: true, players: [{}, REMOTE, REMOTE] },
  "a hidden table with bots": { ...POOR_TABLE, hidden: true, players: [{}, BOT, BOT] },
};

/** The fields that the manual says are covered, but for `round`, which is the event's. */
function covered({ version, pot, last_round, result, next_game_id, players }) {
  const seats = players.map(({ actions, rerolls_left, player_id, ...player }) => player);
  return { version, pot, last_round, result, next_game_id, players: seats };
}

/** Sends no `client_seed`, so that a game's `seed` decides its dice. */
function seededDevice(t) {
  const unseeded = (url, { body, ...request }) =>
    fetch(url, { ...request, body: body?.replace(/,"client_seed":"\w+"/, "") });
  return device(t, { url: TEST_GAMES_URL, fetch: unseeded, WebSocket: null });
}

/** Records what a live game shows after each update. */
function watch(game) {
  const updates = [];
  game.subscribe((state, events) => {
    updates.push({ state, events, seat: game.seat, hand: game.hand });
  });
  return updates;
}

/** Plays varied moves, the same for the same `seed`. With an odd one, a seat leaves midway. */
async function play(games, seed) {
  let random = seed;
  const pick = (choices) => choices[(random = (random * 48271) % 2147483647) % choices.length];
  const moves = {
    bet: (game) => game.bet(pick([1, game.state.bet_limits.max])),
    roll: (game) => game.roll(),
    reroll: (game) => game.reroll(pick([[], [0], [1, 2]])),
    call: (game) => game.call(),
    raise: (game) => game.raise(pick([1, game.state.betting.max_raise])),
    fold: (game) => game.fold(),
    quit: (game) => game.quit({ seat: game.seat }),
  };
  for (let made = 0; !games[0].state.result; made++) {
    const game = games.find(({ seats, state }) => seats.includes(state.turn));
    const leaves = seed % 2 && made === 4 + seed;
    const action = leaves ? "quit" : pick(game.actions.filter((each) => each !== "quit"));
    const { version } = await moves[action](game);
    await Promise.all(games.map((each) => each.until((state) => state.version === version)));
  }
}

/** The server's state, with the hands that the rules let this viewer see. */
function asSeen({ state, seat, hand }, history) {
  if (!state.hidden || state.result) return state;
  const { showdown = [] } =
    history.findLast(
      ({ seq, type }) => seq <= state.version && ["anted", "round_settled"].includes(type),
    ) ?? {};
  const shown = (player) => showdown.find((each) => each.seat === player.seat)?.hand ?? null;
  const players = state.players.map((player) => ({
    ...player,
    hand: player.seat === seat ? hand : shown(player),
  }));
  return { ...state, players };
}

/** Replays the updates `size` at a time, as a client that fell behind would get them. */
function assertReplayed(updates, history, size) {
  const game = { ...updates[0] };
  const replay = new Replay(game);
  for (let first = 1; first < updates.length; first += size) {
    const batch = updates.slice(first, first + size);
    const { state } = Object.assign(game, batch.at(-1));
    // Events that are read after the finish have every hidden hand.
    const told = batch.flatMap(({ events }) => events);
    const events = state.result ? told.map(({ seq }) => history[seq - 1]) : told;
    const steps = replay.advance(events);

    assert.deepEqual(replay.table, asSeen(game, history));
    assert.deepEqual(
      steps.map(({ event, table }) => [event, table.version, table.round]),
      events.map((event) => [event, event.seq, event.round]),
    );
    for (const update of batch) {
      const { table } = steps.find(({ event }) => event.seq === update.state.version);
      const expected = covered(asSeen(update, history));
      // The viewer's own hidden dice are lost if a later move of the same update replaced them.
      const mayBeLost = size > 1 && state.hidden && !table.players[game.seat]?.hand;
      if (mayBeLost && game.seat !== null) expected.players[game.seat].hand = null;
      assert.deepEqual(covered(table), expected);
    }
  }
}

async function assertAllReplayed(games, recordings) {
  const history = await games[0].history({ limit: Infinity });
  for (const updates of recordings) {
    assert.ok(updates.length > 1);
    for (const size of [1, 3, updates.length]) assertReplayed(updates, history, size);
  }
}

describe("a replay has the server's state after each move", { concurrency: true }, () => {
  for (const [name, options] of Object.entries(GAMES)) {
    test(`in ${name}`, async (t) => {
      for (const seed of [1, 2]) {
        const guests = options.players?.filter((each) => each === REMOTE) ?? [];
        const devices = [seededDevice(t), ...guests.map(() => seededDevice(t))];
        const games = await seated({ ...options, seed: String(seed) }, ...devices);
        games.push(await seededDevice(t).open(games[0].id));
        const recordings = games.map(watch);
        await play(games, seed);
        await assertAllReplayed(games, recordings);
        for (const game of games) game.close();
      }
    });
  }

  test("while guests come and go, up to a rematch that is called off", async (t) => {
    const host = await device(t).create({ ...TABLE, players: [...TABLE.players, REMOTE] });
    const updates = watch(host);
    const join = (name) => device(t).join(host.id, host.invite, { name });
    await (await join("Bo")).quit();
    const cy = await join("Cy");
    await host.start();
    await cy.quit();
    await host.until(({ result }) => result);
    const next = closing(t, await host.rematch());
    await host.until((state) => state.next_game_id);
    await assertAllReplayed([host], [updates]);

    const later = watch(next);
    await next.quit();
    await assertAllReplayed([next], [later]);
  });

  for (const [name, options] of Object.entries(GAMES)) {
    test(`in ${name}, with two missed moves and then a cancel`, async (t) => {
      const guests = options.players?.filter((each) => each === REMOTE) ?? [];
      const devices = [seededDevice(t), ...guests.map(() => seededDevice(t))];
      const games = await seated({ ...options, turn_seconds: 1, grace_moves: 10 }, ...devices);
      games.push(await seededDevice(t).open(games[0].id));
      const recordings = games.map(watch);
      const events = () => recordings[0].flatMap((update) => update.events);
      await games[0].until(() => events().filter(({ type }) => type === "missed").length >= 2);
      await device(t, { url: TEST_GAMES_URL, token: () => OWNER_KEY }).cancelGame(games[0].id);
      await Promise.all(games.map((game) => game.until(({ result }) => result)));
      await assertAllReplayed(games, recordings);
    });
  }

  test("when bots fill a match", async (t) => {
    const game = await device(t).match({ seats: 3, credits: 75, wait_seconds: 1 });
    const updates = watch(game);
    await game.until(({ phase }) => phase !== "waiting");
    await game.roll();
    await assertAllReplayed([game], [updates]);
  });
});

test("a bot's moves come one at a time, and its hidden dice only at the showdown", async (t) => {
  const script = [
    [1, 1, 1, 1, 1],
    [2, 2, 2, 2, 2],
  ];
  const options = { mode: "table", players: [{}, { kind: "bot" }], rounds: 1, hidden: true };
  const game = await device(t).create({ ...options, script });
  const replay = new Replay(game);
  const steps = [];
  game.subscribe((_, events) => steps.push(...replay.advance(events)));
  await game.roll();
  await game.reroll([]);

  const dice = ({ hand }) => hand?.dice[0] ?? null;
  assert.deepEqual(
    steps.map(({ event, table }) => [event.type, table.pot, ...table.players.map(dice)]),
    [
      ["anted", 2, null, null],
      ["thrown", 2, 1, null],
      ["thrown", 2, 1, null],
      ["thrown", 2, 1, null],
      ["thrown", 2, 1, null],
      ["round_settled", 0, 1, 2],
      ["finished", 0, 1, 2],
    ],
  );
  assert.throws(() => replay.advance([steps[0].event]), /every update/);
});
