// The picture beside a reaction's phrase. It is drawn here, since a device may have no emoji font.

import { svg } from "../dom.js";

const EYES = "M8.5 9v1.5M15.5 9v1.5";
const SMILE = "M7.5 14.5q4.5 4.5 9 0";
const FEATURES = new Map([
  ["good_luck", `M8.5 9v1.5M14 10h3${SMILE}`],
  ["nice_roll", `${EYES}M7.5 14h9a4.5 4 0 0 1-9 0`],
  ["wow", `${EYES}M12 13.5a2 2.5 0 0 0 0 5 2 2.5 0 0 0 0-5`],
  ["ouch", "M7 8l3 1.7-3 1.7M17 8l-3 1.7 3 1.7M8 17q4-3.5 8 0"],
  ["good_game", `M6.5 10.5q2-3 4 0M13.5 10.5q2-3 4 0${SMILE}`],
]);

/** @param {string} code A reaction's. One with no features of its own gets a plain smile. */
export function drawSmiley(code = "") {
  return svg(
    "svg",
    { class: "smiley", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("circle", { cx: 12, cy: 12, r: 11 }),
    svg("path", { d: FEATURES.get(code) ?? `${EYES}${SMILE}` }),
  );
}
