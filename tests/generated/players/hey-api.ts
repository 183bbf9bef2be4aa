// Plays with @hey-api/openapi-ts's client, and prints what it saw.

import { client } from "./client/client.gen.js";
import * as api from "./client/index.js";

if (process.argv[2]) client.setConfig({ baseUrl: process.argv[2] });

const create = async (body: api.CreateGameRequest) =>
  (await api.createGame({ body, throwOnError: true })).data;
const reroll = (id: string, indices: number[]) => api.reroll({ path: { id }, body: { indices } });
const seen: Record<string, unknown> = {};

const score = await api.score({ body: { dice: [1, 2, 2, 1, 3] } });
seen.is_two_pair = score.data?.category === "two_pair";
const comparison = await api.compare({ body: { hands: [[5, 5, 8, 7, 6], [5, 5, 9, 3, 2]] } });
seen.comparison = [comparison.data?.winner, comparison.data?.decided_by];

const solo = await create({ script: [[6, 6, 6, 6, 2], [1, 1, 1, 1, 6]] });
seen.actions = (await api.roll({ path: { id: solo.id } })).data?.players[0].actions;
seen.solo = (await reroll(solo.id, [4])).data?.last_round?.hands[0].dice;

const { error } = await reroll(solo.id, []);
seen.error = [error?.status, error?.code];

const table = await create({
  mode: "table",
  players: [{ name: "Ann" }, { kind: "bot" }],
  rounds: 1,
  script: [[9, 9, 9, 9, 9], [1, 2, 3, 4, 6], [1, 2, 3, 4, 6]],
});
const events = (await api.roll({ path: { id: table.id } })).data?.events;
seen.rolls = events?.flatMap((event) => (event.type === "rolled" ? [event.hand.dice] : []));
const move = (await reroll(table.id, [])).data;
seen.events = move?.events.map((event) => event.type);
seen.result = [move?.result?.reason, move?.result?.winner];

const hosted = await create({ mode: "table", players: [{}, { kind: "remote" }] });
await api.join({ path: { id: hosted.id }, body: { invite: hosted.invites[0].invite } });
const roll = {
  path: { id: hosted.id },
  auth: hosted.token ?? undefined,
  headers: { "Idempotency-Key": crypto.randomUUID() },
};
seen.turns = [(await api.roll(roll)).data?.turn, (await api.roll(roll)).data?.turn];

console.log(JSON.stringify(seen));
