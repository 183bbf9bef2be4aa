// Node, less what React Native lacks. Its fetch is built on XMLHttpRequest, and has no `body`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { device, DUEL, newStorage, proxied, seated } from "./playing.js";

const plainFetch = fetch;
globalThis.fetch = async (url, options) => {
  const answer = await plainFetch(url, options);
  const text = await answer.text();
  return { ok: answer.ok, status: answer.status, headers: answer.headers, text: async () => text };
};
globalThis.Response = class {};
const getRandomValues = crypto.getRandomValues.bind(crypto);
Object.defineProperty(globalThis, "crypto", { value: { getRandomValues } });
delete globalThis.TextDecoderStream;
delete globalThis.structuredClone;
delete AbortSignal.timeout;
delete AbortSignal.any;

test("with headers and no streaming fetch, news comes by polling", async (t) => {
  const proxy = await proxied(t);
  const phone = device(t, { url: proxy.url, storage: newStorage(), headers: {} });
  const [ann, bob] = await seated(DUEL, device(t), phone);
  await ann.quit();
  await bob.until(({ result }) => result);
  assert.equal((await bob.checkDice()).verdict, "passed");
  assert.equal(proxy.count(/^SOCKET|stream/), 0);
});
