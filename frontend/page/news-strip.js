// A strip above every screen, for news of a game that is not on it.
//
// Nothing may move under a finger. So the strip's height is fixed, and it takes or gives up its
// room only with a change of screen or a dismissal. News that finds no room covers the masthead.

import { addressOf } from "./address.js";
import { setReminder } from "./attention.js";
import { html } from "./dom.js";
import { ignoreSecondTap } from "./screens/mount.js";

/** @import { GameNews } from "./words/game-news.js" */

const text = html("p", {});
const link = html("a", {}, "Go to it");
const dismiss = html("button", { type: "button", "aria-label": "Dismiss" }, "×");
const strip = html("div", { id: "game-news", class: "notice", hidden: "" }, text, link, dismiss);
const room = html("div", { class: "news-room" }, strip);
document.querySelector(".notices")?.prepend(room);
addEventListener("scroll", () => {
  room.classList.toggle("passed", room.getBoundingClientRect().top < 0);
});

/** @param {boolean} isNeeded */
export function reserveRoom(isNeeded) {
  room.classList.toggle("reserved", isNeeded);
}

/**
 * @param {string} id
 * @param {GameNews} news
 * @param {() => void} onDismiss
 */
export function showNews(id, news, onDismiss) {
  if (strip.hidden) ignoreSecondTap(strip);
  strip.hidden = false;
  strip.dataset.stage = news.stage;
  text.textContent = news.text;
  link.href = addressOf({ game: id });
  // A game that has begun can only be moved off the masthead, into its room.
  dismiss.hidden = news.stage === "begun" && room.classList.contains("reserved");
  dismiss.onclick = onDismiss;
  setReminder(news.title);
}

export function hideNews() {
  strip.hidden = true;
  setReminder();
}
