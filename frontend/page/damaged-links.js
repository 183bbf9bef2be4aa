// Links to the page that a mail or chat program has encoded or cut short.

import { restoreAmpersands } from "../client/games/links.js";
import { isDate } from "./puzzle/dates.js";

const IN_QUERY = /^([^#]*?\?[^#]*?)%(?:25)?23((?:game|review|puzzle|rules|leaderboard)[^#]*)#?$/;
// "#", "&" and "=", encoded once or twice. No value in a fragment of ours has one of them.
const ENCODED = /%(?:25)?(23|26|3D)/gi;
// What is left of "&invite=" when a link ends inside it.
const CUT_INVITE = /^(#game=[\w-]+)&(a|am|amp|i|in|inv|invi|invit|invite)?$/;

/** Restores an encoded fragment. An invite that is cut off before its value becomes empty. */
export function repairLink(link) {
  const url = new URL(link.replace(IN_QUERY, "$1#$2"));
  const decoded = url.hash.replace(ENCODED, (_, code) => decodeURIComponent(`%${code}`));
  const fragment = restoreAmpersands(decoded)
    .replace(/^#+/, "#")
    .replace(CUT_INVITE, "$1&invite=");
  if (fragment === new URL(link).hash) return link;
  url.hash = fragment;
  url.search = url.search.replace(/^\?$|&$/, "");
  return url.href;
}

/** Whether a fragment names no screen, or lacks part of what its screen is to show. */
export function isCutShort(fragment) {
  const parts = new URLSearchParams(fragment.slice(1));
  if (!fragment.slice(1) || parts.has("games") || parts.has("leaderboard")) return false;
  if (["#puzzle", "#rules"].includes(fragment)) return false;
  if (parts.has("puzzle")) return !isDate(parts.get("puzzle"));
  return !["game", "review", "rules"].some((name) => /^[\w-]/.test(parts.get(name) ?? ""));
}
