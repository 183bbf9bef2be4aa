// What is said outside any screen: errors, the connection, and speech for screen readers.

import { connection } from "./client/connection.js";
import { byId, html } from "./dom.js";

const ANNOUNCEMENTS_KEPT = 20;

export function startNotices() {
  byId("dismiss").onclick = clearNotice;
  connection.onchange = (lost) => (byId("connection").hidden = !lost);
}

export function showNotice(text) {
  byId("notice-text").textContent = text;
  byId("notice").hidden = false;
}

export function showError(error) {
  if (!error.detail) console.error(error);
  showNotice(error.detail ?? "Something went wrong on this page. Reload it to carry on.");
}

export function clearNotice() {
  byId("notice").hidden = true;
}

export function announce(text) {
  const log = byId("announcements");
  log.append(html("p", {}, text));
  if (log.children.length > ANNOUNCEMENTS_KEPT) log.firstChild.remove();
}
