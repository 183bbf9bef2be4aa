// The link that seats a friend, shown to the game's creator until someone has used it.

import { addressOf } from "../address.js";
import { recall } from "../client/saved.js";
import { byId } from "../dom.js";
import { announce } from "../notices.js";

export function showInvitation({ id, phase }) {
  const invite = phase === "waiting" && recall(id).invite;
  byId("invitation").hidden = !invite;
  if (!invite) return;
  const link = byId("invite-link");
  link.value = addressOf(id, invite);
  link.onfocus = () => link.select();
  byId("copy").onclick = async ({ target }) => {
    target.textContent = (await copy(link)) ? "Copied" : "Selected: copy it";
    announce(target.textContent);
  };
}

async function copy(input) {
  try {
    await navigator.clipboard.writeText(input.value);
    return true;
  } catch {
    // Plain http has no navigator.clipboard, but the older way still works there.
    input.focus();
    return document.execCommand("copy");
  }
}
