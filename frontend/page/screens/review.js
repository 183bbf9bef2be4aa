// The review of a finished game: every seat's totals, and one seat's rounds and choices.

import { addressOf, readAddress, replaceAddress } from "../address.js";
import { alertIfHidden, setTitle } from "../attention.js";
import { drawDecision } from "../decision.js";
import { byId, html } from "../dom.js";
import { showNotice } from "../notices.js";
import { drawChart, drawPeriodRow } from "../review/chart.js";
import { costliestChoices, hasReview, rivalsAt, totalByPeriod } from "../review/findings.js";
import { showTotals } from "../review/totals.js";
import { service } from "../service.js";
import { count } from "../words/figures.js";
import { nameOf, takenSeats } from "../words/names.js";
import { describeNews } from "../words/play.js";
import { hasFolds, summariseSeat, UNITS, whoIs } from "../words/review.js";
import { mountScreen } from "./mount.js";

export async function showReview(id, { signal }) {
  const live = await service.open(id, { signal, presence: false });
  const { state: game, seats: own } = live;
  const gameAddress = addressOf({ game: id });
  if (!hasReview(game)) return location.replace(gameAddress);
  // The events are only needed for the rivals' dice and for folds.
  const [review, events] = await Promise.all([
    live.review(),
    game.players.length > 1 ? live.history({ limit: Infinity }) : [],
  ]);

  mountScreen("review-screen");
  setTitle("Review");
  byId("back").href = gameAddress;
  setAll(".unit-name", `${UNITS[review.goal].name}s`);
  const hadFolds = hasFolds(events);
  const onChoose = (seat) => showSeat(seat, { game, own, review, events });
  const taken = takenSeats(game).map(({ seat }) => seat);
  const linked = taken.find((seat) => String(seat) === readAddress().seat);
  const preferred = [linked, ...own, game.result.winner, ...taken];
  const chosen = preferred.find((seat) => taken.includes(seat));
  showTotals(game, review, { own, hadFolds, chosen, onChoose });
  onChoose(chosen);
  watchForRematch(live, game, gameAddress);
}

function showSeat(seat, reviewed) {
  const { game, own, review, events } = reviewed;
  // The address names the seat, so that a shared link opens on it.
  if (game.players.length > 1 && readAddress().review === game.id) {
    replaceAddress(addressOf({ review: game.id, seat }));
  }
  byId("summary").textContent = summariseSeat(game, review, seat, own, events);
  setAll(".whose", game.players.length > 1 ? `: ${nameOf(game, seat)}` : "");
  byId("rounds").hidden = byId("choices").hidden = !review.seats[seat].decisions;

  const periods = totalByPeriod(review, seat, game.last_round.round);
  byId("chart").replaceChildren(drawChart(periods, review.goal));
  byId("round-figures").replaceChildren(...periods.map((each) => drawPeriodRow(each, review.goal)));
  const choices = costliestChoices(review, seat);
  byId("costliest").replaceChildren(...choices.map((each) => drawChoice(each, seat, reviewed)));
}

function drawChoice(choice, seat, { game, own, review, events }) {
  const { rules } = game;
  const left = count(rules.rerolls - choice.rerollsUsed, "reroll");
  // Hidden dice had no part in any choice.
  const rivals = game.hidden ? [] : rivalsAt(events, seat, choice);
  return drawDecision(choice.decision, {
    title: rules.rerolls > 1 ? `Round ${choice.round}, ${left} left` : `Round ${choice.round}`,
    who: whoIs(game, seat, own),
    rivals: rivals.map((rival) => ({ ...rival, name: whoIs(game, rival.seat, own) })),
    goal: review.goal,
    rules,
  });
}

/** An opponent may ask for a rematch meanwhile, and its clock would run unnoticed. */
function watchForRematch(live, before, gameAddress) {
  live.subscribe((game) => {
    const news = describeNews(before, game, live.seats);
    if (!news) return;
    alertIfHidden(news);
    showNotice(`${news}. `, html("a", { href: gameAddress }, "Back to the game"));
  });
}

function setAll(selector, text) {
  for (const element of document.querySelectorAll(selector)) element.textContent = text;
}
