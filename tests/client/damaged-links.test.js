// What the page makes of a link that was encoded or cut on its way.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isCutShort, repairLink } from "../../frontend/page/damaged-links.js";

const PAGE = "https://dice.example/play/";
const INVITATION = "#game=ab12&invite=cd34";

test("an encoded fragment is restored, from a query too", () => {
  const repairs = {
    "#game%3Dab12%26invite%3dcd34": INVITATION,
    "#game%253Dab12%2526invite%253Dcd34": INVITATION,
    "#%23game=ab12&invite=cd34": INVITATION,
    "?%23game=ab12&invite=cd34": INVITATION,
    "?from=mail%23game%3Dab12%26invite%3Dcd34": `?from=mail${INVITATION}`,
    "?from=mail%2523review=ab12": "?from=mail#review=ab12",
  };
  for (const [damaged, whole] of Object.entries(repairs)) {
    assert.equal(repairLink(PAGE + damaged), PAGE + whole);
  }
});

test("an ampersand that was escaped for HTML is restored", () => {
  for (const escaped of ["&amp;", "&amp;amp;", "&AMP;", "&#38;", "&#038;", "&#x26;", "%26amp%3B"]) {
    assert.equal(repairLink(PAGE + INVITATION.replace("&", escaped)), PAGE + INVITATION);
  }
  assert.equal(repairLink(`${PAGE}#rules=classic&amp;payouts=`), `${PAGE}#rules=classic&payouts=`);
});

test("a whole link stays as it is", () => {
  for (const rest of ["", "#", "#games", INVITATION, "?tag=%23dice", `?a=b%26c${INVITATION}`]) {
    assert.equal(repairLink(PAGE + rest), PAGE + rest);
  }
});

test("a link that ends inside the word invite is still an invitation", () => {
  for (const rest of ["&", "&i", "&invit", "&invite", "%26inv", "&am", "&amp;", "&amp;inv"]) {
    assert.equal(repairLink(`${PAGE}#game=ab12${rest}`), `${PAGE}#game=ab12&invite=`);
  }
});

test("a fragment is cut short if it ends before its screen knows what to show", () => {
  const cut = ["#g", "#gam", "#game", "#game=", "#game=&invite=cd34", "#review", "#review="];
  cut.push("#review=.", "#rul", "#rules=", "#puzzle=", "#puzzle=2026-03-0", "#leaderb");
  const whole = ["", "#games", "#leaderboard", "#leaderboard=a.b", "#puzzle", "#puzzle=2026-03-09"];
  whole.push(INVITATION, "#review=ab12", "#rules", "#rules=classic&payouts=");
  assert.deepEqual([...cut, ...whole].filter(isCutShort), cut);
});
