import createClient from "openapi-fetch";
import type { paths } from "./poker-dice.js";

export async function play(baseUrl: string) {
  const api = createClient<paths>({ baseUrl });

  const created = await api.POST("/games", {
    body: { mode: "duel", players: [{ name: "Ann" }, { kind: "bot" }], rounds: 1 },
  });
  if (created.error) throw new Error(created.error.detail);
  const params = { path: { id: created.data.id } };

  const early = await api.POST("/games/{id}/roll", { params });
  if (early.error?.code === "wrong_phase") console.log("Bets come first.");

  await api.POST("/games/{id}/bet", { params, body: { amount: 2 } });
  await api.POST("/games/{id}/roll", { params });
  const advice = await api.GET("/games/{id}/advice", { params });
  if (advice.error) throw new Error(advice.error.detail);

  const { indices } = advice.data.best;
  const move = await api.POST("/games/{id}/reroll", { params, body: { indices } });
  if (move.error) throw new Error(move.error.detail);

  for (const event of move.data.events) {
    if (event.type === "rerolled") console.log(`Seat ${event.seat}: ${event.hand.description}`);
    if (event.type === "round_settled") console.log(event.explanation);
  }
  return move.data;
}
