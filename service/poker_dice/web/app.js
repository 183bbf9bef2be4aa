// Shows the screen that the address asks for: #game=<id>, #game=<id>&invite=<secret>, or neither.
//
// client/ speaks to the API and knows nothing of the page. screens/ and table/ draw.

import { readAddress, replaceAddress } from "./address.js";
import { forget } from "./client/saved.js";
import { clearNotice, showError, startNotices } from "./notices.js";
import { showGame } from "./screens/game.js";
import { showJoin } from "./screens/join.js";
import { showStart } from "./screens/start.js";

let visit = new AbortController();

async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { id, invite } = readAddress();

  function fail(error) {
    if (signal.aborted) return;
    showError(error);
    if (id && error.status === 404) {
      forget(id);
      replaceAddress();
      route();
    }
  }

  try {
    if (!id) return await showStart({ signal, fail });
    if (invite) await showJoin(id, invite, { signal, fail });
    await showGame(id, { signal, fail });
  } catch (error) {
    fail(error);
  }
}

addEventListener("hashchange", () => {
  clearNotice();
  route();
});
startNotices();
route();
