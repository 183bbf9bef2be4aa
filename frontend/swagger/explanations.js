// What the note above Execute says. Each line is a list of texts, links and buttons.

import { latest } from "./memory.js";
import { NEEDS } from "./operations.js";
import { LISTENING_SECONDS } from "./responses.js";

export function* explain(view) {
  const { operation, target, id, tokens, work, code, link } = view;
  const { kind, button, forOwner } = NEEDS[operation];
  if (work.busy) return yield ["Creating…"];
  if (forOwner) yield aboutOwnersKey(view);
  if (!kind) return;
  if (work.failure) yield [`That failed: ${work.failure}`];
  if (id.isTyped || (id.parameter && !id.value && target)) {
    const back = target && view.button(`Use this page's ${kind}`, () => id.fill(target.id));
    yield [id.value ? "This uses the id that you typed. " : "The id is empty. ", back];
  } else if (!button) {
    yield [`The routes that take a ${kind}'s id use the one that you last created here.`];
    if (kind === "game" && target) yield whatIsNext(target, link);
  } else if (operation !== "findMatch" || !tokens.isAuthorized) {
    yield* aboutTarget(view);
  }
  if (tokens.token) yield [`It sends ${tokens.whose} token as `, code("Dice-Token"), "."];
  if (tokens.isAuthorized && !forOwner) {
    yield ["It sends the token from Authorize, and none of this page's."];
  }
  if (operation === "findMatch") yield ["The match becomes your game, which the moves then go to."];
  if (operation === "streamGame") {
    yield [`A stream stays open. This page shows its first ${LISTENING_SECONDS} seconds.`];
  }
}

function aboutOwnersKey({ tokens, code, strong }) {
  if (tokens.isAuthorized) {
    return ["It sends the token from Authorize, which must be the owner's key."];
  }
  const how = ["Give the server's ", code("POKER_DICE_OWNER_KEY"), " in Authorize."];
  return [strong("This needs the owner's key. "), ...how];
}

function* aboutTarget({ operation, target, tokens, response, create, code, strong, button, link }) {
  const { kind, needs, needsToken, suits } = NEEDS[operation];
  const offer = button(NEEDS[operation].button.label, create);
  if (!target && latest(kind)) {
    const real = strong(`Your ${nameOf(latest(kind))} may be real, so its id is not filled in. `);
    // With a user's JWT, the button would only get that user's player again.
    const other = kind === "player" && tokens.isAuthorized ? "For a guest, first log out." : offer;
    yield [real, "To go ahead, paste ", code(latest(kind).id), ". ", other];
  } else if (!target) {
    yield [strong(`This needs ${needs}. `), offer];
  } else if (kind === "player" && needsToken && !tokens.token && !tokens.isAuthorized) {
    yield [`This page has no token for your ${nameOf(target)}. Give one in Authorize. `, offer];
  } else if (suits(target)) {
    yield [`This uses your ${nameOf(target)}.`];
  } else {
    const isDone = ["id", "version"].every((key) => response?.getIn(["body", key]) === target[key]);
    yield [isDone ? "Done. " : strong(`This needs ${needs}. `), ...whatIsNext(target, link), offer];
  }
}

function whatIsNext(game, link) {
  const { phase, turn, invite, previous_game_id } = game;
  const yours = `In your ${nameOf(game)}, `;
  if (phase === "finished") return [yours, "play is over. Next is a ", link("rematch"), ". "];
  if (phase === "waiting" && invite) return [yours, "a guest is to ", link("join"), " next. "];
  if (phase === "waiting" && previous_game_id) {
    return [yours, "the others are to ask for the ", link("rematch"), " too. "];
  }
  if (phase === "waiting") return [yours, "seats are free. See ", link("getGame"), " for news. "];
  if (phase !== "raise") return [yours, `seat ${turn} is to `, link(phase), " next. "];
  const [call, raise, fold] = ["call", "raise", "fold"].map(link);
  return [yours, `seat ${turn} is to `, call, ", ", raise, " or ", fold, " next. "];
}

function nameOf({ mode, isMatch, name }) {
  if (!mode) return `player “${name}”`;
  if (isMatch) return "match";
  return ["duel", "table"].includes(mode) ? mode : `${mode} game`;
}
