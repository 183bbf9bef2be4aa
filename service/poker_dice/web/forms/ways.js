// The ways to play, and the options that each asks for.

import { count, duration } from "../words/figures.js";
import { range } from "./fields.js";

const CONTEST = ["rounds", "wins", "credits"];
const TABLE = ["seats", "bots", "level", ...CONTEST, "ante", "raise_limit"];

/** `company` is the kind of every seat but the first, bots aside. `usual` overrides OPTIONS. */
export const WAYS = {
  bot: {
    title: "Against the bot",
    about: "It knows the odds.",
    mode: "duel",
    company: "bot",
    asks: ["level", ...CONTEST],
  },
  match: {
    title: "Play someone now",
    about: "Strangers, for a rating.",
    mode: "table",
    asks: ["seats"],
    usual: { seats: 2 },
  },
  friend: {
    title: "With a friend",
    about: "Online, by a link.",
    mode: "duel",
    company: "remote",
    asks: [...CONTEST, "turn_seconds"],
  },
  group: {
    title: "With a group",
    about: "Up to six, by one link.",
    mode: "table",
    company: "remote",
    asks: [...TABLE, "turn_seconds"],
    usual: { bots: 0 },
  },
  screen: {
    title: "At one screen",
    about: "Two take turns.",
    mode: "duel",
    company: "local",
    asks: CONTEST,
  },
  table: {
    title: "At a table",
    about: "Raise, call or fold.",
    mode: "table",
    company: "local",
    asks: TABLE,
  },
  credits: {
    title: "For credits",
    about: "Good hands pay.",
    mode: "credits",
    asks: ["rounds", "credits"],
    usual: { rounds: "" },
  },
  solo: {
    title: "Solo",
    about: "Just you and the dice.",
    mode: "solo",
    asks: ["rounds"],
    usual: { rounds: "" },
  },
};

const LEVELS = Object.entries({ easy: "Easy", normal: "Normal", best: "Best" });
const WINS = [1, 2, 3, 5, 10].map((wins) => [wins, count(wins, "win")]);
const SECONDS = [30, 60, 300, 3600, 86_400];

/**
 * By the API's names. `offer` gets the way, the ruleset and the options above its own, and gives
 * nothing where the option has no use. Without `usual`, the last on offer is the usual one.
 */
export const OPTIONS = {
  seats: { label: "Seats", usual: 4, offer: () => range(2, 6) },
  bots: {
    label: "Bots among them",
    offer: ({ way, seats }) => range(0, seats - (way.company === "remote" ? 2 : 1)),
  },
  level: { label: "Bot level", offer: ({ bots }) => (bots === 0 ? [] : LEVELS) },
  rounds: { label: "Rounds", usual: 5, offer: () => [1, 3, 5, 10, 25, ["", "No limit"]] },
  wins: { label: "First to", offer: () => [...WINS, ["", "No goal"]] },
  credits: { label: "Starting credits", usual: 100, offer: () => [5, 10, 20, 50, 100, 500, 1000] },
  ante: { label: "Ante", usual: 1, offer: () => [1, 2, 5, 10, 25] },
  raise_limit: {
    label: "Highest raise",
    usual: 5,
    offer: ({ ruleset }) => (ruleset.rerolls ? [[0, "No betting"], 1, 2, 5, 10, 25, 100] : []),
  },
  turn_seconds: {
    label: "Time for a move",
    usual: 300,
    offer: () => SECONDS.map((seconds) => [seconds, duration(seconds)]),
  },
};

/** The kind of each seat. */
export function kindsOfSeats({ company }, { seats = 2, bots = 0 }) {
  if (!company) return ["local"];
  return ["local", ...Array(seats - bots - 1).fill(company), ...Array(bots).fill("bot")];
}
