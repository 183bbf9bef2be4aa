export { checkDice } from "./check/dice.js";
export { LiveGame } from "./games/live-game.js";
export { readLink } from "./games/links.js";
export { PokerDice } from "./poker-dice.js";
export { Problem } from "./problem.js";
