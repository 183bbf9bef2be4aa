// A problem's `detail` is for developers. These are for players.

import { roughDuration } from "./figures.js";

const OUR_FAULT = "Something went wrong on this page. Reload it to carry on.";
const NO_SEAT = "This browser has no seat in this game, so you can only watch.";
const BUSY = "The server is too busy just now. Try again in a moment.";
const OVER_LIMIT = "That was a lot at once.";
const BAD_INVITE = "This invite link is cut short or mistyped. Ask for it again.";

export const CUT_LINK = "That link is cut short or mistyped. Ask for it again.";

export const PROBLEMS = {
  body_too_large: "That is too long. Shorten it and try again.",
  game_finished: "This game is over.",
  game_full: "This game has no free seat, so you are watching.",
  game_not_found: "That game cannot be found. It has expired, or its link is cut short.",
  idempotency_key_reused: "That move did not go through. Make it again.",
  internal_error: "Something went wrong on the server. Try again.",
  invalid_invite: BAD_INVITE,
  invalid_request: "The server cannot accept those choices. Change them and try again.",
  invalid_token: "The server does not recognise this browser's seat or player any more.",
  malformed_json: OUR_FAULT,
  method_not_allowed: OUR_FAULT,
  not_enough_credits: "You do not have the credits for that bet.",
  not_found: OUR_FAULT,
  not_your_player: NO_SEAT,
  not_your_turn: "It is not your turn.",
  owner_only: "Only the server's owner can do that.",
  player_not_found: "That player has been deleted, or has not played for too long.",
  raise_too_high: "That raise is too high. Choose a smaller one, or call.",
  rate_limited: `${OVER_LIMIT} Try again later.`,
  ruleset_not_found: "Those rules cannot be found. Their link may be cut short.",
  sign_in_required: "Only people who are signed in to this server's own app can play here.",
  sign_in_unavailable: "Your sign-in cannot be checked just now. Try again in a moment.",
  store_full: "The server has no room for more just now. Try again later.",
  store_unavailable: BUSY,
  store_unsupported: "This server cannot do that.",
  token_expired: "Your sign-in has run out. Sign in again.",
  token_required: NO_SEAT,
  too_many_streams: BUSY,
  unexpected_answer: "The server is not answering properly. Your games are kept, so try again.",
  unreachable: "The server cannot be reached. Check your connection and try again.",
  upgrade_required: OUR_FAULT,
  version_mismatch: "The game moved on before that arrived. Look again, and make your move.",
  wrong_phase: "That cannot be done at this point of the game.",
};

// Keyed by the last segment of the invalid field's JSON pointer.
const FIELDS = {
  invite: BAD_INVITE,
  pool: "That leaderboard cannot be found. Its link may be cut short.",
  ruleset: PROBLEMS.ruleset_not_found,
};

// Keyed by the field error's code.
const NAMES = {
  wrong_length: ({ min, max }) => `A name has ${min} to ${max} characters.`,
  blank_name: () => "A name needs a character that can be seen.",
  control_character: () => "A name cannot have tabs, line breaks or other control characters.",
  invalid_unicode: () => "Part of that name is a broken character. Type it again.",
};
const CHOICES = {
  conflict: () => "This does not go with the other choices.",
  out_of_range: ({ min, max }) => `Choose a number from ${min} to ${max}.`,
  payouts_required: () => "This needs rules with payouts.",
  rerolls_required: () => "This needs rules with a reroll.",
  unknown_ruleset: () => "This server does not know these rules. Choose others.",
};

/** One of a problem's `errors`, to be shown at its control. */
export function describeField(error) {
  const reason = CHOICES[error.code]?.(error.values) ?? describeKnownField(error);
  return reason ?? "The server cannot accept this choice.";
}

function describeKnownField({ pointer, parameter, code, values }) {
  const field = pointer?.split("/").at(-1) ?? parameter;
  return field === "name" ? NAMES[code]?.(values) : FIELDS[field];
}

export function describeProblem(error) {
  if (typeof error.code !== "string") {
    console.error(error);
    return OUR_FAULT;
  }
  if (error.code === "rate_limited" && error.retryAfter) {
    return `${OVER_LIMIT} Try again in ${roughDuration(error.retryAfter)}.`;
  }
  const reason = describeKnownField(error.errors?.[0] ?? {});
  return reason ?? PROBLEMS[error.code] ?? "The server refused that. Try again later.";
}
