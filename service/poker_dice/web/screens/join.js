// Taking the free seat of an online game.

import { addressOf, replaceAddress } from "../address.js";
import { getGame, getRuleset, join } from "../client/api.js";
import { randomHex } from "../client/random.js";
import { noteGame, prefer, preferences, recall, remember } from "../client/saved.js";
import { byId, mountScreen } from "../dom.js";
import { clearNotice, showNotice } from "../notices.js";
import { count, describeRules } from "../wording.js";
import { showHeroDice } from "./start.js";

const INVALID_NAME = 422;

/** Resolves once the invite is dealt with: the visitor then has a seat, or can only watch. */
export async function showJoin(id, invite, { signal, fail }) {
  const game = await getGame(id, signal);
  noteGame(game);
  const { token, seat, joinKey } = recall(id);
  const takeSeat = (name) => joinOnce(id, { invite, name }, signal);

  if (token) {
    if (seat === 0 && game.phase === "waiting") {
      showNotice("That is your own invite. Send it to a friend, or try it in a private window.");
    }
  } else if (game.phase === "waiting") {
    await askToJoin(game, await getRuleset(game.ruleset, signal), takeSeat, fail);
  } else if (joinKey) {
    // The seat may be this browser's already, from a join whose answer never came.
    await takeSeat(null).catch(fail);
  } else {
    showNotice("This game has no free seat, so you are watching.");
  }
  signal.throwIfAborted();
  replaceAddress(id);
}

/** The key is saved first: the same key gets the same token, however often an answer is lost. */
async function joinOnce(id, body, signal) {
  const joinKey = recall(id).joinKey ?? randomHex();
  remember(id, { joinKey });
  const { seat, token } = await join(id, body, joinKey, signal);
  remember(id, { seat, token });
}

function askToJoin(game, ruleset, takeSeat, fail) {
  mountScreen("join-screen");
  showHeroDice(ruleset);
  const length = game.rounds ? count(game.rounds, "round") : "No limit on rounds";
  byId("host").textContent = game.players[0].name;
  byId("terms").textContent = `${ruleset.name}: ${describeRules(ruleset)}. ${length}.`;
  byId("watch").href = addressOf(game.id);
  const form = document.querySelector("form");
  const fields = form.elements;
  fields.player.value = preferences().name ?? "";

  return new Promise((resolve) => {
    form.onsubmit = async (event) => {
      event.preventDefault();
      clearNotice();
      const name = fields.player.value.trim() || null;
      fields.join.disabled = true;
      try {
        await takeSeat(name);
        prefer({ name });
      } catch (error) {
        fail(error);
        fields.join.disabled = false;
        if (error.status === INVALID_NAME || error.status >= 500) return;
      }
      resolve();
    };
  });
}
