// The waits between retries. Timers are mocked, so these tests have a process of their own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { device } from "./playing.js";

// Node has no `online` event.
const page = new EventTarget();
globalThis.addEventListener = page.addEventListener.bind(page);

/** A game whose roll has been tried for a minute, each time with the outcome `attempt`. */
async function inOutage(t, attempt) {
  const rolls = [];
  let isDown = false;
  const flaky = (url, request) => {
    if (url.endsWith("/roll")) rolls.push(url);
    return isDown ? attempt(request) : fetch(url, request);
  };
  const game = await device(t, { fetch: flaky, WebSocket: null }).create();
  isDown = true;
  t.mock.timers.enable({ apis: ["setTimeout"] });
  game.roll().catch(() => {});
  async function pass(milliseconds) {
    for (let passed = 0; passed < milliseconds; passed += 100) {
      t.mock.timers.tick(100);
      await settle();
    }
  }
  await pass(60_000);
  return { rolls, pass };
}

const refused = () => Promise.reject(new TypeError("No network."));
const hanging = ({ signal }) =>
  new Promise((_, reject) => signal.addEventListener("abort", reject));

test("a move is tried about once a second, however long the outage", async (t) => {
  const { rolls } = await inOutage(t, refused);
  assert.ok(rolls.length > 40 && rolls.length < 90, `${rolls.length} attempts`);
});

for (const attempt of [refused, hanging]) {
  test(`a ${attempt.name} move is tried at once when the browser is online again`, async (t) => {
    const { rolls } = await inOutage(t, attempt);
    const before = rolls.length;
    page.dispatchEvent(new Event("online"));
    await settle();
    assert.equal(rolls.length, before + 1);
  });
}

test("a server that says how long to wait is obeyed", async (t) => {
  const headers = { "Retry-After": "100" };
  const { rolls } = await inOutage(t, async () => new Response("", { status: 503, headers }));
  assert.equal(rolls.length, 1);
});

for (const hours of [1, -1]) {
  test(`a clock step of ${hours} h does not change how long a request is tried`, async (t) => {
    let [elapsed, step] = [0, 0];
    const start = Date.now();
    t.mock.method(performance, "now", () => elapsed);
    t.mock.method(Date, "now", () => start + elapsed + step);
    t.mock.timers.enable({ apis: ["setTimeout"] });
    let failure;
    device(t, { fetch: refused, retrySeconds: 10 })
      .rulesets()
      .catch((error) => (failure = error));
    step = hours * 3_600_000;
    while (!failure && elapsed < 20_000) {
      elapsed += 100;
      t.mock.timers.tick(100);
      await settle();
    }
    assert.equal(failure?.code, "unreachable");
    assert.equal(Math.round(elapsed / 1000), 10);
  });
}
