// Plays with OpenAPI Generator's `typescript-fetch` client, and prints what it saw.

import * as api from "./client/index.js";

const basePath = process.argv[2];
const configuration = new api.Configuration({ basePath });
const scoring = new api.ScoreApi(configuration);
const play = new api.PlayApi(configuration);
const online = new api.OnlineApi(configuration);

const create = (createGameRequest: api.CreateGameRequest) => play.createGame({ createGameRequest });
const reroll = (id: string, indices: number[]) => play.reroll({ id, rerollRequest: { indices } });
const seen: Record<string, unknown> = {};

const score = await scoring.score({ scoreRequest: { dice: [1, 2, 2, 1, 3] } });
seen.is_two_pair = score.category === "two_pair";
const hands = [[5, 5, 8, 7, 6], [5, 5, 9, 3, 2]];
const comparison = await scoring.compare({ compareRequest: { hands } });
seen.comparison = [comparison.winner, comparison.decidedBy];

const solo = await create({ script: [[6, 6, 6, 6, 2], [1, 1, 1, 1, 6]] });
seen.actions = (await play.roll({ id: solo.id })).players[0].actions;
seen.solo = (await reroll(solo.id, [4])).lastRound?.hands[0].dice;

await reroll(solo.id, []).catch(async ({ response }: api.ResponseError) => {
  seen.error = [response.status, api.ProblemFromJSON(await response.json()).code];
});

const table = await create({
  mode: "table",
  players: [{ name: "Ann" }, { kind: "bot" }],
  rounds: 1,
  script: [[9, 9, 9, 9, 9], [1, 2, 3, 4, 6], [1, 2, 3, 4, 6]],
});
const { events } = await play.roll({ id: table.id });
seen.rolls = events.flatMap((event) => (event.type === "rolled" ? [event.hand.dice] : []));
const move = await reroll(table.id, []);
seen.events = move.events.map((event) => event.type);
seen.result = [move.result?.reason, move.result?.winner];

const hosted = await create({ mode: "table", players: [{}, { kind: "remote" }] });
await online.join({ id: hosted.id, joinRequest: { invite: hosted.invites[0].invite } });
const accessToken = hosted.token ?? undefined;
const seated = new api.PlayApi(new api.Configuration({ basePath, accessToken }));
const roll = { id: hosted.id, idempotencyKey: crypto.randomUUID() };
seen.turns = [(await seated.roll(roll)).turn, (await seated.roll(roll)).turn];

console.log(JSON.stringify(seen));
