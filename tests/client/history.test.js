import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { fetchEvents } from "../../frontend/client/games/history.js";

const seqs = (after, count) => Array.from({ length: count }, (_, index) => after + index + 1);

test("a long history is fetched four pages at a time, and joined in order", async () => {
  const pending = [];
  const request = (_, { query: { after, limit } }) =>
    new Promise((resolve) => {
      pending.push(() => resolve({ events: seqs(after, limit).map((seq) => ({ seq })) }));
    });
  const fetching = fetchEvents({ request }, "id", { after: 7, last: 5500 });
  for (const pages of [4, 2]) {
    await settle();
    assert.equal(pending.length, pages);
    while (pending.length) pending.pop()();
  }
  assert.deepEqual(
    (await fetching).map(({ seq }) => seq),
    seqs(7, 5493),
  );
});
