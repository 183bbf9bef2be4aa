// The link that seats others, shown to the game's creator until play starts.

import { addressOf } from "../address.js";
import { copyField } from "../clipboard.js";
import { byId } from "../dom.js";
import { announce } from "../notices.js";
import { orElse } from "../words/attendance.js";
import { duration } from "../words/figures.js";

const THIS_COMPUTER = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;

export function showInvitation(live) {
  byId("invitation").hidden = !live.invite;
  if (!live.invite) return;
  const { players, turn_seconds: seconds } = live.state;
  const several = players.filter(({ kind }) => kind === "remote").length > 1;
  const whom = several ? "Send this one link to everyone." : "Send this link to a friend.";
  const clock = `In play, a move has ${duration(seconds)}${orElse(live.state, "you are out")}`;
  byId("invite-label").textContent = `${whom} ${clock}`;
  byId("loopback").hidden = !THIS_COMPUTER.test(location.hostname);
  const link = byId("invite-link");
  link.value = live.link(addressOf());
  link.onfocus = () => link.select();
  byId("copy").onclick = async ({ target }) => {
    target.textContent = (await copyField(link)) ? "Copied" : "Selected: copy it";
    announce(target.textContent);
  };
}
