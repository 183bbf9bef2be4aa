// The game and the invite go in a link's fragment, which browsers never send to a server.

// What a hash router's fragment starts with.
const ROUTE = /^!?\//;
// Some messengers turn a link's # into %23. Only one that a game follows is taken for that.
const ENCODED_HASH = /%23(?=(?:!?\/.*[?&;])?game=)/;
// Some mail programs escape a link's & for HTML, and do so again when it is forwarded.
const ESCAPED_AMPERSAND = /&(?:(?:amp|#0*38|#x26)(?:;|%3B))+/gi;

/**
 * @param {string} page
 * @param {string} id
 * @param {string | null} invite
 */
export function writeLink(page, id, invite) {
  const [address, fragment] = splitFragment(page);
  const named = `game=${id}${invite ? `&invite=${invite}` : ""}`;
  if (!ROUTE.test(fragment)) return `${address}#${named}`;
  const [route, query] = splitOnce(fragment, "?");
  const others = query.split("&").filter((each) => each && !/^(game|invite)=/.test(each));
  return `${address}#${route}?${[...others, named].join("&")}`;
}

/** @param {string} url */
export function readLink(url) {
  const [, fragment] = splitFragment(url);
  const read = (/** @type {string} */ name) =>
    fragment.match(`^(?:.*[?&#])?${name}=([\\w-]*)`)?.[1] ?? null;
  return { id: read("game"), invite: read("invite") };
}

/** @param {string} fragment */
export const restoreAmpersands = (fragment) => fragment.replace(ESCAPED_AMPERSAND, "&");

/** @param {string} url */
function splitFragment(url) {
  const restored = url.includes("#") ? url : url.replace(ENCODED_HASH, "#");
  const [address, fragment] = splitOnce(restored, "#");
  return [address, restoreAmpersands(fragment)];
}

/**
 * @param {string} text
 * @param {string} separator
 */
function splitOnce(text, separator) {
  const [before, ...after] = text.split(separator);
  return [before, after.join(separator)];
}
