// Reads a list of `[game, events, ruleset]`, and prints the client's dice check of each.

import { json } from "node:stream/consumers";
import { checkDice } from "../../frontend/client/check/dice.js";

const records = await json(process.stdin);
const checks = await Promise.all(records.map((record) => checkDice(...record, {})));
console.log(JSON.stringify(checks));
