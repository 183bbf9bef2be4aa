// Generated from frontend/ by `make frontend`.

// client/games/links.js
var ROUTE = /^!?\//;
var ENCODED_HASH = /%23(?=(?:!?\/.*[?&;])?game=)/;
var ESCAPED_AMPERSAND = /&(?:(?:amp|#0*38|#x26)(?:;|%3B))+/gi;
function writeLink(page, id, invite) {
  const [address, fragment] = splitFragment(page);
  const named = `game=${id}${invite ? `&invite=${invite}` : ""}`;
  if (!ROUTE.test(fragment)) return `${address}#${named}`;
  const [route2, query] = splitOnce(fragment, "?");
  const others = query.split("&").filter((each) => each && !/^(game|invite)=/.test(each));
  return `${address}#${route2}?${[...others, named].join("&")}`;
}
function readLink(url) {
  const [, fragment] = splitFragment(url);
  const read3 = (name) => fragment.match(`^(?:.*[?&#])?${name}=([\\w-]*)`)?.[1] ?? null;
  return { id: read3("game"), invite: read3("invite") };
}
var restoreAmpersands = (fragment) => fragment.replace(ESCAPED_AMPERSAND, "&");
function splitFragment(url) {
  const restored = url.includes("#") ? url : url.replace(ENCODED_HASH, "#");
  const [address, fragment] = splitOnce(restored, "#");
  return [address, restoreAmpersands(fragment)];
}
function splitOnce(text2, separator) {
  const [before, ...after] = text2.split(separator);
  return [before, after.join(separator)];
}

// client/games/invitation.js
var WHOLE_INVITE = /^[0-9a-f]{32}$/;
function invitationStatus({ game, membership }, invite) {
  if (membership.awaitsSitting(game)) return "open";
  if (membership.seats(game).length) return "seated";
  if (game.phase !== "waiting" || game.pool || game.previous_game_id) return "closed";
  return WHOLE_INVITE.test(invite ?? "") ? "open" : "damaged";
}

// client/problem.js
var Problem = class extends Error {
  name = "Problem";
  /**
   * @param {{ code: Code, status: number, detail: string, errors?: Api.FieldError[] | null }} problem
   * @param {number | null} retryAfter
   */
  constructor({ code, status: status2, detail, errors }, retryAfter = null) {
    super(detail);
    this.code = code;
    this.status = status2;
    this.detail = detail;
    this.errors = errors ?? [];
    this.retryAfter = retryAfter;
  }
};
var hasCode = (error, ...codes) => error instanceof Problem && codes.includes(error.code);
var isTransient = (error) => error instanceof Problem && (error.status === 0 || error.status > 501);
var isRefusal = (error) => error instanceof Problem && !isTransient(error) && error.code !== "unexpected_answer";
var isDenied = (error) => error instanceof Problem && [401, 403].includes(error.status);
var isSignedOut = (error) => hasCode(error, "token_expired", "sign_in_required") || hasCode(error, "unexpected_answer") && isDenied(error);
function nullOn(...codes) {
  return (error) => {
    if (hasCode(error, ...codes)) return null;
    throw error;
  };
}

// client/listeners.js
var Listeners = class {
  /** @type {Set<{ listener: (...args: Args) => void }>} */
  #entries = /* @__PURE__ */ new Set();
  /**
   * Returns a function that removes the listener.
   * @param {(...args: Args) => void} listener
   */
  add(listener) {
    const entry = { listener };
    this.#entries.add(entry);
    return () => void this.#entries.delete(entry);
  }
  /** @param {Args} args */
  emit(...args) {
    for (const entry of [...this.#entries]) {
      try {
        if (this.#entries.has(entry)) entry.listener(...args);
      } catch (error) {
        Promise.reject(error);
      }
    }
  }
};

// client/transport/connection.js
var Connection = class {
  /** @type {Listeners<[boolean]>} */
  listeners = new Listeners();
  /** @type {Set<object>} */
  #waiting = /* @__PURE__ */ new Set();
  #skew = 0;
  get connected() {
    return this.#waiting.size === 0;
  }
  /** @param {object} who */
  lost(who) {
    const { connected } = this;
    this.#waiting.add(who);
    if (connected) this.listeners.emit(false);
  }
  /** @param {object} who */
  restored(who) {
    if (this.#waiting.delete(who) && this.connected) this.listeners.emit(true);
  }
  // Deadlines are on the server's clock, and this device's may be minutes off.
  now() {
    return Date.now() + this.#skew;
  }
  /**
   * @param {string} time
   * @param {number} precision The margin of error of `time`, in milliseconds.
   */
  syncClock(time, precision = 0) {
    const serverTime = Date.parse(time);
    if (Math.abs(serverTime - this.now()) > precision) this.#skew = serverTime - Date.now();
  }
};

// client/transport/timers.js
function backOff(failures, longest) {
  return Math.min(250 * 2 ** failures, longest) * (0.75 + Math.random() / 2);
}
function throwIfAborted(signal) {
  if (!signal?.aborted) return;
  throw signal.reason ?? Object.assign(new Error("Aborted."), { name: "AbortError" });
}
var Scope = class {
  #controller = new AbortController();
  #parent;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  signal = this.#controller.signal;
  /** @param {AbortSignal} [parent] */
  constructor(parent) {
    this.#parent = parent;
    parent?.addEventListener("abort", this.end);
    if (parent?.aborted) this.end();
  }
  end = () => this.endWith(void 0);
  /** @param {Error | undefined} reason What `throwIfAborted` throws, in place of an AbortError. */
  endWith(reason) {
    clearTimeout(this.#timer);
    this.#parent?.removeEventListener("abort", this.end);
    this.#controller.abort(reason);
  }
  /** @param {string[]} names Of the window's events. Outside a browser there are none. */
  endOn(...names) {
    for (const name of names) {
      globalThis.addEventListener?.(name, this.end, { signal: this.signal });
    }
    return this;
  }
  /**
   * Sets the timeout, replacing any earlier one.
   * @param {number} milliseconds
   */
  endIn(milliseconds) {
    clearTimeout(this.#timer);
    if (!this.signal.aborted) this.#timer = setTimeout(this.end, milliseconds);
    return this;
  }
  /** @returns {Promise<void>} */
  ended() {
    return new Promise((resolve) => {
      if (this.signal.aborted) resolve();
      this.signal.addEventListener("abort", () => resolve());
    });
  }
};
async function unlessAborted(value, signal) {
  const waiting = new Scope(signal);
  try {
    return await Promise.race([value, waiting.ended().then(() => void 0)]);
  } finally {
    waiting.end();
    throwIfAborted(signal);
  }
}
var pause = (milliseconds, signal) => new Scope(signal).endIn(milliseconds).ended();

// client/transport/http.js
var RESPONSE_TIMEOUT = 15e3;
var DATE_HEADER_PRECISION = 3e3;
var LONGEST_BACKOFF = 1e3;
var ABSOLUTE_URL = /^[a-z][a-z\d+.-]*:/i;
var path = (parts, ...ids) => String.raw(parts, ...ids.map(encodeURIComponent));
var Http = class {
  connection = new Connection();
  #fetch;
  #headers;
  #retrySeconds;
  /**
   * @param {string} url
   * @param {Api.ClientOptions} options
   */
  constructor(url, { fetch = globalThis.fetch, headers = {}, retrySeconds = 30 }) {
    const page = globalThis.location?.href;
    this.url = page || ABSOLUTE_URL.test(url) ? new URL(url, page).href.replace(/\/$/, "") : url;
    this.#fetch = fetch.bind(globalThis);
    this.#headers = headers;
    this.#retrySeconds = retrySeconds;
  }
  /**
   * Retries transient errors with backoff for up to `seconds`. The request must be safe to repeat.
   * @template Body
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async request(path2, request, seconds = this.#retrySeconds) {
    const requester = {};
    const end = performance.now() + seconds * 1e3;
    try {
      for (let failures = 0; ; failures++) {
        const untilOnline = new Scope(request.signal).endOn("online");
        try {
          return await this.requestOnce(path2, request);
        } catch (error) {
          const left = end - performance.now();
          if (!(error instanceof Problem && isTransient(error)) || left <= 0) throw error;
          this.connection.lost(requester);
          const wait = (error.retryAfter ?? 0) * 1e3 || backOff(failures, LONGEST_BACKOFF);
          await pause(Math.min(wait, left), untilOnline.signal);
        } finally {
          untilOnline.end();
        }
      }
    } finally {
      this.connection.restored(requester);
    }
  }
  /**
   * Makes one attempt, with a timeout.
   * @template Body
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async requestOnce(path2, request) {
    throwIfAborted(request.signal);
    const attempt = new Scope(request.signal).endIn(RESPONSE_TIMEOUT).endOn("online");
    try {
      const response = await this.send(path2, { ...request, signal: attempt.signal });
      return read(response, await response.text().catch(this.#unreachable));
    } finally {
      attempt.end();
      throwIfAborted(request.signal);
    }
  }
  /**
   * @param {string} path
   * @param {Request} request
   */
  async send(path2, { method, query = {}, body, token, key, version, keepalive, signal }) {
    if (!ABSOLUTE_URL.test(this.url)) {
      throw new TypeError(`Outside a page the client needs an absolute URL, not "${this.url}".`);
    }
    const headers = {
      ...typeof this.#headers === "function" ? await this.#headers() : this.#headers,
      ...body && { "Content-Type": "application/json" },
      ...token && { "Dice-Token": token },
      ...key && { "Idempotency-Key": key },
      ...version && { "If-Match": `"${version}"` }
    };
    const search = Object.entries(query).flatMap(([name, value]) => value == null ? [] : `${name}=${encodeURIComponent(value)}`).join("&");
    const response = await this.#fetch(`${this.url}${path2}${search && "?"}${search}`, {
      method: method ?? (body ? "POST" : "GET"),
      headers,
      body: body && JSON.stringify(body),
      // After Back, Chromium would answer from its cache, even a response that says no-cache.
      cache: method || body ? void 0 : "no-cache",
      keepalive,
      signal
    }).catch(this.#unreachable);
    this.connection.syncClock(response.headers.get("Date") ?? "", DATE_HEADER_PRECISION);
    return response;
  }
  #unreachable = () => {
    throw new Problem({ code: "unreachable", status: 0, detail: `${this.url} cannot be reached.` });
  };
};
function read({ ok, status: status2, headers }, text2) {
  if (status2 === 204) return null;
  const type = headers.get("Content-Type") ?? "";
  if (ok && type.startsWith("application/json")) return JSON.parse(text2);
  const detail = hostsDetail(text2) ?? `Something other than the Poker Dice API answered, with status ${status2}.`;
  const problem = type.startsWith("application/problem+json") ? JSON.parse(text2) : {};
  const retryAfter = Number(headers.get("Retry-After")) || null;
  throw new Problem({ code: "unexpected_answer", status: status2, detail, ...problem }, retryAfter);
}
function hostsDetail(text2) {
  try {
    const { detail } = JSON.parse(text2);
    return typeof detail === "string" ? detail : JSON.stringify(detail);
  } catch {
    return void 0;
  }
}

// client/games/history.js
var EVENTS_PER_PAGE = 1e3;
var PAGES_AT_ONCE = 4;
async function fetchEvents(http, id, { after, last, signal, seconds }) {
  const fetchPage = (from) => {
    const query = { after: from, limit: Math.min(EVENTS_PER_PAGE, last - from) };
    return http.request(path`/games/${id}/events`, { query, signal }, seconds);
  };
  const starts = [];
  for (let from = after; from < last; from += EVENTS_PER_PAGE) starts.push(from);
  const events = [];
  while (starts.length) {
    const pages = await Promise.all(starts.splice(0, PAGES_AT_ONCE).map(fetchPage));
    for (const page of pages) events.push(...page.events);
  }
  return events;
}
var isThrow = (event) => ["rolled", "rerolled", "thrown"].includes(event.type);

// client/games/names.js
var BLANK = /[\p{Cf}\p{Zs}\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufff8\ufffc\u{13441}\u{13442}\u{16fe4}\u{1d159}\u{e0000}-\u{e0fff}]/gu;
var visiblePart = (name) => name.replace(BLANK, "").normalize();
function seatNumberIfNeeded({ players }, seat) {
  const name = visiblePart(players[seat].name);
  const namesakes = players.filter((each) => visiblePart(each.name) === name);
  return namesakes.length > 1 ? `#${seat + 1}` : null;
}
function nameOf(game, seat) {
  const number = seatNumberIfNeeded(game, seat);
  return number ? `${game.players[seat].name} ${number}` : game.players[seat].name;
}

// client/random.js
function randomHex() {
  return toHex(crypto.getRandomValues(new Uint8Array(16)));
}
function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// client/check/findings.js
var whichCommitment = ({ late }) => late ? "its commitment, which this device saw only after the game" : "the commitment that this device first saw";
var whichThrow = (values) => `Throw ${values.throw + 1} of ${values.name} in round ${values.round}`;
var PASSES = {
  seed_matches: (values) => `The server's seed matches ${whichCommitment(values)}.`,
  throws_match: ({ count: count2 }) => `Every throw follows from the seeds (${count2} recomputed).`,
  results_match: ({ count: count2 }) => `Every round's result follows from its hands and bets (${count2} checked).`,
  own_seeds_match: ({ count: count2 }) => `The history has the seeds that this device sent (${count2} looked for).`,
  no_own_throws: () => "This device made no throws, so it has no seeds of its own to look for."
};
var FAULTS = {
  scripted: () => "This game's dice were scripted, so they cannot be checked.",
  unknown_scheme: ({ scheme }) => `Dice of the scheme ${scheme} cannot be checked here.`,
  unknown_mode: ({ mode }) => `This version cannot check a game of the mode ${mode}.`,
  unfinished: () => "The dice can be checked once the game is finished.",
  wrong_seed: (values) => `The server's seed does not match ${whichCommitment(values)}.`,
  history_gaps: () => "The history has gaps.",
  throw_out_of_order: (values) => `${whichThrow(values)} is out of order.`,
  throw_hidden: (values) => `${whichThrow(values)} is still hidden, although the game is over.`,
  wrong_indices: (values) => `${whichThrow(values)} does not throw the dice that it may.`,
  wrong_dice: (values) => `${whichThrow(values)} should have been ${values.faces.join(" ")}.`,
  not_playing: ({ seq, seat }) => `Event ${seq} is a move by seat ${seat}, which was not playing.`,
  missing_result: ({ round }) => `Round ${round} has no result.`,
  result_out_of_order: ({ round }) => `The result of round ${round} is out of order.`,
  wrong_hands: ({ round }) => `The result of round ${round} does not have the hands that were thrown.`,
  wrong_round_winner: ({ round }) => `The result of round ${round} names the wrong winner.`,
  wrong_bets: ({ round }) => `The result of round ${round} does not have the bets that were made.`,
  wrong_shares: ({ round }) => `The result of round ${round} does not share the pot as the hands demand.`,
  wrong_credits: ({ round }) => `The result of round ${round} has credits that do not follow from its hands and bets.`,
  missing_end: () => "The history does not end with the game's result.",
  wrong_final_credits: () => "The final credits do not follow from the rounds.",
  wrong_winner: () => "The game's result names the wrong winner.",
  wrong_places: () => "The game's result has the wrong places.",
  wrong_client_seed: ({ seq }) => `Event ${seq} does not have the seed that this device sent.`,
  other_dice_shown: ({ seq }) => `Event ${seq} does not have the dice that this device was shown.`
};
var SENTENCES = { ...PASSES, ...FAULTS };
function finding(code, values = {}) {
  return { passed: code in PASSES, code, values, text: SENTENCES[code](values) };
}

// client/check/attendance.js
var WAGERS = ["bet", "called", "raised", "folded"];
function attendanceOf(events, seat) {
  const own = events.filter((event) => event.seat === seat);
  const moves = own.filter((event) => isThrow(event) || WAGERS.includes(event.type)).length;
  const misses = own.filter(({ type }) => type === "missed").length;
  const hasMoved2 = moves > misses;
  return { hasMoved: hasMoved2, missedEveryMove: misses > 0 && !hasMoved2 };
}
function placedLastForMissing({ players, result }, events) {
  const attendance = players.map((_, seat) => attendanceOf(events, seat));
  const applies = result?.places && result.reason !== "quit";
  if (!applies || !attendance.some(({ hasMoved: hasMoved2 }) => hasMoved2)) return [];
  return [...players.keys()].filter((seat) => attendance[seat].missedEveryMove);
}

// client/check/round.js
var sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
var isPlayedOut = ({ reason }) => !["quit", "timeout", "cancelled"].includes(reason);
var Round = class _Round {
  /**
   * Each seat's last throw.
   * @type {Map<number, Api.Score | null>}
   */
  #hands = /* @__PURE__ */ new Map();
  #lead;
  #inGame;
  #contenders;
  #credits;
  #bets;
  /**
   * @param {number} number
   * @param {number[]} seats Those in the game, in turn order.
   * @param {number[]} credits
   * @param {number[][]} departures The seats that left or ran out, in order. Some go together.
   */
  constructor(number, seats, credits, departures = []) {
    this.number = number;
    this.departures = departures;
    this.#lead = seats[0];
    this.#inGame = new Set(seats);
    this.#contenders = new Set(seats);
    this.#credits = credits;
    this.#bets = credits.map(() => 0);
  }
  /** The seats that have not left or run out of credits. */
  get inGame() {
    return [...this.#inGame];
  }
  /**
   * Whether the event skips this round's result, which only a game that is cut short may do.
   * @param {Api.Event} event
   */
  isAbandonedBy(event) {
    if (isThrow(event)) return event.round !== this.number;
    return event.type === "finished" && isPlayedOut(event) && this.#hands.size > 0;
  }
  /**
   * Whether the seat that made this move could still make one.
   * @param {Api.Event} move
   */
  allows({ type, seat }) {
    return seat !== null && (type === "left" ? this.#inGame : this.#contenders).has(seat);
  }
  /** @param {Api.Event} event */
  apply(event) {
    if (event.type === "anted")
      for (const seat2 of this.#contenders) this.#bets[seat2] += event.amount;
    const { seat } = event;
    if (seat === null) return;
    if (isThrow(event)) this.#hands.set(seat, event.hand);
    if (event.type === "bet" || event.type === "called") this.#bets[seat] += event.amount;
    if (event.type === "raised") {
      const highest = Math.max(...[...this.#contenders].map((each) => this.#bets[each]));
      this.#bets[seat] = highest + event.amount;
    }
    if (event.type === "folded" || event.type === "left") this.#contenders.delete(seat);
    if (event.type === "left") {
      this.#inGame.delete(seat);
      this.departures.push([seat]);
    }
  }
  /**
   * @param {Api.Mode} mode
   * @param {Api.Ruleset} ruleset
   */
  settle(mode, ruleset) {
    const bets = mode === "credits" ? [1] : this.#bets;
    const ranked = this.#rank();
    const winners = ranked.filter(({ place }) => place === 1).map(({ seat }) => seat);
    const won = (seat) => {
      if (mode === "credits") return 1 + payout(ruleset, this.#hands.get(seat));
      return mode === "duel" && winners.length > 1 ? bets[seat] : this.#share(seat, winners);
    };
    const changes = bets.map((bet, seat) => won(seat) - bet);
    return {
      round: this.number,
      complete: ranked.length > 0 && ranked.every(({ hand }) => hand),
      showdown: ranked.map((entry) => ({ ...entry, won: won(entry.seat) })),
      winner: bets.length > 1 && winners.length === 1 ? winners[0] : null,
      bets,
      changes,
      credits: this.#credits.map((credits, seat) => credits + changes[seat])
    };
  }
  /**
   * The credits if the game ends in this round. Once dice are thrown, those who stay share the pot.
   * @param {Api.Mode} mode
   * @param {Api.FinishedEvent} finished
   */
  creditsAtFinish(mode, { seat: leaver, reason }) {
    if (!this.#hands.size || reason === "cancelled") return this.#credits;
    const bets = mode === "credits" ? [1] : this.#bets;
    const takers = [...this.#contenders].filter((seat) => seat !== leaver);
    return this.#credits.map((credits, seat) => credits - bets[seat] + this.#share(seat, takers));
  }
  /** @param {number[]} credits */
  next(credits) {
    const seats = this.inGame.filter((seat) => credits[seat] > 0 || credits.length === 1);
    if (seats[0] === this.#lead) seats.push(...seats.splice(0, 1));
    const broke = this.inGame.filter((seat) => !seats.includes(seat));
    const departures = broke.length ? [...this.departures, broke] : this.departures;
    return new _Round(this.number + 1, seats, credits, departures);
  }
  /**
   * The pot is split evenly. Any remainder goes to the first takers, one credit each.
   * @param {number} seat
   * @param {number[]} takers
   */
  #share(seat, takers) {
    if (!takers.includes(seat)) return 0;
    const pot = sum(this.#bets);
    const oddCredit = takers.indexOf(seat) < pot % takers.length ? 1 : 0;
    return Math.floor(pot / takers.length) + oddCredit;
  }
  /** The contenders, best first and then in turn order. */
  #rank() {
    const strength = (seat) => this.#hands.get(seat)?.strength ?? -1;
    const seats = [...this.#contenders].sort((one, other) => strength(other) - strength(one));
    return seats.map((seat) => ({
      seat,
      hand: this.#hands.get(seat),
      place: 1 + seats.findIndex((other) => strength(other) === strength(seat))
    }));
  }
};
var payout = (ruleset, hand) => ruleset.categories.find(({ category }) => category === hand?.category)?.payout ?? NaN;

// client/check/results.js
var MOVES = [...WAGERS, "missed", "left"];
var PLAY = [...MOVES, "started", "anted", "round_settled", "finished"];
var same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
var summaryOf = (hand) => hand && [hand.dice, hand.played_as, hand.category, hand.strength];
var purseOf = (game, seat) => game.players[seat].starting_credits ?? 0;
function findFalseResult(game, events, ruleset) {
  const play = events.filter((event) => isThrow(event) || PLAY.includes(event.type));
  const seats = [...game.players.keys()].filter((seat) => game.players[seat].status !== "empty");
  const credits = game.players.map((_, seat) => seats.includes(seat) ? purseOf(game, seat) : 0);
  let round = new Round(1, seats, credits);
  let started = game.mode !== "table";
  for (const event of play) {
    if (round.isAbandonedBy(event)) return finding("missing_result", { round: round.number });
    if (event.type === "finished") {
      if (event !== play.at(-1)) break;
      return started ? findFalseEnding(event, round, game, play) : findFalsePlaces(event, game);
    }
    if (!started && !isThrow(event)) {
      started = event.type === "started";
    } else if (event.type === "round_settled") {
      const result = round.settle(game.mode, ruleset);
      const fault = findDifference(event, result, game);
      if (fault) return finding(fault, { round: round.number });
      round = round.next(result.credits);
    } else if ((isThrow(event) || MOVES.includes(event.type)) && !(started && round.allows(event))) {
      return finding("not_playing", { seq: event.seq, seat: event.seat });
    } else {
      round.apply(event);
    }
  }
  return finding("missing_end");
}
function findDifference(shown, expected, { mode, hidden }) {
  const showdown = hidden && expected.showdown.length === 1 ? [] : expected.showdown;
  const hands = shown.showdown ?? shown.hands.map((hand, seat) => ({ seat, hand }));
  const bySeat = (entries) => entries.map(({ seat, hand }) => [seat, summaryOf(hand)]).sort();
  if (shown.round !== expected.round || !expected.complete) return "result_out_of_order";
  if (!same(bySeat(hands), bySeat(showdown))) return "wrong_hands";
  if (shown.winner !== expected.winner) return "wrong_round_winner";
  if (mode === "solo") return null;
  if (!same(shown.bets, expected.bets)) return "wrong_bets";
  const shares = (entries) => entries.map(({ seat, place, won }) => [seat, place, won]);
  if (shown.showdown && !same(shares(shown.showdown), shares(showdown))) return "wrong_shares";
  const paid = same([shown.credit_changes, shown.credits], [expected.changes, expected.credits]);
  return paid ? null : "wrong_credits";
}
function findFalseEnding(shown, round, game, events) {
  const credits = round.creditsAtFinish(game.mode, shown);
  const final = [shown.credits, game.players.map((each) => each.credits)];
  if (game.mode !== "solo" && !same(final, [credits, credits])) {
    return finding("wrong_final_credits");
  }
  const humanMoved = game.players.some(
    ({ kind }, seat) => kind !== "bot" && attendanceOf(events, seat).hasMoved
  );
  const played = events.some(isThrow) && humanMoved;
  const contested = game.players.length > 1 && (played || shown.places);
  if (!contested || shown.reason === "cancelled") return findFalsePlaces(shown, game);
  const conceded = game.rounds || game.wins ? round.inGame.filter((s) => s === shown.seat) : [];
  const departures = [...round.departures, conceded];
  const roundsWon = (seat) => events.filter((event) => event.type === "round_settled" && event.winner === seat).length;
  const last = placedLastForMissing(game, events);
  const merits = game.players.map(({ status: status2 }, seat) => {
    if (last.includes(seat)) return [-1];
    const went = departures.findIndex((seats) => seats.includes(seat));
    if (went >= 0) return [0, went];
    const gain = credits[seat] - purseOf(game, seat);
    return status2 === "empty" ? null : [1, game.wins ? roundsWon(seat) : 0, gain];
  });
  return findFalsePlaces(shown, game, placesBy(merits));
}
function findFalsePlaces(shown, { result }, places = null) {
  const winner = places?.filter((place) => place === 1).length === 1 ? places.indexOf(1) : null;
  if (!same([shown.winner, result?.winner], [winner, winner])) return finding("wrong_winner");
  return same([shown.places, result?.places], [places, places]) ? null : finding("wrong_places");
}
function placesBy(merits) {
  const beats = (one, other) => (one.map((n, at) => n - other[at]).find(Boolean) ?? 0) > 0;
  return merits.map((own) => own && 1 + merits.filter((each) => each && beats(each, own)).length);
}

// client/check/sha256.js
var BLOCK = 64;
var PRIMES = Array.from({ length: 310 }, (_, index) => index + 2).filter(
  (number, index, all) => all.slice(0, index).every((smaller) => number % smaller)
);
var fractionBits = (root) => root % 1 * 2 ** 32 | 0;
var INITIAL = PRIMES.slice(0, 8).map(Math.sqrt).map(fractionBits);
var ROUNDS = PRIMES.map(Math.cbrt).map(fractionBits);
var rotate = (word, bits) => word >>> bits | word << 32 - bits;
var words = new Int32Array(ROUNDS.length);
var sha256 = (bytes) => finish(INITIAL, 0, bytes);
function hmacWith(key) {
  const [inner, outer] = [54, 92].map((pad) => {
    const block = Uint8Array.from({ length: BLOCK }, (_, index) => (key[index] ?? 0) ^ pad);
    return compress(INITIAL, block, 0);
  });
  return (message) => finish(outer, BLOCK, finish(inner, BLOCK, message));
}
function finish(hash, hashed, bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK) * BLOCK);
  padded.set(bytes);
  padded[bytes.length] = 128;
  writeWord(padded, padded.length - 4, (hashed + bytes.length) * 8);
  for (let start = 0; start < padded.length; start += BLOCK) hash = compress(hash, padded, start);
  const digest = new Uint8Array(4 * hash.length);
  hash.forEach((word, index) => writeWord(digest, 4 * index, word));
  return digest;
}
function compress(hash, bytes, start) {
  let [a, b, c, d, e, f, g, h] = hash;
  for (let t = 0; t < ROUNDS.length; t++) {
    words[t] = t < 16 ? readWord(bytes, start + 4 * t) : scheduled(t);
    const choice = e & f ^ ~e & g;
    const majority = a & b ^ a & c ^ b & c;
    const t1 = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + choice + ROUNDS[t] + words[t];
    const t2 = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + majority;
    h = g;
    g = f;
    f = e;
    e = d + t1 | 0;
    d = c;
    c = b;
    b = a;
    a = t1 + t2 | 0;
  }
  return [a, b, c, d, e, f, g, h].map((word, index) => word + hash[index] | 0);
}
function scheduled(t) {
  const far = words[t - 15];
  const near = words[t - 2];
  const s0 = rotate(far, 7) ^ rotate(far, 18) ^ far >>> 3;
  const s1 = rotate(near, 17) ^ rotate(near, 19) ^ near >>> 10;
  return words[t - 16] + s0 + words[t - 7] + s1;
}
function readWord(bytes, at) {
  return bytes[at] << 24 | bytes[at + 1] << 16 | bytes[at + 2] << 8 | bytes[at + 3];
}
function writeWord(bytes, at, word) {
  for (let index = 0; index < 4; index++) bytes[at + index] = word >>> 24 - 8 * index;
}

// client/check/dice.js
var SCHEMES = ["hmac-sha256-v1", "hmac-sha256-v2"];
var MODES = ["solo", "credits", "duel", "table"];
var THROWS_PER_TASK = 500;
async function checkDice(game, events, ruleset, seen) {
  const { commitment = game.fairness.commitment, late = false, throws = {} } = seen;
  const obstacle = findObstacle(game);
  if (obstacle) return { verdict: "unchecked", findings: [obstacle], commitment };
  const pairs = game.fairness.server_seed?.match(/../g) ?? [];
  const serverSeed = Uint8Array.from(pairs, (pair) => parseInt(pair, 16));
  const whole = events.length >= game.version && events.every(({ seq }, at) => seq === at + 1);
  const rounds = events.filter(({ type }) => type === "round_settled").length;
  const findings = [
    finding(toHex(sha256(serverSeed)) === commitment ? "seed_matches" : "wrong_seed", { late }),
    whole ? await checkThrows(serverSeed, game, events) : finding("history_gaps"),
    findFalseResult(game, events, ruleset) ?? finding("results_match", { count: rounds }),
    checkOwnThrows(events, throws)
  ];
  const verdict = findings.every(({ passed }) => passed) ? "passed" : "failed";
  return { verdict, findings, commitment };
}
function findObstacle({ fairness: { scripted, scheme }, mode, result }) {
  if (scripted) return finding("scripted");
  if (!SCHEMES.includes(scheme)) return finding("unknown_scheme", { scheme });
  if (!MODES.includes(mode)) return finding("unknown_mode", { mode });
  return result ? null : finding("unfinished");
}
async function checkThrows(serverSeed, game, events) {
  const throws = events.filter(isThrow);
  const hmac = hmacWith(serverSeed);
  const encoder = new TextEncoder();
  const sign = (message) => hmac(encoder.encode(message));
  const lastOfTurn = /* @__PURE__ */ new Map();
  for (const [done, event] of throws.entries()) {
    if (done > 0 && done % THROWS_PER_TASK === 0) await pause(0);
    const { round, seat } = event;
    const turn = `${round}:${seat}`;
    const before = lastOfTurn.get(turn);
    const name = seat !== null && game.players[seat] ? nameOf(game, seat) : "";
    const which = { round, seat, name, throw: event.throw };
    if (!isInOrder(event, before?.throw, game.rules)) return finding("throw_out_of_order", which);
    if (!event.hand) return finding("throw_hidden", which);
    if (!hasValidIndices(event, game.rules)) return finding("wrong_indices", which);
    const expected = throwValues(sign, game.rules, event).map(
      (value, index) => before && "indices" in event && !event.indices.includes(index) ? before.dice[index] : value
    );
    if (String(expected) !== String(event.hand.dice)) {
      const faces = expected.map((die) => game.rules.faces[die - 1]);
      return finding("wrong_dice", { ...which, faces });
    }
    lastOfTurn.set(turn, { throw: event.throw, dice: expected });
  }
  return finding("throws_match", { count: throws.length });
}
function isInOrder({ type, throw: number }, last, { rerolls }) {
  if (last === void 0) return type !== "rerolled" && number === 0;
  return type !== "rolled" && number === last + 1 && number <= rerolls;
}
function hasValidIndices(event, { dice_count: count2 }) {
  if (event.type === "rolled") return true;
  const everyDie = Array.from({ length: count2 }, (_, index) => index);
  if (event.throw === 0) return String(event.indices) === String(everyDie);
  return event.indices.every((index) => everyDie.includes(index));
}
function throwValues(sign, { dice_count: count2, sides }, event) {
  const values = [];
  for (let block = 0; values.length < count2; block++) {
    const message = [event.round, event.seat, event.throw, block, event.client_seed].join(":");
    for (const byte of sign(message)) {
      if (byte < 256 - 256 % sides) values.push(byte % sides + 1);
    }
  }
  return values.slice(0, count2);
}
function checkOwnThrows(events, throws) {
  const own = Object.entries(throws);
  for (const [key, { seed, dice }] of own) {
    const seq = Number(key);
    const event = events.slice(seq - 1, seq + 1).find(isThrow);
    if (event?.client_seed !== seed) return finding("wrong_client_seed", { seq });
    if (dice && String(event.hand?.dice) !== String(dice)) {
      return finding("other_dice_shown", { seq });
    }
  }
  return own.length ? finding("own_seeds_match", { count: own.length }) : finding("no_own_throws");
}

// client/transport/socket.js
var MAX_MESSAGE_BYTES = 16 * 1024;
var GameSocket = class {
  #socket;
  #scope;
  /** @type {Map<string, (reply: Message | null) => void>} */
  #awaited = /* @__PURE__ */ new Map();
  #sent = 0;
  /**
   * @param {WebSocket} socket
   * @param {{ onOpen(): void, onMessage(message: Message): void }} listeners
   * @param {Scope} scope
   */
  constructor(socket, { onOpen, onMessage }, scope) {
    this.#socket = socket;
    this.#scope = scope;
    socket.onopen = onOpen;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      onMessage(message);
      if (message.type !== "ping" && message.ref) this.#awaited.get(message.ref)?.(message);
    };
    socket.onclose = socket.onerror = scope.end;
    scope.ended().then(() => {
      socket.onopen = null;
      socket.onmessage = null;
      socket.close();
      for (const resolve of this.#awaited.values()) resolve(null);
    });
  }
  /**
   * Returns the reply, or null if the socket is closed, times out or cannot carry so long a message.
   * @param {object} fields
   */
  async send(fields) {
    if (this.#scope.signal.aborted || this.#socket.readyState !== this.#socket.OPEN) return null;
    const ref = String(++this.#sent);
    const message = JSON.stringify({ ...fields, ref });
    if (message.length > MAX_MESSAGE_BYTES) return null;
    const timer = setTimeout(this.#scope.end, RESPONSE_TIMEOUT);
    const reply = await new Promise((resolve) => {
      this.#awaited.set(ref, resolve);
      this.#socket.send(message);
    });
    clearTimeout(timer);
    this.#awaited.delete(ref);
    if (reply?.type === "problem") throw new Problem(reply.problem);
    return reply;
  }
};

// client/transport/stream.js
var canStream = () => Boolean(new Response("").body);
async function readStream(http, path2, onMessage, signal) {
  const { status: status2, body } = await http.send(path2, { signal });
  if (status2 !== 200 || !body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const messages = (unfinished + chunk.value).split("\n\n");
    unfinished = messages.pop() ?? "";
    for (const message of messages) {
      const lines = message.split("\n");
      const data = lines.find((line) => line.startsWith("data:"))?.slice("data:".length);
      const type = lines.includes("event: ping") ? "ping" : "update";
      if (data) onMessage({ type, ...JSON.parse(data) });
    }
  }
}

// client/transport/channel.js
var CONNECT_TIMEOUT = 5e3;
var IDLE_TIMEOUT = 25e3;
var MIN_POLL_INTERVAL = 1500;
var MAX_POLL_INTERVAL = 2e4;
var SOCKET_RETRY = 6e4;
var LONGEST_BACKOFF2 = 6e3;
var RECONNECT_EVENTS = ["online", "offline", "visibilitychange"];
var Channel = class {
  /**
   * Hear once when a host starts to turn the caller away.
   * @type {Listeners<[Problem]>}
   */
  denialListeners = new Listeners();
  /**
   * Hear of each socket that opens, and of null when it ends.
   * @type {Listeners<[GameSocket | null]>}
   */
  socketListeners = new Listeners();
  /** @type {Listeners<[Notice]>} */
  noticeListeners = new Listeners();
  #http;
  #WebSocket;
  #follower;
  #signal;
  #path;
  /** @type {GameSocket | undefined} */
  #socket;
  /** @type {Scope | undefined} */
  #attempt;
  #socketBlockedUntil = 0;
  #failures = 0;
  #denied = false;
  #idlePolls = 0;
  /**
   * @param {Http} http
   * @param {typeof WebSocket | null} Socket
   * @param {Follower} follower
   * @param {AbortSignal} signal
   */
  constructor(http, Socket, follower, signal) {
    this.#http = http;
    this.#WebSocket = Socket;
    this.#follower = follower;
    this.#signal = signal;
    this.#path = path`/games/${follower.state.id}`;
  }
  /**
   * Retries a move until it gets a response. Its idempotency key makes that safe.
   * @param {Move} move
   * @param {string | undefined} token
   * @returns {Promise<Update>}
   */
  async send({ action, body, key, version }, token) {
    try {
      const reply = await this.#socket?.send({ ...body, action, token, key, version });
      if (reply?.type === "update") return reply;
    } catch (error) {
      const unidentified = !token && hasCode(error, "token_required", "not_your_player");
      if (!isTransient(error) && !unidentified) throw error;
    }
    const request = { body, token, key, version, signal: this.#signal };
    const { events, own_hand, ...game } = await this.#http.request(
      `${this.#path}/${action}`,
      request,
      Infinity
    );
    if (this.#failures) this.#attempt?.end();
    return { game, events, own_hand };
  }
  /** Fetches the game's current state, with no retry. */
  async refresh(signal = this.#signal) {
    await this.#follower.accept({
      game: await this.#http.requestOnce(this.#path, { signal }),
      events: []
    });
  }
  /**
   * Keeps the follower up to date until `signal` aborts. Throws if the game is gone.
   * @param {AbortSignal} signal
   */
  async follow(signal) {
    signal.addEventListener("abort", () => this.#http.connection.restored(this));
    while (!signal.aborted) {
      const attempt = new Scope(signal).endOn(...RECONNECT_EVENTS);
      this.#attempt = attempt;
      try {
        await pause(await this.#listenThenPoll(attempt.signal), attempt.signal);
      } finally {
        attempt.end();
      }
    }
  }
  /**
   * Returns the milliseconds to wait before the next attempt.
   * @param {AbortSignal} signal
   */
  async #listenThenPoll(signal) {
    const socketFailed = await this.#listen(signal);
    try {
      await this.refresh(signal);
    } catch (error) {
      if (signal.aborted) return 0;
      if (hasCode(error, "game_not_found")) throw error;
      this.#http.connection.lost(this);
      if (error instanceof Problem && isDenied(error) && !this.#denied) {
        this.#denied = true;
        this.denialListeners.emit(error);
      }
      return backOff(this.#failures++, LONGEST_BACKOFF2);
    }
    this.#reached();
    if (socketFailed) this.#socketBlockedUntil = performance.now() + SOCKET_RETRY;
    if (!this.#follower.state.result) return MIN_POLL_INTERVAL;
    return Math.min(MIN_POLL_INTERVAL * 1.03 ** this.#idlePolls++, MAX_POLL_INTERVAL);
  }
  /**
   * Listens for as long as a connection lasts. True if the socket was tried and did not open.
   * @param {AbortSignal} signal
   */
  async #listen(signal) {
    const Socket = performance.now() < this.#socketBlockedUntil ? null : this.#WebSocket;
    const received = await this.#runConnection(signal, async (after, onMessage, scope) => {
      if (!Socket) return;
      const url = `${this.#http.url.replace(/^http/, "ws")}${this.#path}/socket?after=${after}`;
      const onOpen = () => this.socketListeners.emit(socket);
      const socket = new GameSocket(new Socket(url), { onOpen, onMessage }, scope);
      this.#socket = socket;
      await scope.ended();
      this.socketListeners.emit(null);
    });
    const hidden = globalThis.document?.hidden;
    if (!received && !hidden && !this.#follower.state.result && canStream()) {
      await this.#runConnection(
        signal,
        (after, onMessage, scope) => readStream(this.#http, `${this.#path}/stream?after=${after}`, onMessage, scope.signal)
      );
    }
    return Socket !== null && !received;
  }
  /**
   * Runs one connection until it ends or times out. Returns whether any message arrived.
   * @param {AbortSignal} signal
   * @param {(after: number, onMessage: (message: Message) => void, scope: Scope) => Promise<void>} connect
   */
  async #runConnection(signal, connect) {
    if (signal.aborted) return false;
    const scope = new Scope(signal).endIn(CONNECT_TIMEOUT);
    let received = false;
    const onMessage = (message) => {
      received = true;
      this.#reached();
      scope.endIn(IDLE_TIMEOUT);
      if (message.type === "ping") this.#http.connection.syncClock(message.time);
      if (message.type === "update") this.#follower.accept(message).catch(scope.end);
      if (message.type === "presence" || message.type === "reaction") {
        this.noticeListeners.emit(message);
      }
    };
    await connect(this.#follower.state.version, onMessage, scope).then(scope.end, scope.end);
    return received;
  }
  #reached() {
    this.#failures = 0;
    this.#denied = false;
    this.#http.connection.restored(this);
  }
};

// client/games/hidden-hand.js
var RECENT_EVENTS = 100;
var hidesDice = (game) => game.hidden && !game.result;
var HiddenHand = class {
  #http;
  #identity;
  #membership;
  #signal;
  /**
   * @param {{ http: Http, identity: Identity }} server
   * @param {Membership} membership
   * @param {AbortSignal} signal
   */
  constructor({ http, identity }, membership, signal) {
    this.#http = http;
    this.#identity = identity;
    this.#membership = membership;
    this.#signal = signal;
  }
  /**
   * The hand after an update. If `newer` is given, the game has moved on and the hand is unknown.
   * @param {Update} update With every event since the hand was `before`.
   * @param {Hand} before
   * @param {number} [seconds] How long to retry.
   * @returns {Promise<{ hand?: Hand, newer?: Api.Game }>}
   */
  async after({ game, events, own_hand: given }, before, seconds) {
    const seat = this.#membership.seats(game).at(0);
    if (!hidesDice(game) || game.phase === "waiting" || seat === void 0) return { hand: null };
    const searched = before === void 0 ? await this.#recentEvents(game, seconds) : events;
    const change = searched.filter((event) => event.type === "anted" || event.type === "thrown" && event.seat === seat).at(-1);
    if (!change) return { hand: before ?? null };
    if (change.type === "anted") return { hand: null };
    return given ? { hand: given } : this.#fetch(game, seat, seconds);
  }
  /**
   * @param {Api.Game} game
   * @param {number} [seconds]
   */
  #recentEvents({ id, version: last }, seconds) {
    const after = Math.max(0, last - RECENT_EVENTS);
    return fetchEvents(this.#http, id, { after, last, signal: this.#signal, seconds });
  }
  /**
   * @param {Api.Game} game
   * @param {number} seat
   * @param {number} [seconds]
   */
  async #fetch({ id, version }, seat, seconds) {
    const signal = this.#signal;
    const ask = (token) => this.#http.request(path`/games/${id}/seat`, { token, signal }, seconds);
    const own = await this.#identity.forSeat(this.#membership, ask, signal).catch(nullIfSignedOut);
    if (!own?.seats.includes(seat)) return {};
    const now = await this.#http.request(path`/games/${id}`, { signal }, seconds);
    return now.version > version ? { newer: now } : { hand: own.hand };
  }
};
function nullIfSignedOut(error) {
  if (isDenied(error)) return null;
  throw error;
}

// client/games/membership.js
var isOnline = (game) => game.players.some(({ kind }) => kind === "remote");
var isQueuing = (game) => Boolean(game.pool) && game.phase === "waiting";
var VACATED = { token: void 0, joinKey: void 0, guestSince: void 0, pending: null };
async function vacateOtherPlayers(saved, next) {
  const [records, last] = await Promise.all([saved.games(), saved.player()]);
  const isOthers = ({ game, seat = 0 }) => {
    const owner = game?.players[seat].player_id;
    return owner && owner !== next;
  };
  const tokens = new Set(records.filter(isOthers).map(({ token }) => token));
  const isLeaving = last !== null && last.id !== next;
  for (const { id, token, joining } of records) {
    if (token ? tokens.has(token) : joining && isLeaving) {
      await saved.updateGame(id, () => ({ ...VACATED, joining: void 0 }));
    }
  }
}
var Membership = class _Membership {
  #saved;
  #id;
  #guest;
  /**
   * @param {Saved} saved
   * @param {string} id
   * @param {SavedGame} record
   * @param {Api.Credentials | null} guest
   * @param {string | null} user
   */
  constructor(saved, id, record, guest, user) {
    this.#saved = saved;
    this.#id = id;
    this.#guest = guest;
    this.record = record;
    this.user = user;
  }
  /**
   * @param {Saved} saved
   * @param {string} id
   * @param {string | null} user
   */
  static async load(saved, id, user = null) {
    return new _Membership(saved, id, await saved.game(id), await saved.player(), user);
  }
  get token() {
    return this.record.token ?? this.#guest?.token;
  }
  /** @param {Api.Game} game */
  seats(game) {
    const held2 = game.players.filter((player) => this.#holds(player));
    if (isOnline(game)) return held2.map(({ seat }) => seat);
    if (game.token_required && !held2.length) return [];
    return game.players.filter(({ kind }) => kind === "local").map(({ seat }) => seat);
  }
  /**
   * Whether our seat in a table's rematch is reserved but not yet taken: it has to be claimed.
   * @param {Api.Game} game
   */
  awaitsSitting(game) {
    return this.seats(game).some((seat) => game.players[seat].status === "waiting");
  }
  /** @param {SavedGame | ((record: SavedGame) => SavedGame)} record */
  async update(record) {
    this.record = await this.#saved.updateGame(
      this.#id,
      typeof record === "function" ? record : () => record
    );
  }
  /**
   * Saves the game, and hands the seat on to its rematch.
   * @param {Api.Game} game
   */
  async saveGame(game) {
    const { commitment, server_seed: revealed } = game.fairness;
    await this.update((record) => ({
      commitment,
      late: revealed !== null,
      ...record,
      ...this.user && { users: [...new Set(record.users).add(this.user)] },
      game
    }));
    const { seat, token, users } = this.record;
    if (game.next_game_id && this.seats(game).length) {
      await this.#saved.updateGame(game.next_game_id, (next) => ({
        users,
        ...next,
        ...token && { seat, token }
      }));
    }
  }
  /**
   * Discards a guest's token if the events show that its seat was freed before play started.
   * @param {Api.Event[]} events
   */
  async follow(events) {
    const { seat, guestSince } = this.record;
    if (guestSince === void 0) return;
    const decisive = events.find(
      (event) => event.seq > guestSince && (event.type === "started" || event.type === "left" && event.seat === seat)
    );
    if (decisive?.type === "left") await this.update(VACATED);
    else if (decisive) await this.update({ guestSince: void 0 });
  }
  /** @param {Api.Player} player */
  #holds({ seat, player_id: id }) {
    if (this.user) return id === this.user;
    if (this.record.token) return seat === this.record.seat;
    return this.#guest !== null && id === this.#guest.id;
  }
  forget() {
    return this.#saved.forget(this.#id);
  }
};

// client/games/move-sender.js
var MAX_SAVED_THROWS = 200;
var MoveSender = class {
  #channel;
  #timeline;
  #membership;
  #identity;
  #signal;
  /**
   * @param {Channel} channel
   * @param {Timeline} timeline
   * @param {Membership} membership
   * @param {Identity} identity
   * @param {AbortSignal} signal
   */
  constructor(channel, timeline, membership, identity, signal) {
    this.#channel = channel;
    this.#timeline = timeline;
    this.#membership = membership;
    this.#identity = identity;
    this.#signal = signal;
  }
  /**
   * Sends a move that is made only in the situation that the present state shows.
   * @param {string} action
   * @param {object} body
   */
  move(action, body) {
    const { state } = this.#timeline;
    return this.#make({ action, body, version: state.version, situation: situationIn(state) });
  }
  /**
   * A fresh seed keeps the server from knowing the dice beforehand.
   * @param {string} action
   * @param {object} body
   */
  throw(action, body) {
    return this.move(action, { ...body, client_seed: randomHex() });
  }
  /** @param {number | null} seat */
  start(seat) {
    return this.#makeUnless(
      { action: "start", body: { seat } },
      ({ phase }) => phase !== "waiting"
    );
  }
  /**
   * @param {number | null} seat
   * @returns {Promise<Api.Game>}
   */
  async quit(seat) {
    const { state } = this.#timeline;
    const body = { seat };
    if (seat === null || !this.#membership.seats(state).includes(seat))
      return this.move("quit", body);
    const gone = (now) => now.result || now.players[seat].status === "left" || !this.#membership.seats(now).includes(seat);
    try {
      const version = isQueuing(state) ? state.version : void 0;
      return await this.#makeUnless({ action: "quit", body, version }, gone);
    } catch (error) {
      const now = this.#timeline.state;
      const stillQueuing = now.phase === "waiting" && now.version > state.version;
      if (hasCode(error, "version_mismatch") && stillQueuing) return this.quit(seat);
      throw error;
    }
  }
  /** Resends a move that a reload interrupted. A refusal is ignored, as its caller is gone. */
  async resume() {
    const { pending } = this.#membership.record;
    if (!pending || (pending.user ?? null) !== this.#membership.user) return;
    try {
      await this.#send(pending);
    } catch (error) {
      if (isSignedOut(error) || !(error instanceof Problem)) throw error;
      await this.#recover(pending, error).catch((failure) => {
        if (!(failure instanceof Problem)) throw failure;
      });
    }
  }
  /**
   * Makes the move, but ignores a refusal if the move's goal has been achieved anyway.
   * @param {Omit<Move, "key">} move
   * @param {(state: Api.Game) => unknown} isAchieved
   */
  async #makeUnless(move, isAchieved) {
    try {
      return await this.#make(move);
    } catch (error) {
      if (error instanceof Problem && isAchieved(this.#timeline.state)) return this.#timeline.state;
      throw error;
    }
  }
  /**
   * @param {Omit<PendingMove, "key">} move
   * @returns {Promise<Api.Game>}
   */
  async #make(move) {
    throwIfAborted(this.#signal);
    const body = JSON.parse(JSON.stringify(move.body));
    const pending = { ...move, body, key: randomHex(), user: this.#membership.user ?? void 0 };
    await this.#membership.update({ pending });
    return this.#send(pending).catch((error) => this.#recover(pending, error));
  }
  /** @param {Move} move */
  async #send(move) {
    const send = (token) => this.#channel.send(move, token);
    const update = await this.#identity.forSeat(this.#membership, send, this.#signal);
    await this.#clearPending(move, ownThrow(move, update));
    await this.#timeline.accept(update);
    return this.#timeline.state;
  }
  /**
   * Drops a move that has failed, and throws its error. But if only another seat's leaving came
   * between, makes it again. A throw keeps its seed, so a server gains no new dice by refusing it.
   * @param {PendingMove} move
   * @param {unknown} error
   */
  async #recover(move, error) {
    await this.#clearPending(move, {});
    if (!hasCode(error, "invalid_request")) await this.#channel.refresh().catch(() => {
    });
    const { state } = this.#timeline;
    const overtaken = hasCode(error, "version_mismatch") && state.version !== move.version;
    if (!overtaken || situationIn(state) !== move.situation) throw error;
    return this.#make({ ...move, version: state.version });
  }
  /**
   * @param {Move} move
   * @param {ReturnType<typeof ownThrow>} thrown
   */
  #clearPending({ key }, thrown) {
    return this.#membership.update(({ pending, throws }) => ({
      pending: pending?.key === key ? null : pending,
      throws: Object.fromEntries(Object.entries({ ...throws, ...thrown }).slice(-MAX_SAVED_THROWS))
    }));
  }
};
function situationIn({ version, players, turn, betting }) {
  const leavers = players.filter(({ status: status2 }) => status2 === "left").length;
  return [version - leavers, turn, betting?.to_call].join();
}
function ownThrow({ body, version = 0 }, { events, own_hand: latest }) {
  if (!("client_seed" in body)) return {};
  const [thrown, ...later] = events.filter(isThrow).filter(({ seq }) => seq > version);
  const isLatest = thrown && later.every(({ seat }) => seat !== thrown.seat);
  const hand = thrown?.hand ?? (isLatest ? latest : null);
  return { [version + 1]: { seed: String(body.client_seed), dice: hand?.dice } };
}

// client/games/review.js
async function fetchReview(identity, id, signal) {
  const fetchPage = (round) => identity.requestCounted(path`/games/${id}/review`, { query: { first_round: round }, signal });
  let review = await fetchPage(1);
  while (review.next_round !== null) review = join(review, await fetchPage(review.next_round));
  return review;
}
function join(earlier, later) {
  const seats = later.seats.map((totals, index) => addTotals(earlier.seats[index], totals));
  return { ...later, seats, turns: earlier.turns.concat(later.turns) };
}
function addTotals(earlier, later) {
  const loss = earlier.loss + later.loss;
  const maxLoss = earlier.max_loss + later.max_loss;
  return {
    seat: later.seat,
    decisions: earlier.decisions + later.decisions,
    loss,
    luck: earlier.luck + later.luck,
    max_loss: maxLoss,
    accuracy: maxLoss ? 100 * (1 - loss / maxLoss) : null
  };
}

// client/games/room.js
var UNAVAILABLE = "A reaction needs an open WebSocket to a server that reports presence, and a token that fits in a message. It is not sent later.";
var Room = class {
  /** @type {Api.Presence | null} */
  presence = null;
  /** @type {Listeners<[Api.Presence | null]>} */
  presenceListeners = new Listeners();
  /** @type {Listeners<[Api.Reaction]>} */
  reactionListeners = new Listeners();
  #timeline;
  #membership;
  #identity;
  #signal;
  /** @type {GameSocket | null} */
  #socket = null;
  /**
   * The token and the seats of the last hello.
   * @type {string | null}
   */
  #greetedAs = null;
  /**
   * @param {Timeline} timeline
   * @param {Membership} membership
   * @param {Identity} identity
   * @param {AbortSignal} signal
   */
  constructor(timeline, membership, identity, signal) {
    this.#timeline = timeline;
    this.#membership = membership;
    this.#identity = identity;
    this.#signal = signal;
  }
  /** @param {Channel} channel */
  enter(channel) {
    channel.socketListeners.add((socket) => this.#useSocket(socket));
    channel.noticeListeners.add((notice) => this.#hear(notice));
    this.#timeline.listeners.add((_, events) => this.#follow(events));
  }
  /**
   * @param {string} reaction
   * @param {number | null} seat
   */
  async react(reaction, seat) {
    throwIfAborted(this.#signal);
    const socket = this.presence && this.#socket;
    const reply = socket && await this.#sendForSeat(socket, { action: "react", reaction, seat });
    if (reply) return;
    throwIfAborted(this.#signal);
    throw new Problem({ code: "reactions_unavailable", status: 0, detail: UNAVAILABLE });
  }
  get #seats() {
    return this.#membership.seats(this.#timeline.state);
  }
  /** @param {GameSocket | null} socket */
  #useSocket(socket) {
    this.#socket = socket;
    if (socket) this.#greet(socket);
    else this.#setPresence(null);
  }
  /** @param {Notice} notice */
  #hear(notice) {
    if (this.#signal.aborted) return;
    if (notice.type === "reaction") {
      this.reactionListeners.emit({ seat: notice.seat, reaction: notice.reaction });
    } else {
      this.#setPresence({ here: notice.here, away: notice.away, watchers: notice.watchers });
    }
  }
  /** @param {Api.Presence | null} presence */
  #setPresence(presence) {
    if (JSON.stringify(presence) === JSON.stringify(this.presence)) return;
    this.presence = presence;
    if (!this.#signal.aborted) this.presenceListeners.emit(presence);
  }
  /** @param {Api.Event[]} events */
  #follow(events) {
    if (!this.#socket) return;
    const uncounted = this.#seats.filter((seat) => this.presence?.here.includes(seat) === false);
    const hasMoved2 = events.some(({ seat }) => seat !== null && uncounted.includes(seat));
    if (hasMoved2 || this.#describeCaller() !== this.#greetedAs) this.#greet(this.#socket);
  }
  #describeCaller() {
    const isReserved = this.#membership.awaitsSitting(this.#timeline.state);
    return JSON.stringify([this.#membership.token, this.#seats, isReserved]);
  }
  /**
   * Never throws, since a game is as playable without presence.
   * @param {GameSocket} socket
   */
  async #greet(socket) {
    this.#greetedAs = this.#describeCaller();
    try {
      const isDone = this.#seats.length && (await this.#greetForSeat(socket) || this.presence);
      if (!isDone) await socket.send({ action: "hello" });
    } catch (error) {
      if (isTransient(error)) this.#greetedAs = null;
    }
  }
  /**
   * False if the seat's token does not work, in which case the socket can still watch.
   * @param {GameSocket} socket
   */
  async #greetForSeat(socket) {
    try {
      return Boolean(await this.#sendForSeat(socket, { action: "hello" }));
    } catch (error) {
      if (isTransient(error) || hasCode(error, "invalid_request")) throw error;
      return false;
    }
  }
  /**
   * @param {GameSocket} socket
   * @param {object} message
   */
  #sendForSeat(socket, message) {
    const send = (token) => socket.send({ ...message, token });
    return this.#identity.forSeat(this.#membership, send, this.#signal);
  }
};

// client/games/timeline.js
var Timeline = class {
  /** @type {Listeners<[Api.Game, Api.Event[]]>} */
  listeners = new Listeners();
  #http;
  #hiddenHand;
  #membership;
  #signal;
  #accepting = Promise.resolve();
  /**
   * @param {Server} server
   * @param {Api.Game} state
   * @param {Membership} membership
   * @param {AbortSignal} signal
   */
  constructor(server, state, membership, signal) {
    this.state = state;
    this.hand = hidesDice(state) ? void 0 : null;
    this.#http = server.http;
    this.#hiddenHand = new HiddenHand(server, membership, signal);
    this.#membership = membership;
    this.#signal = signal;
  }
  /** Whether there is no more news to wait for, not even of someone else's rematch. */
  get complete() {
    const { result, next_game_id: next, players } = this.state;
    const rematchable = players.some(({ actions }) => actions.includes("rematch"));
    const playsAll = !isOnline(this.state) && this.#membership.seats(this.state).length > 0;
    return result !== null && (next !== null || !rematchable || playsAll);
  }
  /** @param {Update} update */
  accept(update) {
    return this.#inTurn(
      () => isNewer(update.game, this.state) ? this.#apply(update, Infinity) : this.#findHand(Infinity)
    );
  }
  /** Fetches the hidden hand if it is unknown. */
  load() {
    return this.#inTurn(() => this.#findHand());
  }
  /** @param {() => Promise<void>} change */
  #inTurn(change) {
    const changed = this.#accepting.then(change);
    this.#accepting = changed.catch(() => {
    });
    return changed;
  }
  /** @param {number} [seconds] How long to retry. */
  async #findHand(seconds) {
    if (this.hand !== void 0) return;
    await this.#apply({ game: { ...this.state }, events: [] }, seconds);
  }
  /**
   * @param {Update} update
   * @param {number} [seconds] How long to retry.
   * @returns {Promise<void>}
   */
  async #apply(update, seconds) {
    const { game, events } = update;
    const after = this.state.version;
    const given = events.filter(({ seq }) => seq > after && seq <= game.version);
    const range2 = { after, last: game.version, signal: this.#signal, seconds };
    const whole = given.length === game.version - after;
    const fresh = whole ? given : await fetchEvents(this.#http, game.id, range2);
    await this.#membership.follow(fresh);
    const found = await this.#hiddenHand.after({ ...update, events: fresh }, this.hand, seconds);
    if (found.newer) return this.#apply({ game: found.newer, events: fresh }, seconds);
    if (found.hand === void 0 && !isNewer(game, this.state)) return;
    if (game.result) await this.#membership.saveGame(game);
    this.state = game;
    this.hand = found.hand;
    if (!this.#signal.aborted) this.listeners.emit(game, fresh);
  }
};
function isNewer(game, known) {
  if (game.version !== known.version) return game.version > known.version;
  return (game.turn_deadline ?? "") > (known.turn_deadline ?? "");
}

// client/games/live-game.js
var LiveGame = class _LiveGame {
  #server;
  #membership;
  #scope;
  #timeline;
  #channel;
  #sender;
  #room;
  #isPresenceRead = false;
  /** @type {Listeners<[Problem]>} */
  #errorListeners = new Listeners();
  /**
   * @param {Server} server
   * @param {Found} found
   * @param {AbortSignal} [signal]
   */
  constructor(server, { game, membership }, signal) {
    this.#server = server;
    this.#membership = membership;
    this.#scope = new Scope(signal);
    this.#timeline = new Timeline(server, game, membership, this.#scope.signal);
    this.#channel = new Channel(server.http, server.Socket, this.#timeline, this.#scope.signal);
    this.#sender = new MoveSender(
      this.#channel,
      this.#timeline,
      membership,
      server.identity,
      this.#scope.signal
    );
    this.#room = new Room(this.#timeline, membership, server.identity, this.#scope.signal);
    this.#room.presenceListeners.add(() => this.#tellSubscribersOfPresence());
    this.#channel.denialListeners.add((problem) => this.#errorListeners.emit(problem));
    this.id = game.id;
  }
  /**
   * @param {Server} server
   * @param {Found} found
   * @param {AbortSignal} [signal]
   */
  static async open(server, found, signal, presence = true) {
    const live = new _LiveGame(server, found, signal);
    if (presence) live.#room.enter(live.#channel);
    await live.#sender.resume();
    await live.#timeline.load();
    live.#follow();
    return live;
  }
  // Vue wraps an object with no tag of its own in a proxy, through which private fields fail.
  get [Symbol.toStringTag]() {
    return "LiveGame";
  }
  get state() {
    return this.#timeline.state;
  }
  get seats() {
    return this.#membership.seats(this.state);
  }
  get seat() {
    const { seats, state } = this;
    return seats.find((seat) => seat === state.turn) ?? seats.at(0) ?? null;
  }
  get actions() {
    return this.seat === null ? [] : this.state.players[this.seat].actions;
  }
  get hand() {
    const { seat, state } = this;
    if (seat === null) return null;
    return hidesDice(state) ? this.#timeline.hand ?? null : state.players[seat].hand;
  }
  get secondsLeft() {
    const end = this.state.turn_deadline ?? this.state.starts_at;
    return end ? Math.max(0, Date.parse(end) - this.#server.http.connection.now()) / 1e3 : null;
  }
  get invite() {
    const isHosting2 = this.state.phase === "waiting" && this.seats.includes(0);
    return isHosting2 && this.#membership.record.invite || null;
  }
  get presence() {
    this.#isPresenceRead = true;
    return this.#room.presence;
  }
  /** @type {Api.LiveGame["link"]} */
  link(page) {
    return writeLink(page, this.id, this.invite);
  }
  /** @type {Api.LiveGame["subscribe"]} */
  subscribe(listener, onError = () => {
  }) {
    listener(this.state, []);
    const stops = [this.#timeline.listeners.add(listener), this.#errorListeners.add(onError)];
    return () => stops.forEach((stop) => stop());
  }
  /** @type {Api.LiveGame["onPresence"]} */
  onPresence(listener) {
    listener(this.#room.presence);
    return this.#room.presenceListeners.add(listener);
  }
  /** @type {Api.LiveGame["onReaction"]} */
  onReaction(listener) {
    return this.#room.reactionListeners.add(listener);
  }
  /** @type {Api.LiveGame["until"]} */
  async until(test) {
    const waiting = new Scope(this.#scope.signal);
    let stop = () => {
    };
    try {
      return await new Promise((resolve, reject) => {
        stop = this.subscribe((state) => test(state) && resolve(state), reject);
        waiting.ended().then(() => throwIfAborted(this.#scope.signal)).catch(reject);
      });
    } finally {
      stop();
      waiting.end();
    }
  }
  /** @type {Api.LiveGame["bet"]} */
  bet(amount, { seat = this.seat } = {}) {
    return this.#sender.move("bet", { seat, amount });
  }
  /** @type {Api.LiveGame["roll"]} */
  roll({ seat = this.seat } = {}) {
    return this.#sender.throw("roll", { seat });
  }
  /** @type {Api.LiveGame["reroll"]} */
  reroll(indices, { seat = this.seat } = {}) {
    return this.#sender.throw("reroll", { seat, indices });
  }
  /** @type {Api.LiveGame["call"]} */
  call({ seat = this.seat } = {}) {
    return this.#sender.move("call", { seat });
  }
  /** @type {Api.LiveGame["raise"]} */
  raise(amount, { seat = this.seat } = {}) {
    return this.#sender.move("raise", { seat, amount });
  }
  /** @type {Api.LiveGame["fold"]} */
  fold({ seat = this.seat } = {}) {
    return this.#sender.move("fold", { seat });
  }
  /** @type {Api.LiveGame["start"]} */
  start({ seat = this.seat } = {}) {
    return this.#sender.start(seat);
  }
  /** @type {Api.LiveGame["quit"]} */
  async quit({ seat } = {}) {
    if (seat == null && this.seats.length > 1) {
      throw new TypeError("Several seats are played from here. Name one, as in quit({ seat: 0 }).");
    }
    return this.#sender.quit(seat ?? this.seat);
  }
  /** @type {Api.LiveGame["react"]} */
  react(reaction, { seat = this.seat } = {}) {
    return this.#room.react(reaction, seat);
  }
  /** @type {Api.LiveGame["leaveQueue"]} */
  async leaveQueue() {
    const { seat, state } = this;
    if (seat === null || !isQueuing(state)) return false;
    const { http, identity } = this.#server;
    const request = { body: { seat }, version: state.version, keepalive: true };
    const send = (token) => http.requestOnce(path`/games/${this.id}/quit`, { ...request, token });
    return identity.forSeat(this.#membership, send).then(Boolean, () => false);
  }
  /** @type {Api.LiveGame["advice"]} */
  advice() {
    const { http, identity } = this.#server;
    const { signal } = this.#scope;
    const ask = (token) => http.request(path`/games/${this.id}/advice`, { token, signal });
    return this.state.hidden ? identity.forSeat(this.#membership, ask, signal) : ask(void 0);
  }
  /** @type {Api.LiveGame["review"]} */
  review() {
    return fetchReview(this.#server.identity, this.id, this.#scope.signal);
  }
  /** @type {Api.LiveGame["history"]} */
  history({ before = Infinity, limit = 100 } = {}) {
    const last = Math.min(before - 1, this.state.version);
    const range2 = { after: Math.max(0, last - limit), last, signal: this.#scope.signal };
    return fetchEvents(this.#server.http, this.id, range2);
  }
  /** @type {Api.LiveGame["rematch"]} */
  async rematch({ signal } = {}) {
    const finished = { game: this.state, membership: this.#membership };
    const next = await this.#server.seating.rematch(finished, signal);
    return _LiveGame.open(this.#server, next, signal);
  }
  async checkDice() {
    const { state } = this;
    const { signal } = this.#scope;
    const [events, ruleset] = await Promise.all([
      this.history({ limit: Infinity }),
      this.#server.http.request(path`/rulesets/${state.ruleset}`, { signal })
    ]);
    return checkDice(state, events, ruleset, this.#membership.record);
  }
  close() {
    this.#scope.end();
  }
  // A program that never reads `presence` may move, or clear its picked dice, at each call.
  #tellSubscribersOfPresence() {
    if (this.#isPresenceRead) this.#timeline.listeners.emit(this.state, []);
  }
  async #follow() {
    const following = new Scope(this.#scope.signal);
    this.subscribe(() => this.#timeline.complete && following.end());
    try {
      await this.#channel.follow(following.signal);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      await this.#membership.forget();
      this.#errorListeners.emit(error);
      this.#scope.endWith(error);
    }
  }
};

// client/games/saved-list.js
async function listSavedGames({ http, identity, seating }, saved, signal) {
  const records = await saved.games();
  const isFinal = ({ game }) => game?.result && !(Date.parse(game.expires_at ?? "") < http.connection.now());
  const user = await userAmong(records.filter(isFinal), identity, signal);
  const listed2 = await Promise.all(
    records.map(async ({ id, game: last, users }) => {
      const isUsers = last?.players.some((each) => each.player_id === user);
      const membership = await Membership.load(saved, id, isUsers ? user : null);
      const onlyWatched = last && !users && !membership.seats(last).length;
      const found = last && (onlyWatched || isFinal({ game: last })) ? { game: last, membership } : await seating.read(id, signal).catch(nullOn("game_not_found"));
      return found ? [{ game: found.game, seats: found.membership.seats(found.game) }] : [];
    })
  );
  return listed2.flat().filter(({ seats }) => seats.length);
}
async function userAmong(records, identity, signal) {
  const absent = /* @__PURE__ */ new Set();
  for (const { game, users = [] } of records) {
    if (!game || users.every((each) => absent.has(each))) continue;
    try {
      const user = await identity.userIn(game, signal);
      if (user) return user;
      const seated = users.filter((each) => game.players.some((one) => one.player_id === each));
      for (const each of seated) absent.add(each);
    } catch (error) {
      if (!hasCode(error, "game_not_found")) throw error;
    }
  }
  return null;
}

// client/games/saved.js
var PREFIX = "poker-dice:";
var MAX_SAVED_GAMES = 100;
function worthOf({ token, invite, game }) {
  if (!(token || invite) || game?.result) return 0;
  return game && !isOnline(game) ? 1 : 2;
}
var Saved = class {
  #server;
  #storage;
  /**
   * An in-memory fallback for when storage is missing, full or forbidden.
   * @type {Map<string, string | null>}
   */
  #unsaved = /* @__PURE__ */ new Map();
  /** @type {Promise<unknown>} */
  #changes = Promise.resolve();
  /**
   * @param {string} server
   * @param {Api.ClientStorage} [storage]
   */
  constructor(server, storage) {
    this.#server = server;
    this.#storage = () => storage ?? window.localStorage;
  }
  /**
   * @param {string} id
   * @returns {Promise<SavedGame>}
   */
  async game(id) {
    return await this.#read(`game:${id}`) ?? {};
  }
  /** This server's games, newest first. */
  async games() {
    const ids = await this.#read("games") ?? [];
    const games = await Promise.all(ids.map(async (id) => ({ id, ...await this.game(id) })));
    return games.filter(({ server = this.#server }) => server === this.#server);
  }
  /**
   * @param {string} id
   * @param {(saved: SavedGame) => SavedGame} changesFor
   * @returns {Promise<SavedGame>}
   */
  updateGame(id, changesFor) {
    return this.#change(`game:${id}`, async (saved) => {
      if (!saved) await this.#list(id);
      return { ...saved, server: this.#server, ...changesFor(saved ?? {}) };
    });
  }
  /** @param {string} id */
  async forget(id) {
    await this.#change(`game:${id}`, () => null);
    await this.#change("games", (ids) => ids?.filter((each) => each !== id));
  }
  /** @returns {Promise<Api.Credentials | null>} */
  player() {
    return this.#read(`player:${this.#server}`);
  }
  /** @param {Api.Credentials | null} player */
  async savePlayer(player) {
    await this.#change(
      `player:${this.#server}`,
      () => player && { id: player.id, token: player.token }
    );
  }
  /**
   * A new key, unless the last create request had the same body and got no response.
   * @param {string} body
   * @returns {Promise<string>}
   */
  async idempotencyKeyFor(body) {
    const { key } = await this.#change(
      `creating:${this.#server}`,
      (last) => last?.body === body ? last : { body, key: randomHex() }
    );
    return key;
  }
  /** @param {string} key */
  async clearIdempotencyKey(key) {
    await this.#change(`creating:${this.#server}`, (last) => last?.key === key ? null : last);
  }
  /**
   * Lists a game as the newest. If the list is full, evicts the oldest of those worth least.
   * @param {string} id
   */
  async #list(id) {
    const others = await this.#read("games") ?? [];
    if (others.length >= MAX_SAVED_GAMES) {
      const saved = await Promise.all(others.map((other) => this.game(other)));
      const worths = saved.map(worthOf);
      const [dropped] = others.splice(worths.lastIndexOf(Math.min(...worths)), 1);
      await this.#write(`game:${dropped}`, null);
    }
    await this.#write("games", [id, ...others]);
  }
  /**
   * Queues each read-modify-write, so that an async storage loses no update.
   * @param {string} name
   * @param {(value: any) => unknown} change
   * @returns {Promise<any>}
   */
  #change(name, change) {
    const changed = this.#changes.then(async () => {
      const value = await change(await this.#read(name));
      await this.#write(name, value);
      return value;
    });
    this.#changes = changed.catch(() => {
    });
    return changed;
  }
  /** @param {string} name */
  async #read(name) {
    try {
      const unsaved2 = this.#unsaved.has(name);
      const text2 = unsaved2 ? this.#unsaved.get(name) : await this.#storage().getItem(PREFIX + name);
      return JSON.parse(text2 ?? "null");
    } catch {
      return null;
    }
  }
  /**
   * @param {string} name
   * @param {unknown} value
   */
  async #write(name, value) {
    const text2 = value ? JSON.stringify(value) : null;
    try {
      if (text2 === null) await this.#storage().removeItem(PREFIX + name);
      else await this.#storage().setItem(PREFIX + name, text2);
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, text2);
    }
  }
};

// client/games/seating.js
var NO_SEAT = [
  "game_full",
  "game_finished",
  "wrong_phase",
  "invalid_invite",
  "invalid_request",
  "sign_in_required"
];
var GUEST_EVENTS_SEARCHED = 1e3;
var Seating = class {
  #http;
  #saved;
  #identity;
  /**
   * @param {Http} http
   * @param {Saved} saved
   * @param {Identity} identity
   */
  constructor(http, saved, identity) {
    this.#http = http;
    this.#saved = saved;
    this.#identity = identity;
  }
  /**
   * @param {Api.CreateGameRequest} options
   * @param {AbortSignal} [signal]
   */
  async create(options, signal) {
    const caller = await this.#identity.caller(signal);
    const key = await this.#saved.idempotencyKeyFor(JSON.stringify(options));
    const request = { body: options, key, signal };
    try {
      const { token, invites, ...game } = await this.#asPlayer(caller, "/games", request);
      const user = token && !caller.guest ? game.players[0].player_id : null;
      const membership = await Membership.load(this.#saved, game.id);
      const invite = invites[0]?.invite;
      if (token) await membership.update(user ? { invite } : { seat: 0, token, invite });
      await this.#saved.clearIdempotencyKey(key);
      return await this.#saveGame(game, user);
    } catch (error) {
      const signedOut = isSignedOut(error) || hasCode(error, "invalid_token");
      if (isRefusal(error) && !signedOut) await this.#saved.clearIdempotencyKey(key);
      throw error;
    }
  }
  /**
   * @param {string} id
   * @param {{ invite: string | null, name?: string | null }} body
   * @param {AbortSignal} [signal]
   */
  async join(id, body, signal) {
    const found = await this.find(id, signal);
    if (found.membership.seats(found.game).length) return this.#sitDown(found, signal);
    const { membership } = found;
    const caller = await this.#identity.caller(signal);
    const { joinKey: savedKey } = membership.record;
    if (caller.jwt || savedKey && await this.#identity.isUser(caller, signal)) {
      const joined = await this.#asPlayer(caller, path`/games/${id}/join`, { body, signal });
      const { seat, token, ...game } = joined;
      return this.#saveGame(game, game.players[seat].player_id);
    }
    await membership.update(({ joinKey = randomHex() }) => ({ joinKey, joining: body }));
    try {
      return await this.#finishJoining(caller, id, membership, signal);
    } catch (error) {
      if (isSignedOut(error) && !savedKey) await membership.update({ joining: void 0 });
      throw error;
    }
  }
  /**
   * @param {Caller} caller
   * @param {Api.MatchRequest} body
   * @param {AbortSignal} [signal]
   */
  async match(caller, body, signal) {
    const { seat, ...game } = await this.#asPlayer(caller, "/matches", { body, signal });
    return this.#saveGame(game, caller.guest ? null : game.players[seat].player_id);
  }
  /**
   * @param {Found} finished
   * @param {AbortSignal} [signal]
   */
  async rematch({ game, membership }, signal) {
    if (!game.next_game_id) {
      const next = await this.#askForRematch(game.id, membership, signal);
      await membership.saveGame({ ...game, next_game_id: next.id });
      return this.#saveGame(next, membership.user && await this.#identity.userIn(next, signal));
    }
    return this.#sitDown(await this.find(game.next_game_id, signal), signal);
  }
  /**
   * The game, with any seat in it that belongs to this device.
   * @param {string} id
   * @param {AbortSignal} [signal]
   * @returns {Promise<Found>}
   */
  async find(id, signal) {
    const found = await this.read(id, signal);
    const { game, membership } = found;
    if (membership.user) return found;
    if (membership.record.joining) {
      const caller = await this.#identity.caller(signal);
      if (await this.#identity.isUser(caller, signal)) return found;
      const joining = this.#finishJoining(caller, id, membership, signal);
      return await joining.catch(nullOn(...NO_SEAT)) ?? found;
    }
    if (game.previous_game_id && !membership.seats(game).length)
      await this.#inheritSeat(found, signal);
    return found;
  }
  /**
   * Like `find`, but resumes no join and looks at no earlier game.
   * @param {string} id
   * @param {AbortSignal} [signal]
   */
  async read(id, signal) {
    try {
      const game = await this.#http.request(path`/games/${id}`, { signal });
      const found = await this.#saveGame(game, await this.#identity.userIn(game, signal));
      const after = found.membership.record.guestSince ?? game.version;
      const last = Math.min(game.version, after + GUEST_EVENTS_SEARCHED);
      await found.membership.follow(await fetchEvents(this.#http, id, { after, last, signal }));
      return found;
    } catch (error) {
      if (hasCode(error, "game_not_found")) await this.#saved.forget(id);
      throw error;
    }
  }
  /**
   * @param {Caller} caller
   * @param {string} id
   * @param {Membership} membership
   * @param {AbortSignal} [signal]
   */
  async #finishJoining(caller, id, membership, signal) {
    const request = { body: membership.record.joining, key: membership.record.joinKey, signal };
    try {
      const joined = await this.#asPlayer(caller, path`/games/${id}/join`, request);
      const { seat, token, ...game } = joined;
      if (game.players[seat].player_id && !caller.guest) {
        await membership.update({ joinKey: void 0, joining: void 0 });
        return await this.#saveGame(game, await this.#identity.userIn(game, signal));
      }
      const guestSince = game.phase === "waiting" ? game.version : void 0;
      await membership.update({ seat, token, guestSince, joining: void 0 });
      return await this.#saveGame(game);
    } catch (error) {
      if (hasCode(error, "idempotency_key_reused")) {
        await membership.update({ joinKey: void 0, joining: void 0 });
        return this.read(id, signal);
      }
      if (hasCode(error, ...NO_SEAT)) await membership.update({ joining: void 0 });
      throw error;
    }
  }
  /**
   * @param {Found} found
   * @param {AbortSignal} [signal]
   */
  async #sitDown(found, signal) {
    const { game, membership } = found;
    if (!game.previous_game_id || !membership.awaitsSitting(game)) return found;
    const next = await this.#askForRematch(game.previous_game_id, membership, signal);
    return this.#saveGame(next, membership.user);
  }
  /**
   * @param {string} id Of the finished game.
   * @param {Membership} membership
   * @param {AbortSignal} [signal]
   * @returns {Promise<Api.Game>}
   */
  #askForRematch(id, membership, signal) {
    const ask = (token) => this.#http.request(path`/games/${id}/rematch`, { body: {}, token, signal });
    return this.#identity.forSeat(membership, ask, signal);
  }
  /**
   * A token is valid for a whole series of rematches. If this device missed the start of one, it
   * copies the token from an earlier game.
   * @param {Found} rematch
   * @param {AbortSignal} [signal]
   */
  async #inheritSeat({ game, membership }, signal) {
    const held2 = (await this.#saved.games()).filter(({ token }) => token);
    let id = game.previous_game_id;
    while (id && held2.length) {
      const earlier = held2.find((each) => each.id === id);
      if (earlier) {
        const now = await this.read(id, signal).catch(nullOn("game_not_found"));
        const { seat, token } = now?.membership.record ?? earlier;
        return membership.update({ seat, token });
      }
      const between = await this.#http.request(path`/games/${id}`, { signal }).catch(nullOn("game_not_found"));
      id = between?.previous_game_id;
    }
  }
  /**
   * @param {Api.Game} game
   * @param {string | null} user
   */
  async #saveGame(game, user = null) {
    const membership = await Membership.load(this.#saved, game.id, user);
    await membership.saveGame(game);
    return { game, membership };
  }
  /**
   * If the caller is a guest who has expired, forgets the guest and retries without it.
   * @template Body
   * @param {Caller} caller
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async #asPlayer(caller, path2, request) {
    try {
      return await this.#identity.request(caller, path2, request);
    } catch (error) {
      if (!caller.guest || !hasCode(error, "invalid_token")) throw error;
      await this.#saved.savePlayer(null);
      return this.#http.request(path2, request);
    }
  }
};

// client/players/jwts.js
var MAX_RENEWALS = 2;
var Jwts = class {
  #token;
  /** @param {Api.ClientOptions["token"]} token */
  constructor(token) {
    if (token != null && typeof token !== "function") {
      throw new TypeError("`token` must be a function that gives the user's current JWT.");
    }
    this.#token = token;
  }
  /**
   * Returns undefined if nobody is signed in.
   * @param {AbortSignal} [signal]
   */
  async current(signal, expired = false) {
    const token = this.#token;
    const jwt = token && await unlessAborted(token({ expired }), signal);
    if (jwt && typeof jwt !== "string") {
      throw new TypeError("`token` must give the JWT as a string, or null when signed out.");
    }
    return jwt || void 0;
  }
  /**
   * Calls `send` with `jwt`, and again with a new one if that has expired.
   * @template Result
   * @param {string | undefined} jwt
   * @param {(jwt: string | undefined) => Promise<Result>} send
   * @param {AbortSignal} [signal]
   */
  async renewing(jwt, send, signal) {
    for (let renewals = 0; ; renewals++) {
      try {
        return await send(jwt);
      } catch (error) {
        if (!jwt || !hasCode(error, "token_expired") || renewals === MAX_RENEWALS) throw error;
        const renewed = await this.current(signal, true);
        if (!renewed || renewed === jwt) throw error;
        jwt = renewed;
      }
    }
  }
};

// client/players/identity.js
var SIGNED_OUT = "This seat is a user's who is no longer signed in. Sign in again to play it.";
var Identity = class {
  #http;
  #saved;
  #hostMayKnowUser;
  /**
   * @param {Http} http
   * @param {Saved} saved
   * @param {Api.ClientOptions} options
   */
  constructor(http, saved, { token, headers, fetch }) {
    this.#http = http;
    this.#saved = saved;
    this.jwts = new Jwts(token);
    const origin = globalThis.location?.origin;
    const sendsCookies = fetch || !origin || `${http.url}/`.startsWith(`${origin}/`);
    this.#hostMayKnowUser = Boolean(headers || !token && sendsCookies);
  }
  /**
   * @param {AbortSignal} [signal]
   * @returns {Promise<Caller>}
   */
  async caller(signal) {
    const jwt = await this.jwts.current(signal);
    if (jwt) return { jwt };
    const guest = await this.#saved.player();
    return guest && !await this.#hasHostUser(signal) ? { guest } : {};
  }
  /**
   * @param {Caller} caller
   * @param {AbortSignal} [signal]
   */
  async isUser({ jwt, guest }, signal) {
    return Boolean(jwt) || !guest && await this.#hasHostUser(signal);
  }
  /**
   * The player id of the signed-in user, if the user has a seat in this game.
   * @param {Api.Game} game
   * @param {AbortSignal} [signal]
   * @returns {Promise<string | null>}
   */
  async userIn(game, signal) {
    if (!game.token_required || !game.players.some((each) => each.player_id)) return null;
    const caller = { jwt: await this.jwts.current(signal) };
    const own = await this.requestIfKnown(caller, path`/games/${game.id}/seat`, { signal });
    if (!own?.seats.length) return null;
    if (game.phase !== "waiting") return game.players[own.seats[0]].player_id;
    const profile = await this.requestIfKnown(caller, "/players/me", { signal });
    return profile?.id ?? null;
  }
  /**
   * @template Body
   * @param {Caller} caller
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  request({ jwt, guest }, path2, request) {
    const send = (token = guest?.token) => this.#http.request(path2, { ...request, token });
    return this.jwts.renewing(jwt, send, request.signal);
  }
  /**
   * For a route that only the owner may call, whose key comes from `token` or `headers`.
   * @template Body
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async requestAsOwner(path2, request) {
    return this.request({ jwt: await this.jwts.current(request.signal) }, path2, request);
  }
  /**
   * For a route that needs a player. Returns null if the caller turns out to be anonymous.
   * @template Body
   * @param {Caller} caller
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body | null>}
   */
  async requestIfKnown(caller, path2, request) {
    const isKnown = caller.jwt || caller.guest || await this.#hasHostUser(request.signal);
    return isKnown ? this.request(caller, path2, request) : null;
  }
  /**
   * For a route that is the same for everyone, but whose rate limit may count by user.
   * @template Body
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async requestCounted(path2, request) {
    const jwt = await this.jwts.current(request.signal).catch(() => void 0);
    return this.request({ jwt }, path2, request);
  }
  /**
   * For a route that is open to all, but tells a known caller more. If the caller's token does not
   * work, asks anonymously.
   * @template Body
   * @param {string} path
   * @param {Request} request
   * @returns {Promise<Body>}
   */
  async requestPublic(path2, request) {
    try {
      return await this.request(await this.caller(request.signal), path2, request);
    } catch (error) {
      if (isTransient(error) && !hasCode(error, "sign_in_unavailable")) throw error;
      return this.#http.request(path2, request);
    }
  }
  /**
   * Calls `send` with the token, if any, that plays the membership's seats.
   * @template Result
   * @param {Membership} membership
   * @param {(token: string | undefined) => Promise<Result>} send
   * @param {AbortSignal} [signal]
   */
  async forSeat(membership, send, signal) {
    if (!membership.user) return send(membership.token);
    try {
      return await this.jwts.renewing(await this.jwts.current(signal), send, signal);
    } catch (error) {
      if (!hasCode(error, "token_required")) throw error;
      throw new Problem({ code: "sign_in_required", status: 401, detail: SIGNED_OUT });
    }
  }
  /**
   * @param {AbortSignal} [signal]
   * @returns {Promise<boolean>}
   */
  async #hasHostUser(signal) {
    if (!this.#hostMayKnowUser) return false;
    try {
      return (await this.#http.request("/caller", { signal })).is_user;
    } catch (error) {
      if (isDenied(error) && !hasCode(error, "token_expired")) return false;
      throw error;
    }
  }
};

// client/players/own-player.js
var pathOf = ({ guest }) => path`/players/${guest?.id ?? "me"}`;
var OwnPlayer = class {
  #identity;
  #saved;
  /** @type {Promise<unknown>} */
  #ensuring = Promise.resolve();
  /**
   * @param {Identity} identity
   * @param {Saved} saved
   */
  constructor(identity, saved) {
    this.#identity = identity;
    this.#saved = saved;
  }
  /**
   * @param {Api.CreatePlayerRequest} body
   * @param {AbortSignal} [signal]
   */
  async create(body, signal) {
    return this.#create({ jwt: await this.#identity.jwts.current(signal) }, body, signal);
  }
  /** @param {Api.Credentials | Api.UserProfile | null} player */
  async switchTo(player) {
    if (player?.token === null) return;
    await vacateOtherPlayers(this.#saved, player?.id);
    await this.#saved.savePlayer(player);
  }
  /**
   * A caller who has a player, which is created if need be.
   * @param {AbortSignal} [signal]
   * @returns {Promise<Caller>}
   */
  ensure(signal) {
    const get = async () => {
      const caller = await this.#identity.caller(signal);
      if (caller.jwt || caller.guest && await this.#read(caller, signal)) return caller;
      const { id, token } = await this.#create({}, {}, signal);
      return token ? { guest: { id, token } } : {};
    };
    return this.#ensuring = this.#ensuring.then(get, get);
  }
  /** @param {AbortSignal} [signal] */
  async profile(signal) {
    return this.#read(await this.#identity.caller(signal), signal);
  }
  /**
   * @param {string} name
   * @param {AbortSignal} [signal]
   */
  async rename(name, signal) {
    const caller = await this.#identity.caller(signal);
    const profile = await this.#identity.requestIfKnown(caller, pathOf(caller), {
      method: "PATCH",
      body: { name },
      signal
    });
    if (!profile) throw new TypeError("There is no player to rename. Call createPlayer() first.");
    return profile;
  }
  /** @param {AbortSignal} [signal] */
  async delete(signal) {
    const caller = await this.#identity.caller(signal);
    const request = { method: (
      /** @type {const} */
      "DELETE"
    ), signal };
    const deleting = this.#identity.requestIfKnown(caller, pathOf(caller), request);
    if (!caller.guest) return void await deleting;
    await deleting.catch(nullOn("player_not_found", "invalid_token"));
    await this.#saved.savePlayer(null);
  }
  /**
   * @param {Parameters<Api.PokerDice["myGames"]>[0]} query
   * @param {AbortSignal} [signal]
   * @returns {Promise<Api.GamePage>}
   */
  async games(query, signal) {
    const caller = await this.#identity.caller(signal);
    const request = { query, signal };
    const page = await this.#identity.requestIfKnown(caller, `${pathOf(caller)}/games`, request);
    return page ?? { games: [], next_cursor: null };
  }
  /**
   * @param {Caller} caller
   * @param {Api.CreatePlayerRequest} body
   * @param {AbortSignal} [signal]
   */
  async #create(caller, body, signal) {
    const player = await this.#identity.request(caller, "/players", { body, signal });
    if (player.token !== null) await this.#saved.savePlayer(player);
    return player;
  }
  /**
   * @param {Caller} caller
   * @param {AbortSignal} [signal]
   * @returns {Promise<Api.Profile | null>}
   */
  async #read(caller, signal) {
    const profile = await this.#identity.requestIfKnown(caller, pathOf(caller), { signal }).catch(nullOn("player_not_found"));
    if (caller.guest && !profile) await this.#saved.savePlayer(null);
    return profile;
  }
};

// client/poker-dice.js
var PokerDice = class {
  #http;
  #saved;
  #identity;
  #player;
  #seating;
  #server;
  /**
   * @param {string} url
   * @param {Api.ClientOptions} options
   */
  constructor(url, options = {}) {
    const { storage, headers, WebSocket = globalThis.WebSocket ?? null } = options;
    this.#http = new Http(url, options);
    this.#saved = new Saved(this.#http.url, storage);
    this.#identity = new Identity(this.#http, this.#saved, options);
    this.#player = new OwnPlayer(this.#identity, this.#saved);
    this.#seating = new Seating(this.#http, this.#saved, this.#identity);
    this.#server = {
      http: this.#http,
      Socket: headers ? null : WebSocket,
      identity: this.#identity,
      seating: this.#seating
    };
  }
  // Vue wraps an object with no tag of its own in a proxy, through which private fields fail.
  get [Symbol.toStringTag]() {
    return "PokerDice";
  }
  get connected() {
    return this.#http.connection.connected;
  }
  /** @type {Api.PokerDice["onConnectionChange"]} */
  onConnectionChange(listener) {
    return this.#http.connection.listeners.add(listener);
  }
  now() {
    return this.#http.connection.now();
  }
  /** @type {Api.PokerDice["create"]} */
  async create(options = {}, { signal } = {}) {
    const body = { ...options, token_required: options.token_required ?? true };
    return LiveGame.open(this.#server, await this.#seating.create(body, signal), signal);
  }
  /** @type {Api.PokerDice["join"]} */
  async join(id, invite = null, { name } = {}, { signal } = {}) {
    const found = await this.#seating.join(id, { invite, name }, signal);
    return LiveGame.open(this.#server, found, signal);
  }
  /** @type {Api.PokerDice["open"]} */
  async open(id, { signal, presence } = {}) {
    return LiveGame.open(this.#server, await this.#seating.find(id, signal), signal, presence);
  }
  /** @type {Api.PokerDice["match"]} */
  async match(options = {}, { signal } = {}) {
    const found = await this.#seating.match(await this.#player.ensure(signal), options, signal);
    return LiveGame.open(this.#server, found, signal);
  }
  /** @type {Api.PokerDice["invitation"]} */
  async invitation(id, invite, { signal } = {}) {
    const found = await this.#seating.find(id, signal);
    return { game: found.game, status: invitationStatus(found, invite) };
  }
  /** @type {Api.PokerDice["savedGames"]} */
  savedGames({ signal } = {}) {
    return listSavedGames(this.#server, this.#saved, signal);
  }
  /** @type {Api.PokerDice["forgetGame"]} */
  forgetGame(id) {
    return this.#saved.forget(id);
  }
  /** @type {Api.PokerDice["game"]} */
  game = (id, call) => this.#http.request(path`/games/${id}`, { ...call });
  /** @type {Api.PokerDice["events"]} */
  events = (id, query, call) => this.#http.request(path`/games/${id}/events`, { ...call, query });
  /** @type {Api.PokerDice["review"]} */
  review = (id, { signal } = {}) => fetchReview(this.#identity, id, signal);
  /** @type {Api.PokerDice["rulesets"]} */
  rulesets = async (call) => (await this.#http.request("/rulesets", { ...call })).rulesets;
  /** @type {Api.PokerDice["ruleset"]} */
  ruleset = (id, call) => this.#http.request(path`/rulesets/${id}`, { ...call });
  /** @type {Api.PokerDice["createRuleset"]} */
  createRuleset = (body, call) => this.#identity.requestCounted("/rulesets", { ...call, body });
  /** @type {Api.PokerDice["odds"]} */
  odds = (id, call) => this.#http.request(path`/rulesets/${id}/odds`, { ...call });
  /** @type {Api.PokerDice["score"]} */
  score = (body, call) => this.#http.request("/score", { ...call, body });
  /** @type {Api.PokerDice["scoreBatch"]} */
  scoreBatch = async (body, call) => (await this.#http.request("/score/batch", { ...call, body })).scores;
  /** @type {Api.PokerDice["compare"]} */
  compare = (body, call) => this.#http.request("/compare", { ...call, body });
  /** @type {Api.PokerDice["advise"]} */
  advise = (body, call) => this.#http.request("/advice", { ...call, body });
  /** @type {Api.PokerDice["puzzle"]} */
  puzzle = (id = "today", query, call) => this.#http.request(path`/puzzles/${id}`, { ...call, query });
  /** @type {Api.PokerDice["answerPuzzle"]} */
  answerPuzzle = (id, body, call) => this.#http.request(path`/puzzles/${id}/answers`, { ...call, body });
  /** @type {Api.PokerDice["player"]} */
  player = (id, call) => this.#identity.requestPublic(path`/players/${id}`, { ...call });
  /** @type {Api.PokerDice["leaderboard"]} */
  leaderboard = (query, call) => this.#identity.requestPublic("/leaderboard", { ...call, query });
  /** @type {Api.PokerDice["createPlayer"]} */
  createPlayer(body = {}, { signal } = {}) {
    return this.#player.create(body, signal);
  }
  /** @type {Api.PokerDice["usePlayer"]} */
  usePlayer(player) {
    return this.#player.switchTo(player);
  }
  /** @type {Api.PokerDice["me"]} */
  me({ signal } = {}) {
    return this.#player.profile(signal);
  }
  /** @type {Api.PokerDice["renamePlayer"]} */
  renamePlayer(name, { signal } = {}) {
    return this.#player.rename(name, signal);
  }
  /** @type {Api.PokerDice["deletePlayer"]} */
  deletePlayer({ signal } = {}) {
    return this.#player.delete(signal);
  }
  /** @type {Api.PokerDice["myGames"]} */
  myGames(query, { signal } = {}) {
    return this.#player.games(query, signal);
  }
  /** @type {Api.PokerDice["allGames"]} */
  allGames = (query, call) => this.#identity.requestAsOwner("/games", { ...call, query });
  /** @type {Api.PokerDice["playerOfUser"]} */
  async playerOfUser(userId, { signal } = {}) {
    const request = { query: { user_id: userId }, signal };
    const { players } = await this.#identity.requestAsOwner("/players", request);
    return players[0] ?? null;
  }
  /** @type {Api.PokerDice["cancelGame"]} */
  cancelGame(id, { signal } = {}) {
    const request = { body: {}, key: randomHex(), signal };
    return this.#identity.requestAsOwner(path`/games/${id}/cancel`, request);
  }
};

// client/replay/visible-dice.js
function tableAsSeen({ state, seat, hand }) {
  if (!hidesDice(state)) return state;
  const result = state.pot ? null : state.last_round;
  const players = state.players.map((player) => ({
    ...player,
    hand: player.seat === seat ? hand : shownHand(result, player.seat)
  }));
  return { ...state, players };
}
function eventAsSeen(event, events, before, game) {
  if (event.type !== "thrown") return event;
  if (event.seat !== game.seat || event.seat === null) return { ...event, hand: null };
  const kept = event.indices.length ? null : before.players[event.seat].hand;
  const next = event.seq - events[0].seq + 1;
  return { ...event, hand: event.hand ?? kept ?? ownHand(event.seat, events, next, game.hand) };
}
function ownHand(seat, events, next, latest) {
  for (let index = next; index < events.length; index++) {
    const event = events[index];
    const isReplaced = event.type === "thrown" && event.seat === seat && event.indices.length;
    if (isReplaced || event.type === "anted") return null;
    const shown = event.type === "round_settled" && shownHand(event, seat);
    if (shown) return shown;
  }
  return latest;
}
function shownHand(result, seat) {
  return result?.showdown?.find((each) => each.seat === seat)?.hand ?? null;
}

// client/replay/events.js
var STAKE = 1;
function applyEvent(before, event, latest) {
  const source = event.type === "finished" ? { ...latest, next_game_id: null } : before;
  const players = source.players.map((player) => ({ ...player }));
  const game = { ...source, version: event.seq, round: event.round, players };
  if (event.seat !== null) applyToSeat(game, players[event.seat], event);
  applyToTable(game, event, latest);
  if (game.pot !== null) game.pot = game.players.reduce((sum2, { bet }) => sum2 + (bet ?? 0), 0);
  return game;
}
function applyToSeat(game, player, event) {
  switch (event.type) {
    case "joined":
      Object.assign(player, { name: event.name, status: "playing" });
      break;
    case "left":
      leave(game, player);
      break;
    case "bet":
    case "called":
      stake(player, event.amount);
      break;
    case "raised": {
      const highest = Math.max(...contenders(game).map(({ bet }) => bet ?? 0));
      stake(player, highest - (player.bet ?? 0) + event.amount);
      break;
    }
    case "folded":
      player.status = "folded";
      break;
    case "rolled":
      if (game.mode === "credits") stake(player, STAKE);
      if (game.mode === "duel" && player.seat === (game.round - 1) % 2) clearHands(game);
      player.hand = event.hand;
      break;
    case "rerolled":
    case "thrown":
      player.hand = event.hand;
      break;
  }
}
function applyToTable(game, event, latest) {
  switch (event.type) {
    case "started":
      Object.assign(game, { phase: "roll", players: latest.players.map(atStart) });
      break;
    case "anted":
      clearHands(game);
      for (const player of contenders(game)) stake(player, event.amount);
      break;
    case "round_settled": {
      const { type, seq, at, seat, ...result } = event;
      game.last_round = result;
      for (const player of game.players) settle(game, player, result);
      break;
    }
    case "rematched":
      game.next_game_id = event.next_game_id;
      break;
  }
}
var contenders = (game) => game.players.filter(({ status: status2 }) => status2 === "playing");
function clearHands(game) {
  for (const player of game.players) player.hand = null;
}
function atStart(player) {
  if (player.status === "empty") return player;
  const credits = player.starting_credits;
  return { ...player, status: "playing", credits, bet: null, hand: null, rounds_won: 0 };
}
function leave({ phase, pool, previous_game_id: previous }, player) {
  const isCreator = player.seat === 0 && !pool && !previous;
  if (phase !== "waiting" || isCreator) player.status = "left";
  else if (previous) player.status = "waiting";
  else Object.assign(player, { status: "waiting", name: `Player ${player.seat + 1}` });
}
function stake(player, amount) {
  player.credits = (player.credits ?? 0) - amount;
  player.bet = (player.bet ?? 0) + amount;
}
function settle({ mode }, player, result) {
  const { credits, credit_changes: changes, winner } = result;
  player.hand = shownHand(result, player.seat) ?? player.hand;
  if (!credits || !changes) return;
  const won = mode === "credits" ? changes[0] > 0 : winner === player.seat;
  Object.assign(player, { bet: null, credits: credits[player.seat] });
  if (won) player.rounds_won = (player.rounds_won ?? 0) + 1;
  if (player.status === "folded") player.status = "playing";
  if (player.status === "playing" && player.credits === 0) player.status = "out";
}

// client/replay/replay.js
var Replay = class {
  #game;
  /** @param {Api.LiveGame} game */
  constructor(game) {
    this.#game = game;
    this.table = tableAsSeen(game);
  }
  // Vue wraps an object with no tag of its own in a proxy, through which private fields fail.
  get [Symbol.toStringTag]() {
    return "Replay";
  }
  /** @type {Api.Replay["advance"]} */
  advance(events) {
    const game = this.#game;
    let table = (
      /** @type {Api.Game} */
      this.table
    );
    if (table.version + events.length !== game.state.version) {
      throw new TypeError("Call advance(events) in a subscribe listener, with every update.");
    }
    this.table = tableAsSeen(game);
    return events.map((event) => {
      table = applyEvent(table, eventAsSeen(event, events, table, game), game.state);
      return { event, table };
    });
  }
};

// page/address.js
function readAddress() {
  const { id, invite } = readLink(location.href);
  return { ...Object.fromEntries(new URLSearchParams(location.hash.slice(1))), game: id, invite };
}
function addressOf(parts = {}) {
  const address = new URL(location.href);
  address.hash = new URLSearchParams(parts);
  return address.href;
}
var goTo = (parts = {}) => location.hash = new URLSearchParams(parts);
function replaceAddress(address) {
  if (address !== location.href) history.replaceState(history.state, "", address);
}

// page/puzzle/dates.js
var MINUTE = 6e4;
var DAY = 864e5;
var GREATEST_UTC_OFFSET = 14 * 60;
var dateAt = (time) => new Date(time).toISOString().slice(0, 10);
function today() {
  const now = /* @__PURE__ */ new Date();
  return dateAt(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
}
var utcOffset = () => -(/* @__PURE__ */ new Date()).getTimezoneOffset();
var latestDate = () => dateAt(Date.now() + GREATEST_UTC_OFFSET * MINUTE);
var addDays = (date, days) => dateAt(Date.parse(date) + days * DAY);
var startOf = (date, offset) => Date.parse(date) - offset * MINUTE;
function isDate(text2) {
  const time = Date.parse(text2);
  return /^\d{4}-\d\d-\d\d$/.test(text2) && !Number.isNaN(time) && dateAt(time) === text2;
}

// page/damaged-links.js
var IN_QUERY = /^([^#]*?\?[^#]*?)%(?:25)?23((?:game|review|puzzle|rules|leaderboard)[^#]*)#?$/;
var ENCODED = /%(?:25)?(23|26|3D)/gi;
var CUT_INVITE = /^(#game=[\w-]+)&(a|am|amp|i|in|inv|invi|invit|invite)?$/;
function repairLink(link2) {
  const url = new URL(link2.replace(IN_QUERY, "$1#$2"));
  const decoded = url.hash.replace(ENCODED, (_, code) => decodeURIComponent(`%${code}`));
  const fragment = restoreAmpersands(decoded).replace(/^#+/, "#").replace(CUT_INVITE, "$1&invite=");
  if (fragment === new URL(link2).hash) return link2;
  url.hash = fragment;
  url.search = url.search.replace(/^\?$|&$/, "");
  return url.href;
}
function isCutShort(fragment) {
  const parts = new URLSearchParams(fragment.slice(1));
  if (!fragment.slice(1) || parts.has("games") || parts.has("leaderboard")) return false;
  if (["#puzzle", "#rules"].includes(fragment)) return false;
  if (parts.has("puzzle")) return !isDate(parts.get("puzzle"));
  return !["game", "review", "rules"].some((name) => /^[\w-]/.test(parts.get(name) ?? ""));
}

// page/dom.js
var byId = (id) => document.getElementById(id);
function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}
function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}
function button(label, onclick, style = "") {
  const element = html("button", { class: `button ${style}`.trim(), type: "button" }, label);
  return Object.assign(element, { onclick });
}
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== void 0) element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

// page/preferences.js
var [preferences, savePreferences] = stored("preferences", () => localStorage);
var [tabState, saveTabState] = stored("tab", () => sessionStorage);
function stored(name, storage) {
  const key = `poker-dice:${name}`;
  let unsaved2 = null;
  function read3() {
    try {
      return unsaved2 ?? JSON.parse(storage().getItem(key)) ?? {};
    } catch {
      return {};
    }
  }
  function save(changes) {
    const all = { ...read3(), ...changes };
    try {
      storage().setItem(key, JSON.stringify(all));
      unsaved2 = null;
    } catch {
      unsaved2 = all;
    }
  }
  return [read3, save];
}

// page/service.js
var service = new PokerDice(".");
var builtIns;
async function builtInRulesets(signal) {
  return builtIns ??= await service.rulesets({ signal });
}
async function offeredRulesets(signal) {
  const { houseRules } = preferences();
  return [...await builtInRulesets(signal), ...houseRules ? [houseRules] : []];
}
async function rulesetOf(id, signal) {
  const builtIn = (await builtInRulesets(signal)).find((each) => each.id === id);
  return builtIn ?? service.ruleset(id, { signal });
}

// page/words/figures.js
var ORDINALS = new Intl.PluralRules("en-GB", { type: "ordinal" });
var SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
var UNITS = { day: 86400, hour: 3600, minute: 60, second: 1 };
var count = (n, one, many = `${one}s`) => `${n} ${n === 1 ? one : many}`;
var signed = (n) => n > 0 ? `+${n}` : String(n).replace("-", "−");
var rounded = (n, decimals) => Number(n.toFixed(decimals));
var spell = (dice, { faces }) => dice.map((die) => faces[die - 1]).join(", ");
var describeHand = (hand, rules) => `${spell(hand.dice, rules)}: ${hand.description}`;
var listed = (items) => new Intl.ListFormat("en-GB").format(items);
var ordinal = (place) => `${place}${SUFFIXES[ORDINALS.select(place)]}`;
function percent(chance) {
  if (chance > 0 && chance < 1e-3) return "<0.1%";
  if (chance < 1 && chance > 0.999) return ">99.9%";
  return `${rounded(chance * 100, 1)}%`;
}
function duration(seconds) {
  const [unit, length] = Object.entries(UNITS).find(([, each]) => seconds % each === 0);
  return count(seconds / length, unit);
}
function countdown(seconds) {
  if (seconds >= 2 * UNITS.hour) return `${Math.floor(seconds / UNITS.hour)} h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
function roughDuration(seconds) {
  const unit = ["hour", "minute"].find((each) => seconds >= 2 * UNITS[each]) ?? "second";
  return count(Math.ceil(seconds / UNITS[unit]), unit);
}

// page/words/problems.js
var OUR_FAULT = "Something went wrong on this page. Reload it to carry on.";
var NO_SEAT2 = "This browser has no seat in this game, so you can only watch.";
var BUSY = "The server is too busy just now. Try again in a moment.";
var OVER_LIMIT = "That was a lot at once.";
var BAD_INVITE = "This invite link is cut short or mistyped. Ask for it again.";
var CUT_LINK = "That link is cut short or mistyped. Ask for it again.";
var PROBLEMS = {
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
  not_your_player: NO_SEAT2,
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
  token_required: NO_SEAT2,
  too_many_streams: BUSY,
  unexpected_answer: "The server is not answering properly. Your games are kept, so try again.",
  unreachable: "The server cannot be reached. Check your connection and try again.",
  upgrade_required: OUR_FAULT,
  version_mismatch: "The game moved on before that arrived. Look again, and make your move.",
  wrong_phase: "That cannot be done at this point of the game."
};
var FIELDS = {
  invite: BAD_INVITE,
  pool: "That leaderboard cannot be found. Its link may be cut short.",
  ruleset: PROBLEMS.ruleset_not_found
};
var NAMES = {
  wrong_length: ({ min, max }) => `A name has ${min} to ${max} characters.`,
  blank_name: () => "A name needs a character that can be seen.",
  control_character: () => "A name cannot have tabs, line breaks or other control characters.",
  invalid_unicode: () => "Part of that name is a broken character. Type it again."
};
var CHOICES = {
  conflict: () => "This does not go with the other choices.",
  out_of_range: ({ min, max }) => `Choose a number from ${min} to ${max}.`,
  payouts_required: () => "This needs rules with payouts.",
  rerolls_required: () => "This needs rules with a reroll.",
  unknown_ruleset: () => "This server does not know these rules. Choose others."
};
function describeField(error) {
  const reason = CHOICES[error.code]?.(error.values) ?? describeKnownField(error);
  return reason ?? "The server cannot accept this choice.";
}
function describeKnownField({ pointer, parameter, code, values }) {
  const field = pointer?.split("/").at(-1) ?? parameter;
  return field === "name" ? NAMES[code]?.(values) : FIELDS[field];
}
function describeProblem(error) {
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

// page/notices.js
var MAX_ANNOUNCEMENTS = 20;
function startNotices() {
  byId("dismiss").onclick = clearNotice;
  service.onConnectionChange((connected) => byId("connection").hidden = connected);
}
function showNotice(...content) {
  byId("notice-text").replaceChildren(...content);
  byId("notice").hidden = false;
  byId("notice").scrollIntoView({ block: "nearest" });
}
var showError = (error) => showNotice(describeProblem(error));
function clearNotice() {
  byId("notice").hidden = true;
}
function announce(text2) {
  const log = byId("announcements");
  log.append(html("p", {}, text2));
  if (log.children.length > MAX_ANNOUNCEMENTS) log.firstChild.remove();
}

// page/attention.js
var NAME = "Poker Dice";
var CHIME = [660, 880];
var status = "";
var news = "";
var reminder = "";
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) news = "";
  show();
});
function setTitle(text2 = "") {
  status = text2;
  show();
}
function setReminder(text2 = "") {
  reminder = text2;
  show();
}
function alertIfHidden(text2) {
  if (!document.hidden) return;
  news = text2;
  show();
  if (navigator.userActivation?.hasBeenActive) chime();
}
function show() {
  document.title = [.../* @__PURE__ */ new Set([news, reminder, status, NAME])].filter(Boolean).join(" · ");
  const icon = document.querySelector("link[rel=icon]");
  const wanted = news || reminder ? "web/icon-alert.svg" : "web/icon.svg";
  if (icon.getAttribute("href") !== wanted) icon.href = wanted;
}
function chime() {
  const audio = new AudioContext();
  const tone = new OscillatorNode(audio);
  tone.connect(new GainNode(audio, { gain: 0.08 })).connect(audio.destination);
  CHIME.forEach((pitch, index) => tone.frequency.setValueAtTime(pitch, index * 0.15));
  tone.onended = () => audio.close();
  tone.start();
  tone.stop(CHIME.length * 0.15);
}

// page/words/names.js
var namesOf = (game, players) => listed(players.map(({ seat }) => nameOf(game, seat)));
var isSeated = ({ status: status2 }) => status2 !== "waiting" && status2 !== "empty";
var takenSeats = ({ players }) => players.filter(({ status: status2 }) => status2 !== "empty");
var isYou = (seat, own) => own.length === 1 && own[0] === seat;
var isHosting = ({ phase, pool, previous_game_id: previous }, seats) => phase === "waiting" && !pool && !previous && seats.includes(0);

// page/words/attendance.js
var isMiss = (event) => event.type === "missed";
var isLong = (events) => events[0].seq > 1;
function hasMovedItself(seat, events) {
  return isLong(events) || attendanceOf(events, seat).hasMoved;
}
function absentees(game, events) {
  if (!game.grace_moves || isLong(events)) return [];
  return placedLastForMissing(game, events).map((seat) => game.players[seat]);
}
function hasEveryoneMissed(game, events) {
  if (!game.grace_moves || isLong(events)) return false;
  const players = takenSeats(game);
  return players.every(({ seat }) => attendanceOf(events, seat).missedEveryMove);
}
function describeAbsentees(game, absent) {
  const names = namesOf(game, absent);
  const verb = absent.length === 1 ? "is" : "are";
  return `${names} missed every move, and so ${verb} placed last, whatever the dice did.`;
}
function describeGraceLeft(game, seat, own, events) {
  const latest = events.filter((event) => event.seat === seat).slice(-2);
  const miss = latest.find(isMiss);
  if (!miss) return null;
  const who = isYou(seat, own) ? "You" : nameOf(game, seat);
  const missed = `${who} missed ${count(game.grace_moves - miss.grace_left, "move")}`;
  return miss.grace_left ? `${missed}, and may miss ${miss.grace_left} more in a row.` : `${missed}, and will be out after one more.`;
}
function orElse({ grace_moves: grace }, penalty) {
  return grace ? `. Miss ${grace + 1} in a row, and ${penalty}.` : `, or ${penalty}.`;
}

// page/forms/fields.js
var range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);
var drawField = (label, control) => html("label", {}, html("span", {}, label), control);
function drawCheckbox(name, label, about) {
  const text2 = html("span", {}, label, html("small", {}, about));
  return html("label", { class: "switch" }, html("input", { type: "checkbox", name }), text2);
}
function fillSelect(select, options, ...wanted) {
  const pairs = options.map((option) => Array.isArray(option) ? option : [option, option]);
  const values = pairs.map(([value]) => String(value));
  if (String(pairs) !== select.dataset.options) {
    select.replaceChildren(...pairs.map(([value, text2]) => new Option(text2, value)));
    select.dataset.options = pairs;
  }
  select.value = wanted.map(String).find((value) => values.includes(value)) ?? values[0];
}
function readSelect({ value }) {
  if (value === "") return null;
  return /^\d+$/.test(value) ? Number(value) : value;
}
function drawChoice(name, value, title, about, picture) {
  return html(
    "label",
    { class: "choice" },
    html("input", { type: "radio", name, value }),
    html("strong", {}, title),
    html("small", {}, about),
    picture
  );
}
function pick(form, name, value) {
  const radios = [...form.querySelectorAll(`[name=${name}]:enabled`)];
  (radios.find((radio) => radio.value === value) ?? radios[0]).checked = true;
}

// page/forms/ways.js
var CONTEST = ["wins", "rounds", "credits"];
var TABLE = ["seats", "bots", "level", ...CONTEST, "ante", "hidden", "raise_limit"];
var WAYS = {
  bot: {
    title: "Against the bot",
    about: "It knows the odds.",
    mode: "duel",
    otherSeats: "bot",
    asks: ["level", ...CONTEST]
  },
  match: {
    title: "Play someone now",
    about: "Strangers, for a rating.",
    mode: "table",
    asks: ["seats", "hidden"],
    defaults: { seats: 2 }
  },
  friend: {
    title: "With a friend",
    about: "Online, by a link.",
    mode: "duel",
    otherSeats: "remote",
    asks: [...CONTEST, "turn_seconds"]
  },
  group: {
    title: "With a group",
    about: "Up to six, by one link.",
    mode: "table",
    otherSeats: "remote",
    asks: [...TABLE, "turn_seconds"],
    defaults: { bots: 0 }
  },
  screen: {
    title: "At one screen",
    about: "Two take turns.",
    mode: "duel",
    otherSeats: "local",
    asks: CONTEST
  },
  table: {
    title: "At a table",
    about: "Raise, call or fold.",
    mode: "table",
    otherSeats: "local",
    asks: TABLE
  },
  credits: {
    title: "For credits",
    about: "Good hands pay.",
    mode: "credits",
    asks: ["rounds", "credits"],
    defaults: { rounds: "" }
  },
  solo: {
    title: "Solo",
    about: "Just you and the dice.",
    mode: "solo",
    asks: ["rounds"],
    defaults: { rounds: "" }
  }
};
var LEVELS = Object.entries({ easy: "Easy", normal: "Normal", best: "Best" });
var WINS = [1, 2, 3, 5, 10].map((wins) => [wins, count(wins, "win")]);
var ROUNDS2 = [1, 3, 5, 10, 25];
var ANTES = [1, 2, 5, 10, 25];
var RAISE_LIMITS = [1, 2, 5, 10, 25, 100];
var SECONDS = [30, 60, 300, 3600, 86400];
var OPTIONS = {
  seats: { label: "Seats", defaultValue: 4, offer: () => range(2, 6) },
  bots: {
    label: "Bots among them",
    offer: ({ way, seats }) => range(0, seats - (way.otherSeats === "remote" ? 2 : 1))
  },
  level: { label: "Bot level", offer: ({ bots }) => bots === 0 ? [] : LEVELS },
  wins: { label: "First to", offer: () => [...WINS, ["", "No goal"]] },
  rounds: {
    label: "Rounds",
    defaultValue: 5,
    offer: ({ wins }) => [...ROUNDS2.filter((rounds) => rounds >= (wins ?? 1)), ["", "No limit"]]
  },
  credits: {
    label: "Starting credits",
    defaultValue: 100,
    offer: () => [5, 10, 20, 50, 100, 500, 1e3]
  },
  ante: {
    label: "Ante",
    defaultValue: 1,
    offer: ({ credits }) => ANTES.filter((ante) => ante <= credits)
  },
  hidden: {
    label: "Hidden dice",
    about: "See only your own until the showdown, and bluff. All come out at the end.",
    defaultValue: false,
    offer: ({ way, ruleset, ...options }) => {
      const sharesScreen = kindsOfSeats(way, options).lastIndexOf("local") > 0;
      return ruleset.rerolls && !sharesScreen ? [false, true] : [];
    }
  },
  raise_limit: {
    label: "Highest raise",
    defaultValue: 5,
    offer: ({ ruleset, hidden }) => {
      if (!ruleset.rerolls) return [];
      return hidden ? RAISE_LIMITS : [[0, "No betting"], ...RAISE_LIMITS];
    }
  },
  turn_seconds: {
    label: "Time for a move",
    defaultValue: 300,
    offer: () => SECONDS.map((seconds) => [seconds, duration(seconds)])
  }
};
function kindsOfSeats({ otherSeats }, { seats = 2, bots = 0 }) {
  if (!otherSeats) return ["local"];
  return ["local", ...Array(seats - bots - 1).fill(otherSeats), ...Array(bots).fill("bot")];
}

// page/pools.js
var LETTERS = {
  seats: "s",
  rounds: "r",
  wins: "w",
  credits: "c",
  ante: "a",
  raise_limit: "l",
  turn_seconds: "t",
  bots: "b"
};
var isMatchPool = (name) => Boolean(name?.includes("."));
var namedPoolOf = ({ pool }) => isMatchPool(pool) ? null : pool;
function usualPool({ ruleset, seats, hidden = false }) {
  const limit = hidden ? OPTIONS.raise_limit.defaultValue : 0;
  const stakes = { credits: 100, ante: 1, raise_limit: limit };
  const length = { rounds: 2 * seats, wins: null, turn_seconds: 30, grace_moves: 0 };
  return { ruleset, seats, hidden, bots: true, ...length, ...stakes };
}
function usualPools(ruleset) {
  const way = WAYS.match;
  const canHide = OPTIONS.hidden.offer({ way, ruleset }).includes(true);
  const sizes = OPTIONS.seats.offer({ way, ruleset });
  return (canHide ? [false, true] : [false]).flatMap(
    (hidden) => sizes.map((seats) => usualPool({ ruleset: ruleset.id, seats, hidden }))
  );
}
function poolName(pool) {
  const parts = Object.entries(LETTERS).map(([option, letter]) => letter + Number(pool[option]));
  const extras = [pool.hidden && "h1", pool.grace_moves && `g${pool.grace_moves}`];
  return [pool.ruleset, ...parts, ...extras.filter(Boolean)].join(".");
}
function readPool(name) {
  const [ruleset, ...parts] = name.split(".");
  const figures = Object.fromEntries(parts.map((part) => [part[0], Number(part.slice(1))]));
  const entries = Object.entries(LETTERS).map(([option, letter]) => [option, figures[letter]]);
  const { rounds, wins, bots, ...others } = Object.fromEntries(entries);
  const switches = { bots: Boolean(bots), hidden: Boolean(figures.h) };
  const length = { rounds: rounds || null, wins: wins || null };
  return { ruleset, ...length, ...others, ...switches, grace_moves: figures.g ?? 0 };
}

// page/words/presence.js
var PLAYED_TO_AN_END = ["timeout", "rounds_played", "wins_reached", "out_of_credits"];
var isInGame = ({ status: status2 }) => status2 === "playing" || status2 === "folded";
var humansIn = ({ players }) => players.filter(({ kind }) => kind !== "bot");
var hasDice = (game) => Boolean(game.last_round) || game.players.some(({ hand }) => hand);
var isUndecided = ({ result, players }) => result?.places === null && players.length > 1;
var isCalledOff = (game) => isUndecided(game) && !hasDice(game);
var isCancelled = ({ result }) => result?.reason === "cancelled";
var isUnattended = (game) => isUndecided(game) && !game.previous_game_id && PLAYED_TO_AN_END.includes(game.result.reason);
function isVoid(game) {
  const humans = humansIn(game).filter(({ status: status2 }) => status2 !== "empty");
  if (!isMatchPool(game.pool) || game.rated || !game.result?.places || humans.length < 2) {
    return false;
  }
  const hasBots = game.players.some(({ kind }) => kind === "bot");
  return !hasBots || !(game.last_round || humans.some(({ hand }) => hand));
}
var isWatching = ({ players }, seats) => seats.every((seat) => players[seat].status === "empty");
var hasTimedOut = (seat, events) => events.some((event) => event.seat === seat && event.reason === "timeout");
var wasRemoved = (seat, events) => Boolean(events.findLast((event) => event.seat === seat && "by_owner" in event)?.by_owner);
function hasMoved(game, { seat, hand }, events) {
  if (game.grace_moves) return hasMovedItself(seat, events);
  if (game.round > 1 || hand) return true;
  return events.some((event) => event.seat === seat && event.type === "rolled");
}
function hasHumanMoved(game, events) {
  return humansIn(game).some((player) => hasMoved(game, player, events));
}
function noShows(game, seat, events) {
  if (!isMatchPool(game.pool) || seat === null || !isInGame(game.players[seat])) return [];
  const others = humansIn(game).filter((each) => each.seat !== seat && each.status !== "empty");
  if (others.some(({ status: status2 }) => status2 !== "left")) return [];
  if (!hasHumanMoved(game, events)) return others;
  const neverCame = (each) => hasTimedOut(each.seat, events) && !hasMoved(game, each, events);
  return game.result?.reason === "timeout" && others.every(neverCame) ? others : [];
}

// page/words/purses.js
var hasUnequalPurses = ({ players }) => new Set(players.map((each) => each.starting_credits)).size > 1;
var gainOf = ({ credits, starting_credits: start }) => credits - start;
function isAhead({ wins }, player, rival) {
  const lead = wins ? player.rounds_won - rival.rounds_won : 0;
  const worth = (each) => gainOf(each) + (each.bet ?? 0);
  return (lead || worth(player) - worth(rival)) > 0;
}

// page/words/ending.js
var isOpenDuel = ({ mode, rounds, wins }) => mode === "duel" && !rounds && !wins;
function gameHeadline(game) {
  const { winner, places } = game.result;
  if (isVoid(game)) return "No contest";
  if (winner !== null) return `${nameOf(game, winner)} wins the game`;
  if (isCancelled(game)) return "Cancelled";
  if (isUnattended(game)) return "Nobody turned up";
  if (!places) return isCalledOff(game) ? "Called off" : "Game over";
  return places.some((place) => place > 1) ? "A tie for first place" : "The game is a draw";
}
function describeEnd(game, leaver, events) {
  const sentences = [
    describeNoContest(game) ?? describeCause(game, leaver, events),
    isCancelled(game) && game.pot !== null && hasDice(game) && "Any bets on the table went back.",
    ...explainPlaces(game, leaver, events)
  ];
  return sentences.filter(Boolean).join(" ");
}
function describeNoContest(game) {
  if (isUnattended(game)) return "No player made a move in time, so the game has no winner.";
  if (!isCancelled(game)) return null;
  const wasContest = game.players.length > 1 && hasDice(game);
  return `The server's owner cancelled the game${wasContest ? ", so it has no winner" : ""}.`;
}
function describeCause(game, leaver, events) {
  const { reason } = game.result;
  const broke = game.players.filter(({ status: status2 }) => status2 === "out");
  switch (reason) {
    case "rounds_played":
      return "The last round has been played.";
    case "wins_reached":
      return `${nameOf(game, firstToWins(game).seat)} was first to ${count(game.wins, "win")}.`;
    case "out_of_credits":
      return `${namesOf(game, broke)} ${broke.length === 1 ? "is" : "are"} out of credits.`;
    case "quit":
      if (wasRemoved(leaver, events)) return describeRemoval(game, leaver);
      return `${nameOf(game, leaver)} left the game.`;
    case "timeout": {
      const absent = game.pool && !hasMoved(game, game.players[leaver], events);
      return `${nameOf(game, leaver)} ${absent ? "never showed up, and " : ""}ran out of time.`;
    }
    case "unmatched":
      if (wasRemoved(leaver, events)) return "The server's owner ended the search.";
      return leaver === null ? "No opponent was found." : "The search was given up.";
    default:
      return "The game has ended.";
  }
}
var YOU_WERE_REMOVED = "The server's owner removed you.";
var describeRemoval = (game, seat) => `The server's owner removed ${nameOf(game, seat)}.`;
var firstToWins = ({ players, wins }) => players.find(({ rounds_won: won }) => won >= wins);
function explainPlaces(game, leaver, events) {
  if (isVoid(game)) return [];
  const [low, high] = [describeLowPlaces(game), describePlaces(game, leaver, events)];
  return haveSeveralStayed(game) ? [low, high] : [high, low];
}
var haveSeveralStayed = ({ players }) => players.filter(isInGame).length > 1;
function describePlaces(game, leaver, events) {
  const { reason, places } = game.result;
  if (places && reason !== "quit" && hasEveryoneMissed(game, events)) {
    return `Everyone missed every move. ${describeMerit(game, leaver) ?? ""}`.trim();
  }
  const absent = absentees(game, events);
  if (!absent.length) return describeMerit(game, leaver);
  const why = describeAbsentees(game, absent);
  const [best, next] = game.players.filter((player) => isInGame(player) && !absent.includes(player)).sort((a, b) => places[a.seat] - places[b.seat]);
  if (!next || reason === "wins_reached" && firstToWins(game) === best) return why;
  return `${why} Of the others, ${describeLeadAmong(game, best, next)}`;
}
function describeMerit(game, leaver) {
  const { reason, places } = game.result;
  if (!places || reason === "wins_reached") return null;
  const openDuel = leaver !== null && isOpenDuel(game);
  const ranked = game.players.filter((player) => openDuel || isInGame(player)).sort((a, b) => places[a.seat] - places[b.seat]);
  const [best, next] = ranked;
  if (!next) return `${nameOf(game, best.seat)} is the last one in the game.`;
  const lead = describeLead(game, best, next);
  if (openDuel && game.result.winner !== null) {
    return `With no limit on rounds, credits decide: ${lead}`;
  }
  const leavers = game.players.filter((each) => each.status === "left" && !ranked.includes(each));
  if (leavers.every((each) => isAhead(game, best, each))) return lead;
  return `Of those, ${describeLeadAmong(game, best, next)}`;
}
function describeLowPlaces(game) {
  const { places } = game.result;
  const taken = takenSeats(game);
  if (!places || taken.length < 3) return null;
  const leavers = taken.filter(({ status: status2 }) => status2 === "left");
  const isSurprising = (rival, leaver) => haveSeveralStayed(game) ? !isAhead(game, rival, leaver) : isAhead(game, leaver, rival);
  const hasOvertaken = (rival, leaver) => places[rival.seat] < places[leaver.seat] && isSurprising(rival, leaver);
  const overtakers = taken.filter((rival) => leavers.some((each) => hasOvertaken(rival, each)));
  if (!overtakers.length) return null;
  const who = game.turn_seconds ? "Players who leave or run out of time" : "Leavers";
  return `${who} rank below all who stay${overtakers.every(isInGame) ? "" : " longer"}.`;
}
function describeLeadAmong(game, best, next) {
  return game.result.winner === null ? describeTie(game, best) : describeLead(game, best, next);
}
function describeLead(game, best, next) {
  const name = nameOf(game, best.seat);
  if (game.wins && best.rounds_won !== next.rounds_won) {
    return `${name} has won more rounds, ${best.rounds_won} to ${next.rounds_won}.`;
  }
  if (game.result.winner === null) return `The leaders have ${describeEqualMerit(game, best)}.`;
  return hasUnequalPurses(game) ? `${name} has the greater gain, ${signed(gainOf(best))} to ${signed(gainOf(next))}.` : `${name} has more credits, ${best.credits} to ${next.credits}.`;
}
function describeTie(game, best) {
  const tied = game.players.filter(({ seat }) => game.result.places[seat] === 1);
  return `${namesOf(game, tied)} have ${describeEqualMerit(game, best)}.`;
}
function describeEqualMerit(game, player) {
  if (!hasUnequalPurses(game)) return `${count(player.credits, "credit")} each`;
  return `the same gain, ${signed(gainOf(player))}`;
}
function summarise({ starting_credits: start, players }, events, seats) {
  const [{ name, credits }] = players;
  const hands = events.filter(({ type }) => type === "round_settled").map((each) => each.hands[0]);
  if (!hands.length) return "No round was played to its end.";
  const best = hands.reduce((a, b) => b.strength > a.strength ? b : a);
  const ends = seats.length ? "You end" : `${name} ends`;
  const purse = start ? ` ${ends} with ${count(credits, "credit")} (${signed(credits - start)}).` : "";
  return `${count(hands.length, "round")} played. Best hand: ${best.description}.${purse}`;
}

// page/series.js
var pools = /* @__PURE__ */ new Map();
async function traceSeries({ id, pool, previous_game_id: previous }, fetchGame) {
  if (previous && !pools.has(previous)) {
    const earlier = await fetchGame(previous).catch(nullOn("game_not_found"));
    if (earlier) await traceSeries(earlier, fetchGame);
  }
  pools.set(id, previous ? pools.get(previous) ?? null : pool);
}
var seriesPoolOf = ({ id, pool }) => pool ?? pools.get(id) ?? null;

// page/words/match.js
var isAmongStrangers = (game) => isMatchPool(seriesPoolOf(game));
var isArranged = ({ players }) => players.every(({ kind }) => kind !== "local");
var isArrangedRematch = (game) => Boolean(game.previous_game_id) && isArranged(game);
function describeSearch({ pool }) {
  const { bots, turn_seconds: seconds, grace_moves: grace } = readPool(pool);
  const otherwise = bots ? "bots sit down and the game is not rated" : "the match is called off";
  const missing = grace ? `missing ${grace + 1} in a row` : "missing that";
  const clock = `Against people a move has ${duration(seconds)}, and ${missing} loses the game.`;
  return `Looking for other players. If none come in time, ${otherwise}. ${clock}`;
}
function describeRated(game) {
  if (!(game.pool || isArrangedRematch(game)) || isCalledOff(game)) return null;
  if (!game.pool) return "Not rated: a rematch";
  if (game.phase === "waiting") return null;
  if (game.rated) return "Rated";
  if (isCancelled(game)) return "Not rated: cancelled";
  if (isAgainstBots(game)) return "Not rated: only bots sat down";
  if (game.grace_moves) return "Not rated: too few players took part";
  return isVoid(game) && game.result.reason === "timeout" ? "Not rated: a player never showed up" : "Not rated: a player was out before the first roll";
}
var firstMove = (game) => game.grace_moves ? "anyone made a move" : "the first roll";
function describeGroundRules(game) {
  const rated = describeRated(game);
  if (!rated) return "";
  if (isAgainstBots(game)) return `${rated}.`;
  return `${rated}. Move within ${duration(game.turn_seconds)}${orElse(game, "you lose")}`;
}
var isAgainstBots = (game) => humansIn(game).length < 2;
function describeRatingChange(game, ratings, seat) {
  if (!ratings || seat === null) return `${describeRated(game)}.`;
  if (!ratings[seat]) return `Not rated for you: you were out before ${firstMove(game)}.`;
  const { before, after } = ratings[seat];
  if (before === after) return `Your rating stayed at ${after}.`;
  return `Your rating went from ${before} to ${after} (${signed(after - before)}).`;
}
function describeNoShows(game, ownSeat, absent, events) {
  if (hasHumanMoved(game, events)) {
    const { ratings } = events.findLast(({ type }) => type === "finished");
    const rating = describeRatingChange(game, ratings, ownSeat);
    return `${namesOf(game, absent)} never showed up, so you win. ${rating} This is a new game.`;
  }
  const silent = absent.filter(({ seat }) => hasTimedOut(seat, events));
  const leavers = absent.filter((each) => !silent.includes(each));
  const sentences = [
    silent.length && `${namesOf(game, silent)} never showed up.`,
    leavers.length && `${namesOf(game, leavers)} left before ${firstMove(game)}.`,
    "That game is not rated, and this is a new one."
  ];
  return sentences.filter(Boolean).join(" ");
}
function describePlace(you) {
  if (!you) return "You have no rating in this kind of game.";
  return `You are ${ordinal(you.place)}, with a rating of ${you.rating}.`;
}

// page/words/game-news.js
var alertOf = (stage, title, text2 = `${title}.`) => ({ stage, title, text: text2 });
var SEAT_LOST = alertOf("over", "You no longer have a seat");
var EXPIRED = alertOf("over", "Your game has expired");
function describeAwaited(game, seats, finished) {
  const own = seats.map((seat) => game.players[seat]).filter(isSeated);
  if (!own.length) return null;
  if (game.phase === "waiting") {
    return { stage: "waiting", text: "Your game is waiting for players." };
  }
  if (isCancelled(game)) return alertOf("over", "Your game was cancelled");
  if (game.result?.reason === "unmatched") return alertOf("over", "No opponent was found");
  if (game.result) {
    const sentences = [
      describeDeparture(game, seats, finished),
      describeRating(game, seats, finished),
      `${gameHeadline(game)}.`
    ];
    return alertOf("over", "Your game is over", sentences.filter(Boolean).join(" "));
  }
  if (own.some(isInGame)) return alertOf("begun", "Your game has begun");
  return alertOf("over", "You are out of your game", "Your game began, and you are now out of it.");
}
function describeListedEnd(game, seats, finished) {
  const sentences = [
    describeDeparture(game, seats, finished),
    describeOwnPlace(game, seats),
    describeRating(game, seats, finished)
  ];
  return sentences.filter(Boolean).join(" ");
}
var isQuitContest = (result) => result?.reason === "quit" && result.places !== null;
function describeDeparture(game, seats, finished) {
  const { reason, places } = game.result ?? {};
  if (!(reason === "timeout" || isQuitContest(game.result)) || isUnattended(game)) return null;
  const [last] = game.players.filter(({ status: status2 }) => status2 === "left").sort((a, b) => (places?.[a.seat] ?? 0) - (places?.[b.seat] ?? 0));
  const who = isYou(last.seat, seats) ? "You" : nameOf(game, last.seat);
  if (finished?.by_owner) {
    return who === "You" ? YOU_WERE_REMOVED : describeRemoval(game, last.seat);
  }
  if (reason === "quit") return `${who} dropped out.`;
  const isNoShow = isVoid(game) && who !== "You";
  return isNoShow ? `${who} never showed up.` : `${who} ran out of time.`;
}
function describeOwnPlace(game, seats) {
  const place = seats.length === 1 && game.result?.places?.[seats[0]];
  if (!place || place === 1 || takenSeats(game).length < 3 || isVoid(game)) return null;
  const why = game.players[seats[0]].status === "left" ? ", as you were out before the end" : "";
  return `You came ${ordinal(place)}${why}.`;
}
function describeRating(game, seats, finished) {
  if (isCalledOff(game) || !describeRated(game)) return null;
  return game.rated ? describeRatingChange(game, finished?.ratings, seats[0]) : "Not rated.";
}

// page/final-event.js
var EVENTS_SEARCHED = 2;
var fetched = /* @__PURE__ */ new Map();
var finalEventOf = ({ id }) => fetched.get(id);
async function loadFinalEvent(game, signal) {
  const { id, rated, result, version } = game;
  const hasNews = result && (rated || isOnline(game) && isQuitContest(result));
  if (!hasNews || fetched.has(id)) return;
  const tail = { after: version - EVENTS_SEARCHED, limit: EVENTS_SEARCHED };
  const page = await service.events(id, tail, { signal }).catch(() => null);
  if (!page) return;
  const finished = page.events.find((event) => event.type === "finished");
  fetched.set(id, finished);
}

// page/screens/mount.js
var DOUBLE_TAP = 400;
function mountScreen(templateId) {
  const screen = byId("screen");
  screen.replaceChildren(byId(templateId).content.cloneNode(true));
  ignoreSecondTap(screen.firstElementChild);
  screen.focus({ preventScroll: true });
  scrollTo(0, 0);
  setTitle();
}
function ignoreSecondTap({ classList }) {
  classList.add("arriving");
  setTimeout(() => classList.remove("arriving"), DOUBLE_TAP);
}

// page/news-strip.js
var text = html("p", {});
var link = html("a", {}, "Go to it");
var dismiss = html("button", { type: "button", "aria-label": "Dismiss" }, "×");
var strip = html("div", { id: "game-news", class: "notice", hidden: "" }, text, link, dismiss);
var room = html("div", { class: "news-room" }, strip);
document.querySelector(".notices")?.prepend(room);
addEventListener("scroll", () => {
  room.classList.toggle("passed", room.getBoundingClientRect().top < 0);
});
function reserveRoom(isNeeded) {
  room.classList.toggle("reserved", isNeeded);
}
function showNews(id, news2, onDismiss) {
  if (strip.hidden) ignoreSecondTap(strip);
  strip.hidden = false;
  strip.dataset.stage = news2.stage;
  text.textContent = news2.text;
  link.href = addressOf({ game: id });
  dismiss.hidden = news2.stage === "begun" && room.classList.contains("reserved");
  dismiss.onclick = onDismiss;
  setReminder(news2.title);
}
function hideNews() {
  strip.hidden = true;
  setReminder();
}

// page/queue.js
var LONGEST_ABSENCE = 6e4;
var held = /* @__PURE__ */ new Map();
var reloading = false;
addEventListener("pageswap", ({ activation }) => {
  reloading = activation?.navigationType === "reload";
});
addEventListener("pagehide", leaveQueues);
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && tabState().absence) location.reload();
});
var isInQueue = ({ state, seats }) => isQueuing(state) && seats.length > 0;
var isHeld = (id) => held.has(id);
function holdWhileQueuing(live) {
  if (!isInQueue(live)) return release(live.id);
  if (!held.has(live.id)) countTab(live.id, 1);
  held.set(live.id, live);
}
async function returnToQueues() {
  const { absence } = tabState();
  if (!absence) return [];
  const isRecent = Date.now() - absence.since < LONGEST_ABSENCE;
  try {
    return isRecent ? await Promise.all(absence.matches.map(returnTo)) : [];
  } finally {
    saveTabState({ absence: null });
  }
}
function leaveQueues() {
  const matches = [];
  for (const [id, live] of held) {
    release(id);
    const gaveUp = !reloading && !tabsHolding(id);
    if (gaveUp) live.leaveQueue();
    matches.push({ id, gaveUp });
  }
  if (matches.length) saveTabState({ absence: { since: Date.now(), matches } });
}
async function returnTo({ id, gaveUp }) {
  let live = await service.open(id, { presence: false });
  try {
    if (gaveUp) await finishLeaving(live);
  } finally {
    live.close();
  }
  if (gaveUp && !live.seats.length) {
    live = await service.match(readPool(live.state.pool));
    live.close();
    if (live.id !== id && readAddress().game === id) location.replace(addressOf({ game: live.id }));
  }
  holdWhileQueuing(live);
  return live;
}
async function finishLeaving(live) {
  try {
    if (isInQueue(live)) await live.quit();
  } catch (error) {
    if (error.code !== "version_mismatch") throw error;
  }
}
function release(id) {
  if (held.delete(id)) countTab(id, -1);
}
var tabsHolding = (id) => preferences().queuingTabs?.[id] ?? 0;
function countTab(id, change) {
  const counts2 = Object.entries({ ...preferences().queuingTabs, [id]: tabsHolding(id) + change });
  savePreferences({ queuingTabs: Object.fromEntries(counts2.filter(([, tabs]) => tabs > 0)) });
}

// page/waiting-games.js
var GAMES_WATCHED = 3;
var MOST_URGENT_FIRST = ["begun", "over", "waiting"];
var latestNews = /* @__PURE__ */ new Map();
var onScreen = null;
var awaited = () => preferences().awaited ?? [];
var awaitedElsewhere = () => awaited().filter((id) => id !== onScreen);
var quietWaits = () => preferences().quietWaits ?? [];
var isQuiet = (id) => quietWaits().includes(id);
addEventListener("storage", showMostUrgent);
var backInQueues = returnToQueues().then((matches) => {
  for (const { id } of matches) startAwaiting(id);
}, showError);
function noteWhetherAwaited(live) {
  holdWhileQueuing(live);
  const { phase, players, pool } = live.state;
  if (!live.seats.some((seat) => isSeated(players[seat]))) stopAwaiting(live.id);
  else if (phase === "waiting") startAwaiting(live.id, !pool);
  else noteWhetherSeen(live);
}
function noteWhetherSeen({ id, state }) {
  if (state.phase !== "waiting" && !document.hidden) stopAwaiting(id);
}
async function watchWaitingGames(shownId, signal) {
  onScreen = shownId;
  layOutStrip();
  await backInQueues;
  for (const id of awaitedElsewhere()) {
    const fail = ({ code }) => code === "game_not_found" && reportLoss(id, EXPIRED);
    watch(id, signal, fail).catch(fail);
  }
}
async function watch(id, signal, fail) {
  const live = await service.open(id, { signal, presence: false });
  live.subscribe(async (game) => {
    if (isHeld(id)) holdWhileQueuing(live);
    if (game.result) live.close();
    await loadFinalEvent(game, signal);
    if (signal.aborted) return;
    const news2 = describeAwaited(game, live.seats, finalEventOf(game));
    if (news2) return report(id, news2);
    live.close();
    reportLoss(id, SEAT_LOST);
  }, fail);
}
function reportLoss(id, news2) {
  if (latestNews.has(id)) report(id, news2);
  else stopAwaiting(id);
}
function report(id, news2) {
  if (!awaited().includes(id) || news2.text === latestNews.get(id)?.text) return;
  latestNews.set(id, news2);
  if (news2.stage !== "waiting") {
    setQuiet(id, false);
    announce(news2.text);
    alertIfHidden(news2.title);
  }
  showMostUrgent();
}
function setQuiet(id, quiet) {
  const others = quietWaits().filter((each) => each !== id && awaited().includes(each));
  savePreferences({ quietWaits: quiet ? [id, ...others] : others });
}
function layOutStrip() {
  reserveRoom(!awaitedElsewhere().every(isQuiet));
  showMostUrgent();
}
function showMostUrgent() {
  const urgency = (id2) => MOST_URGENT_FIRST.indexOf(latestNews.get(id2).stage);
  const [id] = awaitedElsewhere().filter((each) => latestNews.has(each) && !isQuiet(each)).sort((a, b) => urgency(a) - urgency(b));
  if (id) showNews(id, latestNews.get(id), () => dismiss2(id));
  else hideNews();
}
function dismiss2(id) {
  const { stage } = latestNews.get(id);
  if (stage === "waiting") setQuiet(id, true);
  if (stage === "over") stopAwaiting(id);
  layOutStrip();
}
function startAwaiting(id, quietly = false) {
  if (awaited().includes(id)) return;
  const isFull = awaited().length >= GAMES_WATCHED;
  const dropped = isFull && (awaited().findLast(isQuiet) ?? awaited().at(-1));
  savePreferences({ awaited: [id, ...awaited().filter((each) => each !== dropped)] });
  setQuiet(id, quietly);
}
function stopAwaiting(id) {
  latestNews.delete(id);
  if (!awaited().includes(id)) return;
  savePreferences({ awaited: awaited().filter((each) => each !== id) });
}

// page/handover.js
var handed = {};
function handOver(live, signal, notice) {
  noteWhetherAwaited(live);
  if (signal.aborted) live.close();
  else handed = { live, notice };
  return !signal.aborted;
}
function enter(live, signal, notice) {
  if (handOver(live, signal, notice)) goTo({ game: live.id });
}
async function takeOver(id, signal) {
  const { live, notice } = handed;
  handed = {};
  if (live?.id !== id) {
    live?.close();
    await backInQueues;
    return service.open(id, { signal });
  }
  if (notice) showNotice(notice);
  signal.addEventListener("abort", () => live.close());
  return live;
}

// page/table/check.js
var VERDICTS = {
  passed: "The dice check out.",
  failed: "The dice do not check out.",
  unchecked: "These dice cannot be checked."
};
async function showCheck(live) {
  const { verdict, findings, commitment } = await live.checkDice();
  const style = (passed) => verdict === "unchecked" ? void 0 : passed ? "passed" : "failed";
  byId("verdict").textContent = VERDICTS[verdict];
  byId("findings").replaceChildren(
    ...findings.map(({ passed, text: text2 }) => html("li", { class: style(passed) }, text2))
  );
  byId("commitment").textContent = commitment;
  byId("server-seed").textContent = live.state.fairness.server_seed;
  byId("check").hidden = false;
  byId("check").scrollIntoView({ block: "nearest" });
  announce(VERDICTS[verdict]);
}

// page/table/choice.js
var throwDue = ({ id, round, phase, turn, players }) => [id, round, phase, turn, players[turn]?.rerolls_left].join();
var Choice = class {
  marked = [];
  advice = null;
  #due;
  /** Resets the choice only when a different throw is due, and not on other updates. */
  follow(game) {
    if (throwDue(game) === this.#due) return;
    this.#due = throwDue(game);
    this.advice = null;
    this.marked = history.state?.due === this.#due ? history.state.marked : [];
  }
  toggle(index) {
    const { marked } = this;
    this.#mark(
      marked.includes(index) ? marked.filter((each) => each !== index) : [...marked, index]
    );
  }
  async takeAdvice(live) {
    const due = this.#due;
    const advice = await live.advice();
    if (due !== this.#due) return;
    this.advice = advice;
    this.#mark(advice.best.indices);
  }
  #mark(indices) {
    this.marked = [...indices].sort((a, b) => a - b);
    history.replaceState({ due: this.#due, marked: this.marked }, "");
  }
};

// page/dice.js
var PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
var PENTAGON = "50,8 92,39 76,88 24,88 8,39";
var DIAMOND = "M0-11 8 0 0 11-8 0Z";
var SPADE = "M0-11C4-5 10-2 10 3A5 5 0 0 1 1 5L4 11H-4L-1 5A5 5 0 0 1-10 3C-10-2-4-5 0-11Z";
function drawDie(die, rules) {
  const marks = die ? drawFace(die, rules) : [];
  const style = die && die === rules.wild ? "face wild" : "face";
  return svg("svg", { class: style, viewBox: "0 0 100 100", "aria-hidden": true }, ...marks);
}
function drawBack() {
  const attributes = { class: "face back", viewBox: "0 0 100 100", "aria-hidden": true };
  return svg("svg", attributes, svg("text", { x: 50, y: 52 }, "?"));
}
function drawSmallHand(dice, rules) {
  const attributes = { class: "small-hand", role: "img", "aria-label": spell(dice, rules) };
  return html("span", attributes, ...dice.map((die) => drawDie(die, rules)));
}
function showHeroDice(ruleset) {
  const { example } = ruleset.categories[2] ?? ruleset.categories[0];
  byId("hero-dice").replaceChildren(...example.map((die) => drawDie(die, ruleset)));
}
function drawFace(die, { faces, face_style: style }) {
  const face = faces[die - 1];
  if (style === "cards") return drawCard(face, die % 2 === 1);
  return faces.length <= PIPS.length ? PIPS[die - 1].map(drawPip) : drawNumeral(face);
}
function drawPip(place) {
  return svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 });
}
function drawNumeral(face) {
  return [
    svg("polygon", { class: "trim", points: PENTAGON }),
    svg("text", { class: "numeral", x: 50, y: 52 }, face)
  ];
}
function drawCard(face, red) {
  const suit = (at) => svg("path", { class: "trim", d: red ? DIAMOND : SPADE, transform: at });
  const text2 = svg("text", { x: 50, y: 50 }, face);
  const corners = [suit("translate(17 19)"), suit("translate(83 81) rotate(180)")];
  return [svg("g", { class: red ? "card red" : "card" }, text2, ...corners)];
}

// page/words/rematch.js
var LONGEST_WAIT = 10 * 6e4;
function describeRematchWait(game, mayStart) {
  const awaited2 = game.players.filter(({ status: status2 }) => status2 === "waiting");
  const names = namesOf(game, awaited2);
  const waiting = `Waiting for ${names}${isAmongStrangers(game) ? ", who may have moved on" : ""}`;
  return mayStart ? `${waiting}. You can start without them.` : `${waiting}…`;
}
function isUnacceptedRematch({ game, seats }, now) {
  if (!isArrangedRematch(game)) return false;
  if (isCalledOff(game) || !seats.some((seat) => isSeated(game.players[seat]))) return true;
  const isAlone = game.phase === "waiting" && humansIn(game).filter(isSeated).length < 2;
  return isAlone && now - Date.parse(game.created_at) > LONGEST_WAIT;
}

// page/words/play.js
function describeEvent(event, game) {
  const name = event.seat === null ? null : nameOf(game, event.seat);
  const hand = event.hand && describeHand(event.hand, game.rules);
  switch (event.type) {
    case "joined":
      return `${name} has joined.`;
    case "started":
      return "The game begins.";
    case "anted":
      return `Everyone antes ${event.amount}.`;
    case "bet":
      return `${name} bets ${event.amount}.`;
    case "called":
      return event.amount ? `${name} calls ${event.amount}.` : `${name} checks.`;
    case "raised":
      return `${name} raises by ${event.amount}.`;
    case "folded":
      return `${name} folds.`;
    case "missed":
      return `${name} missed a move, so the server makes it.`;
    case "left":
      if (event.by_owner) return describeRemoval(game, event.seat);
      return event.reason === "timeout" ? `${name} ran out of time.` : `${name} has left.`;
    case "rolled":
      return hand ? `${name} rolls ${hand}.` : `${name} rolls.`;
    case "rerolled": {
      if (!event.indices.length) return `${name} keeps the hand.`;
      const reroll = `${name} rerolls ${count(event.indices.length, "die", "dice")}`;
      return hand ? `${reroll} and has ${hand}.` : `${reroll}.`;
    }
    case "round_settled":
      return [...describeShowdown(event, game), describeRound(event, game)].join(" ");
  }
}
function describeShowdown({ showdown }, game) {
  if (!game.hidden) return [];
  return showdown.map(
    ({ seat, hand }) => `${nameOf(game, seat)} shows ${describeHand(hand, game.rules)}.`
  );
}
function describeExit(seat, events) {
  const exits = events.filter((event) => event.seat === seat);
  if (exits.some(({ type }) => type === "folded")) return "folded";
  if (hasTimedOut(seat, exits)) return "timed out";
  if (wasRemoved(seat, exits)) return "removed";
  return exits.some(({ type }) => type === "left" || type === "finished") ? "left" : null;
}
function describeFaceDown(rerolls, briefly) {
  if (!rerolls.length) return "Face down";
  const thrown = rerolls.filter(Boolean);
  if (!thrown.length) return "Kept the hand";
  if (briefly && thrown.length > 1) return `Rerolled ${thrown.join("+")}`;
  const [first, ...later] = thrown;
  return [`Rerolled ${count(first, "die", "dice")}`, ...later].join(", then ");
}
function describeRound(round, game) {
  const opening = round.showdown ? `Round ${round.round}:` : `${roundHeadline(round, game)}.`;
  return `${opening} ${round.explanation}`;
}
function roundHeadline({ round, winner, hands, credit_changes: changes }, game) {
  if (hands.length === 1) return `Round ${round}: ${hands[0].label}`;
  if (winner === null) return `Round ${round} is a tie`;
  return `${nameOf(game, winner)} wins round ${round} (${signed(changes[winner])})`;
}
function describeNews(before, game, seats) {
  if (!seats.length) return null;
  if (isCancelled(game) && !before.result) return "The game was cancelled";
  if (game.result) return game.next_game_id === before.next_game_id ? null : "There is a rematch";
  if (before.phase === "waiting" && game.phase !== "waiting") return "The game has begun";
  const due = game.turn_deadline && game.turn !== before.turn && seats.includes(game.turn);
  return due ? "Your turn" : null;
}
function describeTurn(game, seats, events) {
  if (game.phase === "waiting") return describeWait(game, seats);
  const { seat, rerolls_left: left } = game.players[game.turn];
  const name = nameOf(game, seat);
  if (!seats.includes(seat)) {
    const verb = game.phase === "raise" ? "bet" : game.phase;
    return `${describeStanding(game, seats, events)}Waiting for ${name} to ${verb}…`;
  }
  const owed = game.betting?.to_call;
  const prompts = {
    bet: "place your bet.",
    roll: "roll the dice.",
    raise: owed ? `it costs ${count(owed, "credit")} to stay in.` : "staying in costs nothing.",
    reroll: `pick dice to throw again (${count(left, "reroll")} left).`
  };
  return `${name}, ${prompts[game.phase] ?? "it is your turn."}`;
}
function describeStanding({ players }, seats, events) {
  if (seats.length !== 1) return "";
  const words2 = {
    folded: "You folded. ",
    out: "You are out of credits. ",
    left: describeOwnDeparture(seats[0], events),
    empty: "This rematch began without you, so you are watching. "
  };
  return words2[players[seats[0]].status] ?? "";
}
function describeOwnDeparture(seat, events) {
  if (wasRemoved(seat, events)) return `${YOU_WERE_REMOVED} `;
  return hasTimedOut(seat, events) ? "You ran out of time, and are out. " : "You are out. ";
}
function describeWait(game, seats) {
  const { players, pool, previous_game_id: previous } = game;
  if (pool && !seats.length) return "You are only watching. This match is waiting for players.";
  if (pool) return describeSearch(game);
  if (!seats.length && previous) return "You are only watching. A rematch keeps its players.";
  if (!seats.length) return "You are only watching. To play, ask for the invite link.";
  if (!isSeated(players[seats[0]])) return "Your seat is kept until the others start.";
  const mayStart = players[seats[0]].actions.includes("start");
  if (previous && (mayStart || isArranged(game))) return describeRematchWait(game, mayStart);
  const awaited2 = players.filter(({ status: status2 }) => status2 === "waiting");
  if (players.length === 2) return "Waiting for the second player to join…";
  return `Waiting for ${count(awaited2.length, "more player")}…`;
}

// page/table/past-round.js
function drawRound(end, events, game) {
  const isSettled = end.type === "round_settled";
  if (!isSettled && !wasCutShort(events)) return null;
  const lines = isSettled ? settledLines(end, events, game) : unsettledLines(end, events, game);
  const label = html("span", { class: "unseen" }, "Round ");
  return html(
    "li",
    {},
    html("span", { class: "number" }, label, String(end.round)),
    html(
      "div",
      { class: "lines" },
      !isSettled && html("small", { class: "cut-short" }, "Not played to its end"),
      ...lines.map((line) => drawLine(line, events, game))
    )
  );
}
function wasCutShort(events) {
  return events.some(isThrow) && events.every(({ type }) => type !== "round_settled");
}
function lastHandOf(seat, events) {
  const throws = events.filter(isThrow).filter((event) => event.seat === seat);
  return throws.at(-1)?.hand;
}
function contendersIn({ showdown, hands, winner }) {
  if (!showdown) return hands.map((hand, seat) => ({ seat, hand }));
  return showdown.length || winner === null ? showdown : [{ seat: winner }];
}
function settledLines(result, events, game) {
  const contenders2 = contendersIn(result);
  const gaveUp = game.players.filter(({ seat }) => result.bets?.[seat] && contenders2.every((each) => each.seat !== seat)).map(({ seat }) => ({ seat, hand: void 0 }));
  return [...contenders2, ...gaveUp].map(({ seat, hand }) => {
    const won = seat === result.winner;
    const change = result.credit_changes?.[seat];
    if (hand) return { seat, hand, note: null, change, won };
    const revealed = game.hidden && game.result ? lastHandOf(seat, events) : null;
    const note = won ? "did not show" : describeExit(seat, events) ?? "out of the round";
    return { seat, hand: revealed, note, change, won };
  });
}
function unsettledLines({ credits }, events, { players, last_round: last }) {
  const lines = players.map(({ seat, starting_credits: purse }) => ({
    seat,
    hand: lastHandOf(seat, events),
    note: describeExit(seat, events),
    change: credits ? credits[seat] - (last?.credits?.[seat] ?? purse ?? 0) : void 0
  }));
  return lines.filter(({ hand, note, change }) => hand || note || change);
}
function drawLine({ seat, hand, note, change, won }, events, game) {
  const about = [hand?.label, note].filter(Boolean).join(", ");
  const misses = events.filter((event) => isMiss(event) && event.seat === seat).length;
  return html(
    "div",
    { class: won ? "line winner" : "line" },
    html(
      "span",
      { class: "who" },
      html("bdi", {}, nameOf(game, seat)),
      about && ` · ${about}`,
      misses > 0 && html("small", { class: "missed" }, ` Missed ${count(misses, "move")}`)
    ),
    hand && drawSmallHand(hand.dice, game.rules),
    change !== void 0 && html("span", { class: "change" }, signed(change))
  );
}

// page/table/history.js
var EVENTS_PER_PAGE2 = 500;
var History = class {
  #list = byId("history");
  #earlier = byId("earlier");
  #live;
  #fail;
  #past;
  #events = [];
  #read = 0;
  #isRevealed = false;
  constructor(live, past, fail) {
    this.#live = live;
    this.#fail = fail;
    this.#past = past;
    this.#earlier.onclick = async () => {
      this.#earlier.disabled = true;
      await this.#showEarlier().catch(fail);
      this.#earlier.disabled = false;
    };
  }
  show(game, played) {
    const isFirst = this.#read === 0;
    const added = isFirst ? this.#past : played.slice(this.#read);
    this.#read += added.length;
    if (isFirst || added.length > EVENTS_PER_PAGE2) {
      this.#startFrom(added);
    } else {
      this.#events.push(...added);
      this.#list.prepend(...this.#drawRounds(added, game));
    }
    if (game.hidden && game.result && !this.#isRevealed) this.#reveal().catch(this.#fail);
  }
  #startFrom(events) {
    this.#events = events.slice(-EVENTS_PER_PAGE2);
    this.#list.replaceChildren(...this.#drawRounds(this.#events, this.#live.state));
    this.#earlier.hidden = this.#events[0].seq === 1;
  }
  async #showEarlier() {
    const [oldest] = this.#events;
    const events = await this.#live.history({ before: oldest.seq, limit: EVENTS_PER_PAGE2 });
    if (this.#events[0] !== oldest) return;
    this.#events.unshift(...events);
    const undrawn = this.#events.filter(({ round }) => round <= oldest.round);
    this.#list.append(...this.#drawRounds(undrawn, this.#live.state));
    this.#earlier.hidden = events[0].seq === 1;
  }
  // Read afresh, since the events that came during the game have no dice.
  async #reveal() {
    this.#isRevealed = true;
    if (this.#events.filter(isThrow).every(({ hand }) => hand)) return;
    this.#startFrom(await this.#live.history({ limit: EVENTS_PER_PAGE2 }));
  }
  /** The rounds that end among `events`. One whose beginning is not here yet has to wait. */
  #drawRounds(events, game) {
    const [oldest] = this.#events;
    return events.filter(({ type }) => type === "round_settled" || type === "finished").filter(({ round }) => round > oldest.round || oldest.seq === 1).map((end) => drawRound(end, this.#eventsOf(end.round), game)).filter(Boolean).reverse();
  }
  #eventsOf(round) {
    return this.#events.filter((event) => event.round === round);
  }
};

// page/table/departures.js
var isDeparture = ({ type }) => type === "left" || type === "finished";
async function earlierDepartures(live, past) {
  const { players, turn_seconds: clock } = live.state;
  const gone = clock ? players.filter(({ status: status2 }) => status2 === "left") : [];
  const known = past.filter(isDeparture);
  const earlier = [];
  const isExplained = ({ seat }) => [...earlier, ...known].some((event) => event.seat === seat);
  let oldest = past[0].seq;
  while (oldest > 1 && !gone.every(isExplained)) {
    const events = await live.history({ before: oldest, limit: EVENTS_PER_PAGE2 });
    earlier.unshift(...events.filter(isDeparture));
    oldest = events[0].seq;
  }
  return earlier;
}

// page/table/hidden-dice.js
function asOpenThrow(event, table) {
  if (event.type !== "thrown") return event;
  const { indices, ...rest } = event;
  const seen = { ...rest, hand: table?.players[event.seat].hand ?? null };
  return event.throw ? { ...seen, type: "rerolled", indices } : { ...seen, type: "rolled" };
}
function gameAsSeen({ game, played }) {
  if (!game.hidden || game.result) return game;
  const sinceAnte = played.slice(played.findLastIndex(({ type }) => type === "anted") + 1);
  const players = game.players.map((player) => {
    const throws = sinceAnte.filter((event) => isThrow(event) && event.seat === player.seat);
    if (player.hand || !throws.length) return player;
    const rerolls = throws.filter(({ indices }) => indices).map(({ indices }) => indices.length);
    return { ...player, faceDown: { rerolls } };
  });
  return { ...game, players };
}

// page/table/playback.js
var OWN_MOVE = 550;
var WATCHED_MOVE = 950;
var RESULT = 2500;
var SHOWDOWN = 4e3;
var LONGEST_WATCH = 8e3;
var SHARE_OF_CLOCK = 0.15;
var LONGEST_BACKLOG = 60;
var Playback = class {
  /**
   * What the table shows:
   *   game      as the server sent it or, while `playing`, as it stood after `event`
   *   event     the one that has just happened
   *   picked    `{ seat, indices }` of dice that are about to be thrown again
   *   played    the events so far, oldest first
   */
  scene;
  #queue = [];
  #pace = 1;
  #replay;
  #live;
  #onScene;
  #signal;
  constructor(live, past, onScene, signal) {
    this.#replay = new Replay(live);
    const played = past.map((event) => asOpenThrow(event));
    this.scene = { game: this.#replay.table, playing: false, played };
    this.#live = live;
    this.#onScene = onScene;
    this.#signal = signal;
  }
  async add(game, events) {
    for (const { event, table } of this.#replay.advance(events)) {
      this.#queue.push({ event: asOpenThrow(event, table), table });
    }
    const allowed = Math.min(
      LONGEST_WATCH,
      (game.turn_seconds ?? Infinity) * 1e3 * SHARE_OF_CLOCK
    );
    const picks = this.#queue.filter(({ event }) => event.indices?.length).length;
    this.#pace = Math.min(1, allowed / ((this.#queue.length + picks) * WATCHED_MOVE));
    if (this.scene.playing) return;
    while (this.#queue.length && !this.#signal.aborted) {
      const excess = this.#queue.length - (document.hidden ? 0 : LONGEST_BACKLOG);
      if (excess > 0) this.#skip(excess);
      else await this.#play(this.#queue.shift());
    }
    this.#show({ game: this.#replay.table, playing: false });
  }
  /** Nobody would see these events, so they are not drawn. */
  #skip(count2) {
    const skipped = this.#queue.splice(0, count2);
    for (const { event } of skipped) this.scene.played.push(event);
    this.scene = { ...this.scene, game: skipped.at(-1).table };
  }
  async #play({ event, table }) {
    const { game, played } = this.scene;
    const watched = event.seat !== null && !this.#live.seats.includes(event.seat);
    if (watched && event.indices?.length) {
      this.#show({ game, playing: true, picked: event });
      await this.#pause(WATCHED_MOVE * this.#pace);
    }
    played.push(event);
    const after = event.type === "finished" ? game : table;
    this.#show({ game: { ...after, turn: event.seat }, playing: true, event });
    if (event.seat !== null) await this.#pause(watched ? WATCHED_MOVE * this.#pace : OWN_MOVE);
    else if (event.type === "round_settled") await this.#holdResult(event);
  }
  // Pause longer before a new round, which clears the hands, than before the game's end.
  async #holdResult({ showdown }) {
    const next = this.#queue[0]?.event;
    const { hidden, turn } = this.#live.state;
    if (next?.type === "finished") return this.#pause(WATCHED_MOVE);
    const turnedOver = hidden && showdown.length > 0;
    const mayBeCleared = turnedOver && !this.#live.seats.includes(turn);
    if (!next && !mayBeCleared) return;
    await this.#pause((turnedOver ? SHOWDOWN : RESULT) * Math.max(0.6, this.#pace));
  }
  async #pause(milliseconds) {
    if (document.hidden) return;
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
  }
  #show(scene) {
    this.scene = { played: this.scene.played, ...scene };
    this.#onScene();
  }
};

// page/words/reactions.js
var PHRASES = /* @__PURE__ */ new Map([
  ["hello", "Hello"],
  ["good_luck", "Good luck"],
  ["nice_roll", "Nice roll"],
  ["wow", "Wow"],
  ["ouch", "Ouch"],
  ["good_game", "Good game"]
]);
var AWAITED_IS_AWAY = "They are away.";
var describeReaction = (name, code) => `${name} says: ${PHRASES.get(code)}.`;
var describeUnsent = (code) => code === "rate_limited" ? "Wait a few seconds." : "That was not sent.";
var describeAbsence = (name, isAway) => `${name} is ${isAway ? "away" : "back"}.`;
var describeWatchers = (watchers) => watchers ? count(watchers, "watcher") : "";

// page/words/terms.js
function describeRules({ dice_count: dice, faces, rerolls, wild }) {
  const throws = rerolls ? count(rerolls, "reroll") : "no rerolls";
  const parts = [`${dice} dice`, `${faces[0]} to ${faces.at(-1)}`, throws];
  return [...parts, ...wild ? [describeWild({ faces, wild })] : []].join(", ");
}
var describeWild = ({ faces, wild }) => `${faces[wild - 1]} is wild`;
function describeTerms(game, ruleset) {
  const lines = [
    `${ruleset.name}: ${describeRules(ruleset)}.`,
    game.hidden && "Hidden dice: you see only your own. Folded hands come out when the game ends.",
    `${describeLength(game)}. ${describeStakes(game)}.`,
    hasUnequalPurses(game) && describePurses(game),
    `${duration(game.turn_seconds)} for each move${orElse(game, "you are out")}`
  ];
  return lines.filter(Boolean).join("\n");
}
function describeStakes(game) {
  const { players, ante } = game;
  const credits = hasUnequalPurses(game) ? "Unequal credits" : `${count(players[0].starting_credits, "credit")} each`;
  return ante ? `${credits}, ante ${ante}, ${describeRaises(game)}` : credits;
}
var describeRaises = ({ raise_limit: limit }) => limit ? `raises up to ${limit}` : "no raises";
function describePurses(game) {
  const purses = game.players.map(
    ({ seat, starting_credits: credits }) => `${credits} for ${nameOf(game, seat)}`
  );
  return `Gains count from ${listed(purses)}.`;
}
function describeLength({ rounds, wins }) {
  if (!wins) return rounds ? count(rounds, "round") : "No limit on rounds";
  return `First to ${count(wins, "win")}${rounds ? `, in ${count(rounds, "round")} at most` : ""}`;
}
function describeOpponents(game, seats) {
  if (game.players.length === 1) return game.starting_credits ? "For credits" : "Solo";
  const others = game.players.filter((each) => isSeated(each) && each.seat !== seats[0]);
  if (!others.length) return game.result ? "Nobody joined" : "Waiting for players";
  return `Against ${namesOf(game, others)}`;
}
function describePool(pool, ruleset) {
  const usual = usualPool(pool);
  const isUnusual = (...options) => options.some((option) => pool[option] !== usual[option]);
  const parts = [
    ruleset.id.startsWith("house-") ? `${ruleset.name} (${describeRules(ruleset)})` : ruleset.name,
    `${pool.seats} seats`,
    pool.hidden && "hidden dice",
    isUnusual("rounds", "wins") && describeLength(pool).toLowerCase(),
    isUnusual("credits") && count(pool.credits, "credit"),
    isUnusual("ante") && `ante ${pool.ante}`,
    isUnusual("raise_limit") && describeRaises(pool),
    isUnusual("turn_seconds") && `${duration(pool.turn_seconds)} a move`,
    isUnusual("grace_moves") && `${count(pool.grace_moves, "move")} may be missed`,
    isUnusual("bots") && "no bots"
  ];
  return parts.filter(Boolean).join(", ");
}

// page/table/clock.js
var URGENT_SECONDS = 10;
var TurnClock = class {
  #element = byId("clock");
  #live;
  constructor(live, signal) {
    this.#live = live;
    const ticking = setInterval(() => this.show(), 250);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }
  show() {
    const { secondsLeft, state, seats } = this.#live;
    this.#element.hidden = secondsLeft === null;
    if (secondsLeft === null) return;
    const seconds = Math.round(secondsLeft);
    const urgent = seconds <= URGENT_SECONDS && seats.includes(state.turn);
    if (urgent && !this.#element.classList.contains("urgent")) announce(`${seconds} seconds left.`);
    this.#element.classList.toggle("urgent", urgent);
    this.#element.textContent = countdown(seconds);
  }
};

// page/table/smiley.js
var EYES = "M8.5 9v1.5M15.5 9v1.5";
var SMILE = "M7.5 14.5q4.5 4.5 9 0";
var FEATURES = /* @__PURE__ */ new Map([
  ["good_luck", `M8.5 9v1.5M14 10h3${SMILE}`],
  ["nice_roll", `${EYES}M7.5 14h9a4.5 4 0 0 1-9 0`],
  ["wow", `${EYES}M12 13.5a2 2.5 0 0 0 0 5 2 2.5 0 0 0 0-5`],
  ["ouch", "M7 8l3 1.7-3 1.7M17 8l-3 1.7 3 1.7M8 17q4-3.5 8 0"],
  ["good_game", `M6.5 10.5q2-3 4 0M13.5 10.5q2-3 4 0${SMILE}`]
]);
function drawSmiley(code = "") {
  return svg(
    "svg",
    { class: "smiley", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("circle", { cx: 12, cy: 12, r: 11 }),
    svg("path", { d: FEATURES.get(code) ?? `${EYES}${SMILE}` })
  );
}

// page/table/reaction-menu.js
var LINGER = 450;
var readPreferences = (
  /** @type {() => { muteReactions?: boolean }} */
  preferences
);
var areReactionsMuted = () => Boolean(readPreferences().muteReactions);
var ReactionMenu = class {
  element;
  #live;
  #opener = button(drawSmiley(), () => this.#setOpen(this.#menu.hidden), "small");
  #choices = html("div", { class: "reaction-choices" });
  #mute = html("input", { type: "checkbox" });
  #status = html("span", { role: "status" });
  #menu = html(
    "div",
    { class: "reaction-menu" },
    this.#choices,
    html("p", {}, html("label", {}, this.#mute, "Mute reactions"), this.#status)
  );
  #isSending = false;
  /**
   * @param {Api.LiveGame} live
   * @param {AbortSignal} signal
   */
  constructor(live, signal) {
    this.#live = live;
    this.element = html("span", { class: "reactions" }, this.#opener, this.#menu);
    this.#opener.setAttribute("aria-label", "Reactions");
    this.#mute.onchange = () => savePreferences({ muteReactions: this.#mute.checked });
    for (const [code, phrase] of PHRASES) {
      const choice = button(phrase, () => this.#send(code));
      choice.prepend(drawSmiley(code));
      this.#choices.append(choice);
    }
    const closeIfElsewhere = ({ target }) => {
      if (!this.element.contains(target)) this.#setOpen(false);
    };
    const closeOnEscape = ({ key }) => {
      if (key === "Escape") this.#setOpen(false);
    };
    document.addEventListener("click", closeIfElsewhere, { signal });
    document.addEventListener("keydown", closeOnEscape, { signal });
    this.#setOpen(false);
  }
  /** @param {{ hasCompany: boolean, mayReact: boolean }} offer A watcher may only mute. */
  show({ hasCompany, mayReact }) {
    this.element.classList.toggle("alone", !hasCompany);
    this.#choices.hidden = !mayReact;
  }
  /** @param {boolean} isOpen */
  #setOpen(isOpen) {
    if (this.#menu.contains(document.activeElement)) this.#opener.focus({ preventScroll: true });
    this.#menu.hidden = !isOpen;
    this.#opener.setAttribute("aria-expanded", isOpen);
    this.#mute.checked = areReactionsMuted();
    this.#status.textContent = "";
  }
  /** @param {string} code */
  async #send(code) {
    if (this.#isSending) return;
    this.#isSending = true;
    this.#status.textContent = "";
    try {
      await this.#live.react(code);
      await new Promise((resolve) => setTimeout(resolve, LINGER));
      this.#setOpen(false);
    } catch (error) {
      this.#status.textContent = describeUnsent(
        /** @type {Api.Problem} */
        error.code
      );
    }
    this.#isSending = false;
  }
};

// page/table/company.js
var UNKNOWN = { here: [], away: [], watchers: 0 };
var Company = class {
  #live;
  #seats;
  #menu;
  #presence = UNKNOWN;
  /** @type {Set<number>} */
  #announcedAway = /* @__PURE__ */ new Set();
  /**
   * @param {Api.LiveGame} live
   * @param {Seats} seats
   * @param {AbortSignal} signal
   */
  constructor(live, seats, signal) {
    this.#live = live;
    this.#seats = seats;
    this.#menu = new ReactionMenu(live, signal);
    document.querySelector(".table-head > div")?.after(this.#menu.element);
    live.onReaction((reaction) => this.#showReaction(reaction));
  }
  get watchers() {
    return this.#presence.watchers;
  }
  /**
   * A seat that has left says so already.
   * @param {number} seat
   */
  isAway(seat) {
    const { seats, state } = this.#live;
    const isExpected = !seats.includes(seat) && state.players[seat].status !== "left";
    return isExpected && this.#presence.away.includes(seat);
  }
  /** @param {Api.Presence | null} presence */
  follow(presence) {
    this.#presence = presence ?? UNKNOWN;
    const { state } = this.#live;
    for (const { seat } of state.players) {
      const wasAway = this.#announcedAway.has(seat);
      const hasChanged = wasAway ? this.#presence.here.includes(seat) : this.isAway(seat);
      if (!hasChanged) continue;
      if (wasAway) this.#announcedAway.delete(seat);
      else this.#announcedAway.add(seat);
      announce(describeAbsence(nameOf(state, seat), !wasAway));
    }
  }
  show() {
    const { seats, state } = this.#live;
    const mayReact = seats.some((seat) => isSeated(state.players[seat]));
    const hasRivals = this.#presence.here.some((seat) => !seats.includes(seat));
    this.#menu.show({ hasCompany: hasRivals || mayReact && this.watchers > 0, mayReact });
    for (const { seat } of state.players) this.#seats.showAway(seat, this.isAway(seat));
  }
  /** @param {Api.Reaction} reaction */
  #showReaction({ seat, reaction: code }) {
    const { seats, state } = this.#live;
    if (!PHRASES.has(code) || areReactionsMuted() && !seats.includes(seat)) return;
    this.#seats.showReaction(seat, code);
    announce(describeReaction(nameOf(state, seat), code));
  }
};

// page/review/findings.js
var MOST_PERIODS = 25;
var PERIOD_LENGTHS = [1, 2, 5, 10, 20, 50, 100, 200, 500];
var MOST_CHOICES = 3;
var hasReview = ({ result, last_round: last, rules }) => Boolean(result && last && rules.rerolls);
function totalByPeriod(review, seat, rounds) {
  const length = PERIOD_LENGTHS.find((each) => rounds <= each * MOST_PERIODS);
  const periods = Array.from({ length: Math.ceil(rounds / length) }, (_, index) => ({
    first: index * length + 1,
    last: Math.min((index + 1) * length, rounds),
    turns: 0,
    luck: 0,
    loss: 0
  }));
  for (const turn of review.turns.filter((each) => each.seat === seat)) {
    const period = periods[Math.floor((turn.round - 1) / length)];
    period.turns += 1;
    period.luck += turn.luck;
    period.loss += turn.loss;
  }
  return periods;
}
function costliestChoices(review, seat) {
  return review.turns.filter((turn) => turn.seat === seat).flatMap(
    ({ round, decisions }) => decisions.map((decision, rerollsUsed) => ({ round, rerollsUsed, decision }))
  ).filter(({ decision }) => decision.grade !== "best").sort((a, b) => b.decision.loss - a.decision.loss).slice(0, MOST_CHOICES);
}
function rivalsAt(events, seat, { round, decision }) {
  const showing = /* @__PURE__ */ new Map();
  for (const event of events.filter((each) => each.round === round && each.seq < decision.seq)) {
    const final = event.type === "rerolled";
    if (event.hand) showing.set(event.seat, { seat: event.seat, dice: event.hand.dice, final });
    if (event.type === "folded" || event.type === "left") showing.delete(event.seat);
  }
  showing.delete(seat);
  return [...showing.values()];
}

// page/table/control-button.js
function drawButton(label, onclick, { key, primary, disabled = false } = {}) {
  const element = Object.assign(button(label, onclick, primary ? "primary" : ""), { disabled });
  if (!["Fold", "Raise"].includes(label)) element.dataset.control = label;
  if (key) {
    element.setAttribute("aria-keyshortcuts", key);
    element.append(html("kbd", { "aria-hidden": true }, String(key)));
  }
  return element;
}

// page/table/controls.js
var RAISES = [1, 2, 3, 5, 10, 15, 25, 50, 100, 250, 500];
var Controls = class {
  #element = byId("controls");
  #amount = html("select", { "aria-label": "Raise by", "data-control": "amount" });
  #commands;
  constructor(commands) {
    this.#commands = commands;
  }
  show(game, seats, marked, busy) {
    this.#amount.disabled = busy;
    if (busy) for (const control of this.#element.children) control.disabled = true;
    else this.#element.replaceChildren(...this.#buttons(game, seats, marked));
  }
  *#buttons(game, seats, marked) {
    const allowed = new Set(seats.flatMap((seat) => game.players[seat].actions));
    const { start, sit, bet, roll, reroll, keep, hint, review, check } = this.#commands;
    if (allowed.has("start")) yield drawButton("Start now", start);
    if (game.phase === "waiting" && game.players[seats[0]]?.status === "waiting") {
      return yield drawButton("Sit down", sit, { primary: true });
    }
    if (allowed.has("bet")) {
      for (const amount of range(game.bet_limits.min, game.bet_limits.max)) {
        yield drawButton(`Bet ${amount}`, () => bet(amount), { key: amount, primary: true });
      }
    }
    if (allowed.has("call")) yield* this.#bettingButtons(game.betting);
    if (allowed.has("roll")) yield drawButton("Roll", roll, { key: "R", primary: true });
    if (allowed.has("reroll")) {
      const label = marked.length ? `Reroll ${marked.length}` : "Reroll";
      if (!game.rated) yield drawButton("Hint", hint, { key: "H" });
      yield drawButton("Keep hand", keep, { key: "K" });
      yield drawButton(label, reroll, { key: "R", primary: true, disabled: !marked.length });
    }
    if (hasReview(game)) yield drawButton("Review", review);
    if (game.result && hasDice(game)) yield drawButton("Check the dice", check);
    yield* this.#nextGameButtons(game, seats, allowed);
  }
  *#nextGameButtons(game, seats, allowed) {
    const { rematch, search } = this.#commands;
    if (isMatchPool(game.pool) && isCalledOff(game)) {
      return yield drawButton("Search again", search, { primary: true });
    }
    const strangers = isAmongStrangers(game) && seats.length > 0;
    const primary = !strangers;
    if (game.next_game_id) yield drawButton("Go to rematch", rematch, { primary });
    else if (allowed.has("rematch") && !(strangers && isDeserted(game))) {
      yield drawButton("Rematch", rematch, { primary });
    }
    if (strangers && isFreeToGo(game, seats[0])) {
      yield drawButton("Play someone else", search, { primary: !allowed.has("start") });
    }
  }
  *#bettingButtons({ to_call: owed, max_raise: most }) {
    const { fold, call, raise } = this.#commands;
    yield drawButton("Fold", fold, { key: "F" });
    yield drawButton(owed ? `Call ${owed}` : "Check", call, { key: "C", primary: true });
    if (!most) return;
    const amounts = [...RAISES.filter((each) => each < most), most];
    fillSelect(
      this.#amount,
      amounts.map((each) => [each, `+${each}`]),
      this.#amount.value
    );
    yield drawButton("Raise", () => raise(Number(this.#amount.value)), { key: "A" });
    yield this.#amount;
  }
};
function isDeserted(game) {
  const humans = humansIn(game);
  const stayed = humans.filter(({ status: status2 }) => status2 !== "left");
  return isCalledOff(game) || humans.length > 1 && stayed.length < 2;
}
function isFreeToGo(game, seat) {
  if (game.phase === "waiting") return !game.pool;
  return game.result !== null || !isInGame(game.players[seat]);
}

// page/bar.js
function drawBar(chance) {
  const bar = html("span", { class: "bar" });
  bar.style.width = `${chance * 100}%`;
  return html("span", { class: "track" }, bar);
}

// page/table/hint.js
function summariseAdvice({ goal, best: { indices, value } }, game) {
  const { dice } = game.players[game.turn].hand;
  const thrown = indices.map((index) => dice[index]);
  const what = thrown.length ? `Reroll ${spell(thrown, game.rules)}` : "Keep the hand";
  const net = `${signed(rounded(value, 2))} credits on average`;
  return [what, goal === "payout" ? net : `${percent(value)} to win`];
}
function showHint(advice, game, ruleset) {
  byId("hint").hidden = !advice;
  if (!advice) return;
  const [what, worth] = summariseAdvice(advice, game);
  const why = advice.goal === "payout" ? `That nets ${worth}.` : describeChance(advice.best, game);
  byId("advice").replaceChildren(html("strong", {}, `${what}.`), ` ${why}`);
  announce(`Hint: ${what}. ${why}`);
  const { odds } = advice.best;
  const possible = ruleset.categories.filter(({ category }) => odds[category] > 0);
  byId("odds").replaceChildren(...possible.map((row) => drawRow(row.label, odds[row.category])));
}
function describeChance({ value }, { players, hidden }) {
  if (hidden) {
    const chance = `That wins about ${percent(value)} of the time, counting a tie as half.`;
    return `${chance} It takes each rival as yet to roll, whatever they have bet or rerolled.`;
  }
  const against = players.length > 1 ? "the round" : "against a perfect opponent";
  const about = players.filter(({ status: status2 }) => status2 === "playing").length > 2 ? "about " : "";
  return `That wins ${against} ${about}${percent(value)} of the time, counting a tie as half.`;
}
function drawRow(label, chance) {
  const cells = [drawBar(chance), percent(chance)].map((content) => html("td", {}, content));
  return html("tr", {}, html("th", { scope: "row" }, label), ...cells);
}

// page/clipboard.js
async function copyField(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.focus();
    field.select();
    return document.execCommand("copy");
  }
}

// page/table/invitation.js
var THIS_COMPUTER = /^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/;
function showInvitation(live) {
  byId("invitation").hidden = !live.invite;
  if (!live.invite) return;
  const { players, turn_seconds: seconds } = live.state;
  const several = players.filter(({ kind }) => kind === "remote").length > 1;
  const whom = several ? "Send this one link to everyone." : "Send this link to a friend.";
  const clock = `In play, a move has ${duration(seconds)}${orElse(live.state, "you are out")}`;
  byId("invite-label").textContent = `${whom} ${clock}`;
  byId("loopback").hidden = !THIS_COMPUTER.test(location.hostname);
  const link2 = byId("invite-link");
  link2.value = live.link(addressOf());
  link2.onfocus = () => link2.select();
  byId("copy").onclick = async ({ target }) => {
    target.textContent = await copyField(link2) ? "Copied" : "Selected: copy it";
    announce(target.textContent);
  };
}

// page/table/keyboard.js
var Keyboard = class {
  #screen;
  #lastFocused;
  constructor(screen, signal) {
    this.#screen = screen;
    document.addEventListener("keydown", (event) => pressShortcut(event, screen), { signal });
    screen.focus({ preventScroll: true });
  }
  /** Runs `draw`, and moves the focus on if that removed or disabled the element that had it. */
  keepingFocus(draw) {
    const screen = this.#screen;
    const before = document.activeElement;
    if (before !== screen) this.#lastFocused = before.dataset.control;
    draw();
    const lost = [screen, document.body].includes(before) || !before.isConnected || before.disabled;
    if (!lost) return;
    const next = screen.querySelector(`[data-control="${this.#lastFocused}"]:enabled`) ?? screen.querySelector(".die:enabled, #controls .primary:enabled");
    (next ?? screen).focus({ preventScroll: true });
  }
};
function pressShortcut(event, screen) {
  const { key, repeat, ctrlKey, metaKey, altKey, target } = event;
  if (repeat && key === "Enter") event.preventDefault();
  if (repeat || ctrlKey || metaKey || altKey || !screen.isConnected) return;
  if (target.closest("input") || document.querySelector("dialog[open]")) return;
  const buttons = screen.querySelectorAll("[aria-keyshortcuts]:enabled");
  const button2 = [...buttons].find(
    (each) => each.getAttribute("aria-keyshortcuts") === key.toUpperCase()
  );
  if (!button2) return;
  event.preventDefault();
  button2.focus({ preventScroll: true });
  button2.click();
}

// page/words/leaving.js
function describeLeaving({ state: game, seats }, played) {
  if (game.phase === "waiting") {
    return isHosting(game, seats) ? "That calls the game off, and its link stops working." : "That gives up your seat.";
  }
  if (game.mode === "solo") return "That ends it, and shows how you did.";
  if (game.mode === "credits") return "That ends it. A credit that is on the table is lost.";
  if (game.mode === "table") {
    const sentences = [
      describeRank(game, seats),
      "There is no way back, and a bet stays in the pot.",
      game.rated && describeRatingAtStake(game, played)
    ];
    return sentences.filter(Boolean).join(" ");
  }
  if (game.rounds || game.wins) return "That ends it. Whoever leaves loses the game.";
  const merit = hasUnequalPurses(game) ? "the greater gain wins" : "more credits win";
  return `That ends it, and ${merit}. Once dice are thrown, the leaver's bet is lost.`;
}
function describeRank(game, seats) {
  if (seats.length > 1) return "Whoever leaves ranks below all who stay, even if ahead.";
  const own = game.players[seats[0]];
  const rivals = game.players.filter((each) => each !== own && isInGame(each));
  const leads = rivals.every((rival) => isAhead(game, own, rival));
  return `${leads ? "You are ahead, but leaving" : "Leaving"} ranks you below all who stay.`;
}
function describeRatingAtStake(game, played) {
  if (hasHumanMoved(game, played)) return "The game still counts towards your rating, as a loss.";
  const begins = game.grace_moves ? "makes a move of their own" : "rolls";
  return `Until a person ${begins}, the game is not rated for you.`;
}

// page/table/leaving.js
var Leaving = class {
  #dialog = byId("leaving");
  #live;
  #leave;
  #offered;
  constructor(live, leave2) {
    this.#live = live;
    this.#leave = leave2;
    byId("leave").onclick = () => this.#dialog.showModal();
    byId("stay").onclick = () => this.#dialog.close();
  }
  show(played) {
    const { state: game, seats } = this.#live;
    const leavers = seats.filter((seat) => game.players[seat].actions.includes("quit"));
    byId("leave").hidden = !leavers.length;
    if (!leavers.length) return this.#dialog.close();
    this.#showCost(describeLeaving(this.#live, played));
    if (String(leavers) === this.#offered) return;
    this.#offered = String(leavers);
    const label = (seat) => seats.length > 1 ? `${nameOf(game, seat)} leaves` : "Leave the game";
    byId("leavers").replaceChildren(
      ...leavers.map((seat) => button(label(seat), () => this.#confirm(seat), "primary"))
    );
  }
  /** A screen reader would read the same text again each time that it was set. */
  #showCost(text2) {
    const cost = byId("leaving-cost");
    if (cost.textContent !== text2) cost.textContent = text2;
  }
  #confirm(seat) {
    this.#dialog.close();
    this.#leave(seat);
  }
};

// page/table/outcome.js
var Outcome = class {
  #live;
  #fail;
  #ended = false;
  constructor(live, fail) {
    this.#live = live;
    this.#fail = fail;
  }
  show({ game, played }, { settled, advice }) {
    if (this.#ended) return;
    if (game.result) return this.#end(game, played);
    if (settled) return write(roundHeadline(settled, game), settled.explanation);
    const pot = game.mode === "table" && game.pot ? `Pot ${game.pot}` : "";
    if (!advice) return write(pot, this.#background(game, pot));
    const [what, worth] = summariseAdvice(advice, game);
    write(what, pot ? `${worth} · ${pot}` : worth);
  }
  #background(game, pot) {
    if (game.last_round) return pot && roundHeadline(game.last_round, game);
    return isWatching(game, this.#live.seats) ? "" : describeGroundRules(game);
  }
  #end(game, played) {
    this.#ended = true;
    const { seat: leaver, ratings } = played.findLast(({ type }) => type === "finished");
    byId("outcome").classList.add("final");
    write(gameHeadline(game), describeEnd(game, leaver, played));
    announce(`${byId("headline").textContent}. ${byId("explanation").textContent}`);
    if (game.players.length === 1) this.#summarise(game, played).catch(this.#fail);
    if (describeRated(game)) this.#showRating(game, ratings);
  }
  async #summarise(game, played) {
    const summary = byId("summary");
    const earlier = await this.#live.history({ before: played[0].seq, limit: Infinity });
    summary.textContent = summarise(game, [...earlier, ...played], this.#live.seats);
    announce(summary.textContent);
  }
  #showRating(game, ratings) {
    const text2 = describeRatingChange(game, ratings, this.#live.seat);
    const link2 = html("a", { href: addressOf({ leaderboard: game.pool }) }, "Leaderboard");
    byId("summary").replaceChildren(text2, ...game.pool ? [" ", link2] : []);
    announce(text2);
  }
};
function write(headline, explanation) {
  byId("headline").textContent = headline;
  byId("explanation").textContent = explanation;
}

// page/table/folded.js
function hasFolded({ seat, status: status2, hand, faceDown }, settled) {
  if (status2 === "folded") return true;
  if (!settled?.showdown || !(hand || faceDown) || seat === settled.winner) return false;
  return settled.showdown.every((each) => each.seat !== seat);
}

// page/table/ranking.js
var Ranking = class {
  #rows = /* @__PURE__ */ new Map();
  constructor(ruleset, withPayouts) {
    for (const { category, label, example, payout: payout2 } of ruleset.categories) {
      const holders = html("small", { class: "holders" });
      const row = html(
        "tr",
        {},
        html("th", { scope: "row" }, html("span", { class: "label" }, label, holders)),
        html("td", {}, drawSmallHand(example, ruleset)),
        withPayouts && html("td", { class: "payout" }, signed(payout2))
      );
      this.#rows.set(category, { row, holders });
      byId("ranking").append(row);
    }
  }
  show(game, settled) {
    const inPlay = game.players.filter(
      (player) => player.status !== "left" && !hasFolded(player, settled)
    );
    for (const [category, { row, holders }] of this.#rows) {
      const holding = inPlay.filter(({ hand }) => hand?.category === category);
      const names = holding.map(({ seat }) => nameOf(game, seat));
      row.classList.toggle("held", names.length > 0);
      holders.textContent = names.join(", ");
    }
  }
};

// page/table/played.js
var roundOnTable = (played) => played.findLast(isThrow)?.round;

// page/table/seat.js
var TUMBLE = [
  { transform: "translateY(-45%) rotate(-300deg) scale(0.6)", opacity: 0.2 },
  { transform: "translateY(4%) rotate(14deg) scale(1.04)", opacity: 1, offset: 0.7 },
  { transform: "none" }
];
var TURN_OVER = [{ transform: "rotateY(90deg)" }, { transform: "none" }];
var FACE_DOWN = "face down";
var REACTION_MILLISECONDS = 5e3;
var Seat = class {
  element;
  #rules;
  #dice;
  #remove;
  #reaction;
  #wasFaceDown = false;
  #name = html("h2", { dir: "auto" });
  #tags = html("span", { class: "tags" });
  #away = html("span", { class: "tag away" }, "away");
  #purse = html("p", { class: "purse" });
  #hand = html("p", { class: "hand" });
  constructor(rules, { onMark, onRemove }) {
    this.#rules = rules;
    this.#remove = button("Remove", onRemove, "small remove");
    this.#dice = Array.from({ length: rules.dice_count }, (_, index) => {
      const die = html("button", { class: "die", type: "button", "data-key": index + 1 });
      die.onclick = () => onMark(index);
      return die;
    });
    this.element = html(
      "div",
      { class: "seat", role: "group" },
      html("div", { class: "seat-name" }, this.#name, this.#tags),
      this.#purse,
      html("div", { class: "dice" }, ...this.#dice),
      this.#hand,
      this.#remove
    );
  }
  /** `classes` maps each CSS class to whether the element has it. A `gain` of 0 is not shown. */
  show(player, { name, label, tags, note, gain, classes, markable, marked, removable }) {
    this.element.setAttribute("aria-label", label);
    for (const [className, on] of Object.entries(classes))
      this.element.classList.toggle(className, on);
    this.#name.textContent = name;
    this.#tags.replaceChildren(...tags.map((tag) => html("span", { class: "tag" }, tag)));
    this.#purse.replaceChildren(...drawPurse(player, gain));
    this.#hand.textContent = note ?? describeDice(player, classes.compact);
    this.#remove.hidden = !removable;
    this.#remove.setAttribute("aria-label", `Remove ${label}`);
    this.#dice.forEach((die, index) => {
      this.#showDie(die, index, player);
      die.disabled = !markable;
      die.classList.toggle("marked", marked.includes(index));
      die.ariaPressed = markable ? marked.includes(index) : null;
      if (markable) die.setAttribute("aria-keyshortcuts", index + 1);
      else die.removeAttribute("aria-keyshortcuts");
    });
    if (this.#wasFaceDown && player.hand) this.#animate(TURN_OVER);
    this.#wasFaceDown = Boolean(player.faceDown);
  }
  showAway(isAway) {
    if (isAway) this.#tags.after(this.#away);
    else this.#away.remove();
  }
  showReaction(code) {
    const reaction = html("p", { class: "reaction" }, drawSmiley(code), PHRASES.get(code));
    this.#reaction?.remove();
    this.#reaction = reaction;
    this.element.append(reaction);
    setTimeout(() => reaction.remove(), REACTION_MILLISECONDS);
  }
  /** Animates the dice at `indices`, or all of them. */
  tumble(indices) {
    this.#animate(TUMBLE, indices);
  }
  #animate(frames, indices = [...this.#dice.keys()]) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    indices.forEach((index, order) => {
      const timing = { duration: 420, delay: 35 * order, easing: "ease-out", fill: "backwards" };
      this.#dice[index].animate(frames, timing);
    });
  }
  #showDie(die, index, { hand, faceDown }) {
    const { faces, wild } = this.#rules;
    const value = faceDown ? FACE_DOWN : hand?.dice[index] ?? 0;
    const scoring = hand?.scoring_indices.includes(index) ?? false;
    const about = [
      faceDown ? FACE_DOWN : faces[value - 1] ?? "not rolled",
      value === wild && "wild",
      scoring && "scoring"
    ];
    die.setAttribute("aria-label", `Die ${index + 1}: ${about.filter(Boolean).join(", ")}`);
    die.classList.toggle("scoring", scoring);
    if (die.dataset.value === String(value)) return;
    die.dataset.value = value;
    die.replaceChildren(faceDown ? drawBack() : drawDie(value, this.#rules));
  }
};
function describeDice({ hand, faceDown }, briefly) {
  if (faceDown) return describeFaceDown(faceDown.rerolls, briefly);
  return hand?.[briefly ? "label" : "description"] ?? "";
}
function drawPurse({ credits, bet, rounds_won: won }, gain) {
  if (credits === null) return [];
  const unit = html("span", { class: "unit" }, credits === 1 ? " credit" : " credits");
  const change = gain && html("span", { class: "gain" }, ` (${signed(gain)})`);
  return [
    bet > 0 && html("span", { class: "bet" }, `Bet ${bet}`),
    won > 0 && html("span", { class: "wins" }, `${won} won`),
    html("span", { class: "credits" }, html("span", {}, String(credits), unit, change))
  ].filter(Boolean);
}

// page/table/seats.js
var NOTES = { folded: "Folded", out: "Out of credits", left: "Left" };
var Seats = class {
  #live;
  #seats;
  #near;
  constructor(live, { mark, remove }) {
    const { players, rules } = live.state;
    this.#live = live;
    this.#seats = players.map(
      ({ seat }) => new Seat(rules, { onMark: mark, onRemove: () => remove(seat) })
    );
  }
  /**
   * `settled` is the result of the round whose dice are on the table, once it has one. `events`
   * has the departure of every seat that is gone.
   */
  show({ game, picked, playing }, { settled, events, marked, busy }) {
    const { seats, state } = this.#live;
    const own = isWatching(game, seats) ? [] : seats;
    const crowded = takenSeats(game).length > 2;
    const inPlay = own.length > 0 && game.phase !== "waiting" && !game.result;
    this.#arrange(game, own);
    byId("table").classList.toggle("crowded", crowded);
    for (const player of game.players) {
      const { seat } = player;
      const onTurn = seat === game.turn;
      const choosing = !playing && onTurn && own.includes(seat) && game.phase === "reroll";
      const note = noteOn(player, settled, events);
      this.#seats[seat].element.hidden = player.status === "empty";
      this.#seats[seat].show(player, {
        ...identify(game, player, own),
        note,
        // During a round, the bet takes its place.
        gain: hasUnequalPurses(game) && !player.bet ? gainOf(player) : 0,
        classes: {
          "on-turn": onTurn,
          won: (game.result ?? settled)?.winner === seat && !isVoid(game),
          // If nobody turned up, the seat whose clock ran out is no more absent than the others.
          idle: (Boolean(note) || !isSeated(player)) && !isUnattended(game),
          vacant: !isSeated(player),
          compact: crowded && (seat !== this.#near || !inPlay)
        },
        markable: choosing && !busy,
        marked: choosing ? marked : picked?.seat === seat ? picked.indices : [],
        removable: isHosting(state, own) && player.kind === "remote" && isSeated(player)
      });
    }
  }
  tumble({ seat, indices }) {
    this.#seats[seat].tumble(indices);
  }
  showAway(seat, isAway) {
    this.#seats[seat].showAway(isAway);
  }
  showReaction(seat, code) {
    this.#seats[seat].showReaction(code);
  }
  // Two players who share a screen keep their places. With more, whoever is on turn sits nearest.
  #arrange({ players, turn }, own) {
    const fixed = !own.length || own.length === 2 && players.length === 2;
    const last = players.findLastIndex(({ status: status2 }) => status2 !== "empty");
    const near = fixed ? last : own.includes(turn) ? turn : this.#near ?? own[0];
    if (near === this.#near) return;
    this.#near = near;
    const elements = this.#seats.map(({ element }) => element);
    byId("far-seats").append(...elements.slice(near + 1), ...elements.slice(0, near));
    byId("outcome").after(elements[near]);
  }
};
function identify(game, player, own) {
  const { seat, name, level } = player;
  if (!isSeated(player) && !game.previous_game_id && name === `Player ${seat + 1}`) {
    return { name: "Free seat", label: "Free seat", tags: [] };
  }
  const place = game.players.length > 2 && !isVoid(game) && game.result?.places?.[seat];
  const tags = [
    seatNumberIfNeeded(game, seat),
    isYou(seat, own) && game.players.length > 1 && "you",
    place ? ordinal(place) : level,
    !isSeated(player) && !game.result && "awaited"
  ];
  return { name, label: nameOf(game, seat), tags: tags.filter(Boolean) };
}
function noteOn(player, settled, events) {
  const { seat, status: status2, hand } = player;
  if (hasTimedOut(seat, events)) return "Timed out";
  if (status2 === "left" && wasRemoved(seat, events)) return "Removed";
  if (status2 === "out" && hand) return null;
  return NOTES[status2] ?? (hasFolded(player, settled) ? NOTES.folded : null);
}

// page/table/table.js
var Table = class {
  #live;
  #ruleset;
  #departures;
  #seats;
  #company;
  #controls;
  #keyboard;
  #leaving;
  #outcome;
  #clock;
  #ranking;
  #history;
  #shown = {};
  /** `past` is the latest events, and `departures` the earlier ones in which seats left. */
  constructor(live, { ruleset, past, departures }, commands, { signal, fail }) {
    this.#live = live;
    this.#ruleset = ruleset;
    this.#departures = departures;
    this.#seats = new Seats(live, commands);
    this.#company = new Company(live, this.#seats, signal);
    this.#controls = new Controls(commands);
    this.#keyboard = new Keyboard(byId("game"), signal);
    this.#leaving = new Leaving(live, commands.leave);
    this.#outcome = new Outcome(live, fail);
    this.#clock = new TurnClock(live, signal);
    this.#ranking = new Ranking(ruleset, live.state.mode === "credits");
    this.#history = new History(live, past, fail);
    live.onPresence((presence) => this.#showPresence(presence));
  }
  show(source, choice, busy) {
    const scene = { ...source, game: gameAsSeen(source, this.#live) };
    const { game, event, played, playing } = scene;
    const events = [...this.#departures, ...played];
    const fresh = source !== this.#shown.source;
    const settled = game.last_round?.round === roundOnTable(played) ? game.last_round : null;
    const { marked, advice } = playing ? { marked: [], advice: null } : choice;
    const warning = this.#warningFor(scene);
    this.#keyboard.keepingFocus(() => {
      this.#seats.show(scene, { settled, events, marked, busy });
      this.#controls.show(game, this.#live.seats, marked, busy);
      this.#leaving.show(played);
      showInvitation(this.#live);
    });
    if (fresh && event && isThrow(event)) this.#seats.tumble(event);
    byId("table").setAttribute("aria-busy", busy);
    this.#company.show();
    this.#showHead(scene);
    this.#outcome.show(scene, { settled, advice });
    this.#showPrompt(scene, events, fresh, warning);
    this.#clock.show();
    this.#ranking.show(game, settled);
    this.#history.show(game, played);
    if (advice !== this.#shown.advice) showHint(advice, game, this.#ruleset);
    this.#shown = { source, scene, events, advice, warning };
  }
  // The controls are not drawn again, since a finger may be on one.
  #showPresence(presence) {
    const { scene, events, warning } = this.#shown;
    this.#company.follow(presence);
    if (!scene) return;
    this.#company.show();
    this.#showTerms(scene.game);
    this.#showPrompt(scene, events, false, warning);
  }
  #showTerms(game) {
    const terms = [
      isWatching(game, this.#live.seats) && !isCalledOff(game) && "Watching",
      describeWatchers(this.#company.watchers),
      describeRated(game),
      game.hidden && "Hidden dice",
      game.wins && `First to ${count(game.wins, "win")}`,
      game.rules.wild && describeWild(game.rules),
      namedPoolOf(game),
      this.#ruleset.name
    ];
    byId("terms").textContent = terms.filter(Boolean).join(" · ");
  }
  #showHead({ game, playing }) {
    const { seats } = this.#live;
    byId("round").textContent = describeProgress(game);
    this.#showTerms(game);
    byId("table").classList.toggle("waiting", game.phase === "waiting" || isCalledOff(game));
    byId("game").classList.toggle("called-off", isCalledOff(game));
    byId("table").classList.toggle("to-wins", game.wins !== null);
    if (isCancelled(game)) setTitle("Cancelled");
    else setTitle(!playing && game.turn_deadline && seats.includes(game.turn) ? "Your turn" : "");
  }
  #showPrompt(scene, events, fresh, warning) {
    const text2 = this.#promptFor(scene, events);
    byId("prompt").textContent = scene.event?.type === "round_settled" ? "" : text2;
    if (fresh && text2) announce(text2);
    if (!warning) return;
    byId("prompt").prepend(html("strong", { class: "warning" }, `${warning} `));
    if (warning === this.#shown.warning) return;
    announce(warning);
    alertIfHidden("You missed a move");
  }
  #warningFor({ game, played }) {
    const { seat, seats } = this.#live;
    const isAtRisk = seat !== null && !game.result && isInGame(game.players[seat]);
    return isAtRisk && game.grace_moves ? describeGraceLeft(game, seat, seats, played) : null;
  }
  #promptFor({ game, event, picked, playing }, events) {
    if (picked) return `${nameOf(game, picked.seat)} picks dice to throw again…`;
    if (playing) return describeEvent(event, game) ?? "";
    if (game.next_game_id) return "There is a rematch.";
    if (!game.result) {
      const turn = describeTurn(game, this.#live.seats, events);
      const isAway = game.turn !== null && this.#company.isAway(game.turn);
      return isAway ? `${turn} ${AWAITED_IS_AWAY}` : turn;
    }
    const last = game.last_round;
    return last?.round === game.round ? describeRound(last, game) : "";
  }
};
function describeProgress(game) {
  if (game.phase === "waiting") return "Not begun";
  if (isCalledOff(game)) return "Not played";
  return game.rounds ? `Round ${game.round} of ${game.rounds}` : `Round ${game.round}`;
}

// page/screens/game.js
async function showGame(id, { signal, fail }) {
  const live = await takeOver(id, signal);
  const meanwhile = [];
  const stop = live.subscribe((_, events) => meanwhile.push(...events), fail);
  const [ruleset, latest] = await Promise.all([
    rulesetOf(live.state.ruleset, signal),
    live.history({ limit: EVENTS_PER_PAGE2 }),
    isArranged(live.state) && traceSeries(live.state, (each) => service.game(each, { signal }))
  ]);
  const departures = await earlierDepartures(live, latest);
  stop();
  signal.throwIfAborted();
  mountScreen("game-screen");
  const past = [...latest, ...meanwhile];
  new GameScreen(live, { ruleset, past, departures }, { signal, fail }).start();
}
var GameScreen = class {
  #signal;
  #fail;
  #live;
  #playback;
  #table;
  #choice = new Choice();
  #busy = false;
  #leaving = false;
  #maySearchUnasked;
  #before;
  constructor(live, loaded, { signal, fail }) {
    this.#signal = signal;
    this.#fail = fail;
    this.#live = live;
    this.#maySearchUnasked = !live.state.result;
    this.#before = { game: live.state, seats: live.seats };
    this.#playback = new Playback(live, loaded.past, () => this.#show(), signal);
    this.#table = new Table(live, loaded, this.#commands(), { signal, fail });
  }
  start() {
    this.#live.subscribe((game, events) => this.#follow(game, events), this.#fail);
    const options = { signal: this.#signal };
    document.addEventListener("visibilitychange", () => noteWhetherSeen(this.#live), options);
  }
  #commands() {
    const live = this.#live;
    const move = (make) => (amount) => {
      clearNotice();
      this.#request(() => make(amount));
    };
    return {
      bet: move((amount) => live.bet(amount)),
      roll: move(() => live.roll()),
      reroll: move(() => live.reroll(this.#choice.marked)),
      keep: move(() => live.reroll([])),
      call: move(() => live.call()),
      raise: move((amount) => live.raise(amount)),
      fold: move(() => live.fold()),
      start: move(() => live.start()),
      remove: move((seat) => live.quit({ seat })),
      leave: (seat) => this.#leave(seat),
      mark: (index) => {
        this.#choice.toggle(index);
        this.#show();
      },
      hint: () => this.#request(() => this.#choice.takeAdvice(live)),
      review: () => goTo({ review: live.id }),
      check: () => this.#request(() => showCheck(live)),
      rematch: move(async () => enter(await live.rematch(), this.#signal)),
      search: move(() => this.#searchAgain()),
      sit: move(async () => (await service.join(live.id)).close())
    };
  }
  // Bypasses `#request`: a confirmed quit must be sent even while another request is in flight.
  async #leave(seat) {
    clearNotice();
    this.#leaving = true;
    try {
      const { phase, result } = await this.#live.quit({ seat });
      if (phase === "waiting" || result?.reason === "unmatched") goTo();
    } catch (error) {
      this.#leaving = false;
      if (error.code !== "version_mismatch") return this.#fail(error);
      showNotice("The game began just before you left, so you are still in it.");
    }
  }
  async #searchAgain(notice) {
    const live = this.#live;
    if (live.actions.includes("quit")) await live.quit();
    const next = await service.match(readPool(seriesPoolOf(live.state)));
    if (next.state.phase !== "waiting") alertIfHidden("The game has begun");
    enter(next, this.#signal, notice);
  }
  #replaceNoShows({ game, played }) {
    const { seat } = this.#live;
    const absent = noShows(game, seat, played);
    if (!absent.length) return;
    this.#maySearchUnasked = false;
    this.#request(() => this.#searchAgain(describeNoShows(game, seat, absent, played)));
  }
  #follow(game, events) {
    const live = this.#live;
    const news2 = describeNews(this.#before.game, game, live.seats);
    const lost = this.#before.seats.find((seat) => !live.seats.includes(seat));
    this.#before = { game, seats: live.seats };
    if (news2) alertIfHidden(news2);
    if (lost !== void 0 && !this.#leaving) {
      const why = wasRemoved(lost, events) ? `${YOU_WERE_REMOVED} ` : "";
      showNotice(`${why}You no longer have a seat here.`);
    }
    noteWhetherAwaited(live);
    const staying = readAddress().game === live.id;
    if (staying && (live.invite || game.phase !== "waiting")) {
      replaceAddress(live.link(addressOf()));
    }
    this.#choice.follow(game);
    this.#playback.add(game, events).catch(this.#fail);
  }
  /** One request at a time, with the controls locked meanwhile. */
  async #request(send) {
    if (this.#busy) return;
    this.#busy = true;
    this.#show();
    await send().catch(this.#fail);
    this.#busy = false;
    this.#show();
  }
  #show() {
    if (this.#signal.aborted) return;
    const { scene } = this.#playback;
    const busy = this.#busy || scene.playing;
    this.#table.show(scene, this.#choice, busy);
    if (!busy && !this.#leaving && this.#maySearchUnasked) this.#replaceNoShows(scene);
  }
};

// page/forms/hand-list.js
var LOSS = -1;
var HandList = class {
  #rows = /* @__PURE__ */ new Map();
  #list = byId("hands");
  #onChange;
  // Whether the payouts were typed or came with the rules, and so are no mere suggestion.
  #hasChosenPayouts = false;
  /** `labels` has every category that there is, in the usual order. */
  constructor(labels, onChange) {
    this.#onChange = onChange;
    for (const [category, label] of labels)
      this.#rows.set(category, this.#drawRow(category, label));
    this.#list.append(...[...this.#rows.values()].map(({ element }) => element));
  }
  /** The ticked hands, best first. An empty payout is "", since null would mean "no payouts". */
  read() {
    return this.#ticked().map(({ category, payout: payout2 }) => ({
      category,
      payout: payout2.value && payout2.valueAsNumber
    }));
  }
  /** The categories that are ticked, or would be if the dice allowed, best first. */
  wanted() {
    return this.#inOrder().filter(({ counts: counts2, ruledOut }) => counts2.checked || ruledOut).map(({ category }) => category);
  }
  /**
   * Ticks and orders the rows as in `ruleset`. The others stay where they are, and those in
   * `ruledOut` are still wanted.
   */
  fill({ categories, modes }, ruledOut) {
    const listed2 = categories.map(({ category }) => this.#rows.get(category));
    const elements = listed2.map(({ element }) => element);
    const order = this.#inOrder().map(
      (row) => listed2.includes(row) ? elements.shift() : row.element
    );
    this.#list.append(...order);
    for (const row of this.#rows.values()) {
      row.counts.checked = listed2.includes(row);
      row.ruledOut = !row.counts.checked && ruledOut.includes(row.category);
    }
    this.#setPayouts(categories.map(({ payout: payout2 }) => payout2 ?? 0));
    this.#hasChosenPayouts = modes.includes("credits");
  }
  /**
   * After a change of dice, unticks the wanted hands that are `unreachable`, and ticks the rest.
   * A ticked hand that is only too low in the list stays, so that the author is told to move it.
   */
  fitToDice(unreachable) {
    for (const category of this.wanted()) {
      const row = this.#rows.get(category);
      const found = unreachable.find((each) => each.category === category);
      row.ruledOut = Boolean(found) && (row.ruledOut || !found.can_reorder);
      row.counts.checked = !row.ruledOut;
    }
  }
  /** The worst hand loses the stake, and each better one pays a credit more. */
  suggestPayouts() {
    if (this.#hasChosenPayouts) return;
    const worstFirst = this.#ticked().map((_, rank) => rank || LOSS);
    this.#setPayouts(worstFirst.reverse());
  }
  /** The payout box or else the checkbox of a hand, by its position among the ticked ones. */
  controlAt({ index, part }) {
    return this.#ticked()[index][part === "payout" ? "payout" : "counts"];
  }
  /** Clears the odds if `odds` is null. */
  showOdds(odds) {
    for (const { category, chance } of this.#rows.values()) {
      const found = odds?.categories.find((each) => each.category === category);
      chance.replaceChildren(
        ...found ? [drawBar(found.probability), percent(found.probability)] : []
      );
    }
  }
  #inOrder() {
    return [...this.#list.children].map(({ dataset }) => this.#rows.get(dataset.category));
  }
  #ticked() {
    return this.#inOrder().filter(({ counts: counts2 }) => counts2.checked);
  }
  /** `payouts` are for the ticked hands. Any other pays what the next ticked hand below it does. */
  #setPayouts(payouts) {
    let next = 0;
    for (const { counts: counts2, payout: payout2 } of this.#inOrder()) {
      payout2.value = payouts[next] ?? LOSS;
      if (counts2.checked) next += 1;
    }
  }
  #drawRow(category, label) {
    const counts2 = html("input", { type: "checkbox", name: "counts" });
    const limits = { min: LOSS, max: 1e3, value: 0, required: "", "aria-label": `${label} pays` };
    const payout2 = html("input", { type: "number", name: "payout", ...limits });
    const chance = html("span", { class: "chance" });
    const element = html("li", { "data-category": category }, html("label", {}, counts2, label));
    const arrow = (symbol, direction, move) => {
      const attributes = {
        type: "button",
        class: "arrow",
        "aria-label": `Move ${label} ${direction}`
      };
      return Object.assign(html("button", attributes, symbol), { onclick: move });
    };
    const swap = (neighbour, side) => {
      if (!neighbour) return;
      element[side](neighbour);
      this.#onChange();
    };
    element.append(
      chance,
      payout2,
      arrow("↑", "up", () => swap(element.previousElementSibling, "after")),
      arrow("↓", "down", () => swap(element.nextElementSibling, "before"))
    );
    const row = { category, element, counts: counts2, payout: payout2, chance, ruledOut: false };
    counts2.oninput = () => row.ruledOut = false;
    payout2.oninput = () => this.#hasChosenPayouts = true;
    return row;
  }
};

// page/forms/refused-fields.js
function markRefused(control, messageId) {
  control.setAttribute("aria-invalid", true);
  control.setAttribute("aria-describedby", messageId);
}
function clearRefused(container) {
  for (const control of container.querySelectorAll("[aria-invalid]")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
  for (const message of container.querySelectorAll(".reason")) message.remove();
}
function showRefused(form, errors) {
  const refused = new Map(errors.map((error2) => [controlAt(error2.pointer, form), error2]));
  refused.delete(void 0);
  if (!refused.size) return false;
  for (const [control, error2] of refused) explain(control, describeField(error2));
  const [[first, error]] = refused;
  if (first === document.activeElement) announce(describeField(error));
  first.focus();
  first.parentElement.scrollIntoView({ block: "nearest" });
  return true;
}
function controlAt(pointer, form) {
  if (!pointer) return void 0;
  const controls = [...form.elements].filter(
    (each) => !each.closest("[hidden]") && (each.type !== "radio" || each.checked)
  );
  return controls.find(({ dataset }) => dataset.pointer === pointer) ?? controls.find(({ name }) => name === pointer.split("/").at(-1));
}
function explain(control, text2) {
  const id = `${control.name}-reason`;
  control.before(html("small", { id, class: "reason refused", "aria-hidden": true }, text2));
  markRefused(control, id);
}

// page/words/house-rules.js
var NEEDS_A_HAND = "Tick at least one hand.";
var NEEDS_PAYOUTS = "To play these rules for credits, tick “Payouts”.";
var ADVICE = {
  out_of_range: ({ min, max }, { hand }) => `${hand} needs a payout: a whole number from ${signed(min)} to ${max.toLocaleString("en")}.`,
  category_unreachable: adviseOnUnreachable,
  hand_without_category: adviseOnMissing
};
function rowAtFault(problem) {
  const [, field, index, part] = problem.errors?.[0]?.pointer?.split("/") ?? [];
  return field === "categories" ? { index, part } : null;
}
function describeRefusal(problem, { categories, labels, faces }) {
  const row = rowAtFault(problem);
  const { code, values } = problem.errors?.[0] ?? {};
  if (!row || !ADVICE[code]) return describeProblem(problem);
  return ADVICE[code](values, { hand: labels.get(categories[row.index]), labels, faces });
}
function describeUnpaid(chosen, used) {
  return `There are no payouts in ${chosen.name}, so this game uses ${used.name}.`;
}
function describeReplacing(saved) {
  return `This browser keeps one set of house rules, so you lose yours: ${describeRules(saved)}.`;
}
function adviseOnUnreachable({ taken_by: takenBy, can_reorder: canReorder }, { hand, labels }) {
  if (!takenBy) return `These dice cannot make ${hand}. Untick it, or change the dice.`;
  const advice = canReorder ? `Move it above ${labels.get(takenBy)}, or untick it.` : "Each one that fits it makes a higher hand, so untick it.";
  return `No throw would count as ${hand}. ${advice}`;
}
function adviseOnMissing({ dice }, { faces }) {
  const allDiffer = new Set(dice).size === dice.length;
  const fitting = allDiffer ? "“Highest Card”" : "a hand that it fits";
  const fault = `The throw ${spell(dice, { faces })} would make no hand.`;
  return `${fault} Tick ${fitting}, or tick “Nothing” and keep it last.`;
}

// page/forms/replacing-rules.js
function askToReplace(saved, replace) {
  const dialog = (
    /** @type {HTMLDialogElement} */
    byId("replacing")
  );
  const element = (id) => (
    /** @type {HTMLElement} */
    byId(id)
  );
  element("replacing-cost").textContent = describeReplacing(saved);
  element("keep").onclick = () => dialog.close();
  element("replace").onclick = replace;
  dialog.showModal();
}

// page/forms/ruled-out.js
async function findUnreachable(dice, categories, signal) {
  try {
    await service.createRuleset({ ...dice, categories }, { signal });
    return [];
  } catch (error) {
    if (error.code !== "invalid_request") throw error;
    const unreachable = error.errors.filter(({ code }) => code === "category_unreachable");
    return unreachable.map(({ values }) => values);
  }
}
async function findRuledOut({ dice_count, sides, wild }, usual, signal) {
  const dice = { dice_count, sides, wild: wild ?? 0 };
  const inherited = await service.createRuleset({ ...dice, based_on: usual.id }, { signal });
  return namesIn(usual).filter((category) => !namesIn(inherited).includes(category));
}
var namesIn = ({ categories }) => categories.map(({ category }) => category);

// page/forms/rules-form.js
var CARDS = ["9", "10", "J", "Q", "K", "A"];
var TIE_BREAKS = { dice: "All dice decide", groups: "Spare dice do not count", none: "They tie" };
var LABELS = {
  dice_count: "Dice",
  sides: "Sides",
  rerolls: "Rerolls",
  face_style: "Faces",
  wild: "Wild face"
};
function facesOf({ sides, face_style: style }) {
  return sides === CARDS.length && style === "cards" ? CARDS : range(1, sides);
}
var RulesForm = class {
  #fields;
  constructor(form) {
    const selects = Object.entries(LABELS).map(
      ([name, label]) => drawField(label, html("select", { name }))
    );
    byId("dice-options").prepend(...selects);
    this.#fields = form.elements;
  }
  /** Each dropdown omits the options that the other choices rule out. */
  fill(rules) {
    const fill2 = (name, options) => fillSelect(this.#fields[name], options, rules[name]);
    const cardsFit = rules.sides === CARDS.length;
    const faces = facesOf(rules).map((face, index) => [index + 1, face]);
    fill2("dice_count", range(2, 5));
    fill2("sides", range(2, 10));
    fill2("rerolls", range(0, 3));
    fill2("face_style", [["numbers", "Numbers"], ...cardsFit ? [["cards", "Cards"]] : []]);
    fill2("wild", [[0, "None"], ...faces]);
    fill2("tie_break", Object.entries(TIE_BREAKS));
  }
  read() {
    const names = [...Object.keys(LABELS), "tie_break"];
    return Object.fromEntries(names.map((name) => [name, readSelect(this.#fields[name])]));
  }
};

// page/screens/house-rules.js
var DECIDE_HANDS = ["dice_count", "sides", "wild"];
async function showHouseRules(id, { signal }) {
  const builtIns2 = await builtInRulesets(signal);
  const { houseRules, ruleset: last } = preferences();
  const ruleset = await rulesetOf(id || houseRules?.id || last || builtIns2[0].id, signal);
  const isBuiltIn = builtIns2.includes(ruleset);
  const ruledOut = isBuiltIn ? [] : await findRuledOut(ruleset, builtIns2[0], signal);
  mountScreen("rules-screen");
  new Editor(builtIns2, signal).load(ruleset, { ruledOut, addPayouts: "payouts" in readAddress() });
}
var Editor = class {
  #form = document.querySelector("form");
  #dice = new RulesForm(this.#form);
  #hands;
  #builtIns;
  #edit = new AbortController();
  #ruleset;
  #loadedId;
  #labels;
  // The dice that the ticked hands were last fitted to.
  #fittedTo;
  constructor(builtIns2, signal) {
    this.#builtIns = builtIns2;
    signal.addEventListener("abort", () => this.#edit.abort());
    const rows = builtIns2.flatMap(({ categories }) => categories);
    this.#labels = new Map(rows.map(({ category }) => [category, labelOf(category, rows)]));
    this.#hands = new HandList(this.#labels, () => this.#check());
    const starts = builtIns2.map(({ id, name }) => [id, name]);
    fillSelect(this.#form.elements.start, [["", "…"], ...starts]);
    this.#form.oninput = ({ target }) => this.#onEdit(target);
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    this.#form.elements.retry.onclick = () => this.#check();
  }
  load(ruleset, { ruledOut = [], addPayouts = false } = {}) {
    this.#loadedId = ruleset.id;
    this.#form.elements.pays.checked = ruleset.modes.includes("credits") || addPayouts;
    this.#dice.fill(ruleset);
    this.#fittedTo = this.#dice.read();
    this.#hands.fill(ruleset, ruledOut);
    if (addPayouts) this.#hands.suggestPayouts();
    this.#check();
  }
  #onEdit(control) {
    if (control.name === "start") {
      const builtIn = this.#builtIns.find(({ id }) => id === control.value);
      return builtIn && this.load(builtIn);
    }
    this.#form.elements.start.value = "";
    if (control.name === "pays") this.#hands.suggestPayouts();
    this.#dice.fill(this.#dice.read());
    this.#check();
  }
  async #check() {
    this.#edit.abort();
    const { signal } = this.#edit = new AbortController();
    const dice = this.#dice.read();
    this.#form.ariaBusy = this.#form.elements.use.disabled = true;
    try {
      await this.#fitHands(dice, signal);
      const categories = this.#categories();
      if (categories.length) {
        const ruleset = await service.createRuleset({ ...dice, categories }, { signal });
        this.#accept(ruleset, await service.odds(ruleset.id, { signal }));
      } else {
        this.#hands.showOdds(null);
        this.#say(NEEDS_A_HAND, true);
      }
      this.#offerRetry(false);
    } catch (error) {
      if (signal.aborted) return;
      this.#refuse(error, dice);
      this.#offerRetry(error.code !== "invalid_request");
    }
    this.#form.ariaBusy = false;
  }
  /** So going from five dice to three unticks the full house, and going back ticks it again. */
  async #fitHands(dice, signal) {
    if (DECIDE_HANDS.every((name) => dice[name] === this.#fittedTo[name])) return;
    this.#hands.fitToDice(await findUnreachable(dice, this.#hands.wanted(), signal));
    this.#fittedTo = dice;
  }
  #categories() {
    const hands = this.#hands.read();
    return this.#form.elements.pays.checked ? hands : hands.map(({ category }) => category);
  }
  #accept(ruleset, odds) {
    this.#ruleset = ruleset;
    this.#hands.showOdds(odds);
    const playable = ruleset.modes.includes("credits") || preferences().way !== "credits";
    const summary = describeRules(ruleset);
    this.#say(playable ? summary : `${summary}. ${NEEDS_PAYOUTS}`, false);
    this.#form.elements.use.disabled = false;
    replaceAddress(addressOf({ rules: ruleset.id }));
  }
  #refuse(error, dice) {
    this.#hands.showOdds(null);
    const categories = this.#hands.read().map(({ category }) => category);
    const sent = { categories, labels: this.#labels, faces: facesOf(dice) };
    this.#say(describeRefusal(error, sent), true);
    const row = rowAtFault(error);
    if (row?.index) markRefused(this.#hands.controlAt(row), "verdict");
  }
  #say(text2, refused) {
    clearRefused(this.#form);
    byId("verdict").textContent = text2;
    byId("verdict").classList.toggle("refused", refused);
  }
  /** The button takes the place of "Use these rules", and hands its focus back. */
  #offerRetry(offered) {
    const { retry, use } = this.#form.elements;
    const hadFocus = retry === document.activeElement;
    retry.hidden = !offered;
    use.hidden = offered;
    if (hadFocus && !offered) use.focus();
  }
  /** Whoever began from the saved rules means to change them. */
  #submit() {
    const { houseRules: saved } = preferences();
    if (!saved || [this.#loadedId, this.#ruleset.id].includes(saved.id)) this.#use();
    else askToReplace(saved, () => this.#use());
  }
  #use() {
    const ruleset = this.#ruleset;
    const builtIn = this.#builtIns.some(({ id }) => id === ruleset.id);
    savePreferences({ ruleset: ruleset.id, houseRules: builtIn ? null : ruleset });
    goTo();
  }
};
var labelOf = (category, rows) => rows.find((row) => row.category === category).label;

// page/forms/submitting.js
function onSubmit(form, fail, send) {
  const submit = form.querySelector("[type=submit]");
  form.addEventListener("input", ({ target }) => {
    clearRefused(target.closest("fieldset") ?? target.parentElement);
  });
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.disabled) return;
    clearNotice();
    clearRefused(form);
    submit.disabled = true;
    try {
      await send();
    } catch (error) {
      submit.disabled = false;
      if (!showRefused(form, error.errors ?? [])) fail(error);
    }
  };
}

// page/screens/join.js
var NO_SEAT_TO_BE_HAD = ["game_full", "game_finished", "invalid_invite"];
async function showJoin(id, invite, { signal, fail }) {
  const { game, status: status2 } = await service.invitation(id, invite, { signal });
  if (status2 === "damaged") showNotice(PROBLEMS.invalid_invite);
  if (status2 === "closed") showNotice(game.result ? PROBLEMS.game_finished : PROBLEMS.game_full);
  if (status2 !== "open") return;
  const form = showInvitation2(game, await rulesetOf(game.ruleset, signal));
  await new Promise((resolve) => {
    onSubmit(form, fail, async () => {
      const name = form.elements.player.value.trim() || null;
      try {
        handOver(await service.join(id, invite, { name }), signal);
        savePreferences({ name });
      } catch (error) {
        if (!NO_SEAT_TO_BE_HAD.includes(error.code)) throw error;
        showError(error);
      }
      resolve();
    });
  });
  signal.throwIfAborted();
}
function showInvitation2(game, ruleset) {
  mountScreen("join-screen");
  showHeroDice(ruleset);
  const { players } = game;
  byId("host").textContent = nameOf(game, 0);
  byId("occasion").textContent = game.mode === "duel" ? "a duel" : `a table of ${players.length}`;
  byId("terms").textContent = describeTerms(game, ruleset);
  byId("watch").href = addressOf({ game: game.id });
  const form = document.querySelector("form");
  form.elements.player.dataset.pointer = "/name";
  form.elements.player.value = preferences().name ?? "";
  form.elements.player.placeholder = players.find((each) => !isSeated(each)).name;
  return form;
}

// page/screens/leaderboard.js
async function showLeaderboard(wanted, { signal, fail }) {
  const played = await playedPools(signal);
  const first = await service.leaderboard({ pool: wanted || played[0] }, { signal });
  const groups = await drawPoolGroups(played, first.pool, signal);
  mountScreen("leaderboard-screen");
  const select = byId("pool");
  select.append(...groups);
  select.value = first.pool;
  let shown = first;
  async function load(query) {
    const page = await service.leaderboard(query, { signal });
    const isNext = page.pool === shown.pool && query.cursor === shown.next_cursor;
    if (page.pool !== select.value || query.cursor && !isNext) return;
    shown = page;
    if (!query.cursor) byId("leaders").replaceChildren();
    replaceAddress(addressOf({ leaderboard: shown.pool }));
    showBoard(shown);
  }
  select.onchange = () => load({ pool: select.value }).catch((error) => {
    select.value = shown.pool;
    fail(error);
  });
  byId("more").onclick = () => load({ pool: shown.pool, cursor: shown.next_cursor }).catch(fail);
  showBoard(shown);
}
async function playedPools(signal) {
  const me = await service.me({ signal });
  if (!me) return [];
  const { games } = await service.myGames({}, { signal });
  const begun = games.filter((game) => game.pool && game.phase !== "waiting" && !isCalledOff(game));
  return [...new Set([...begun, ...me.ratings].map(({ pool }) => pool))];
}
async function drawPoolGroups(played, current, signal) {
  const rulesets = await offeredRulesets(signal);
  const usual = rulesets.map((ruleset) => [ruleset.name, usualPools(ruleset).map(poolName)]);
  const isListed = [...played, ...usual.flatMap(([, pools2]) => pools2)].includes(current);
  const groups = [["You have played", played], ["Other", isListed ? [] : [current]], ...usual];
  async function drawOption(name) {
    if (!isMatchPool(name)) return new Option(name, name);
    const pool = readPool(name);
    const offered = rulesets.find(({ id }) => id === pool.ruleset);
    return new Option(describePool(pool, offered ?? await rulesetOf(pool.ruleset, signal)), name);
  }
  async function drawGroup([label, pools2]) {
    return html("optgroup", { label }, ...await Promise.all(pools2.map(drawOption)));
  }
  return Promise.all(groups.filter(([, pools2]) => pools2.length).map(drawGroup));
}
function showBoard({ pool, players, you, next_cursor: cursor }) {
  const isOwn = ({ id }) => id === you?.id;
  byId("leaders").append(...players.map((player) => drawLeader(player, isOwn(player))));
  const farDown = you && !byId("leaders").querySelector(".own") ? [you] : [];
  byId("about-matches").hidden = byId("play-now").hidden = !isMatchPool(pool);
  byId("about-named").hidden = isMatchPool(pool);
  byId("own-place").textContent = describePlace(you);
  byId("far-down").replaceChildren(...farDown.map((player) => drawLeader(player, true)));
  byId("more").hidden = !cursor;
}
function drawLeader({ place, name, rating, rated_games: games, wins }, own) {
  const cells = [rating, games, wins].map((figure) => html("td", {}, String(figure)));
  return html(
    "tr",
    { class: own ? "own" : void 0 },
    html("td", {}, String(place)),
    html(
      "th",
      { scope: "row" },
      html("bdi", {}, name),
      own && html("span", { class: "tag" }, "you")
    ),
    ...cells
  );
}

// page/screens/loading.js
var showLoading = () => mountScreen("loading-screen");
function showFailure(error, retry, signal) {
  mountScreen("failure-screen");
  byId("failure").textContent = describeProblem(error);
  byId("retry").onclick = retry;
  addEventListener("online", retry, { signal });
}

// page/game-list.js
var isWorthListing = (entry) => !isUnacceptedRematch(entry, service.now());
var GameList = class {
  #entries = /* @__PURE__ */ new Map();
  #hasPlayer;
  #signal;
  // Of the next page of finished games: undefined before the first, and null after the last.
  #cursor;
  constructor(hasPlayer, signal) {
    this.#hasPlayer = hasPlayer;
    this.#signal = signal;
  }
  /** `{ game, seats }`, newest first. */
  get entries() {
    const entries = [...this.#entries.values()].filter(isWorthListing);
    return entries.sort((a, b) => b.game.created_at.localeCompare(a.game.created_at));
  }
  get hasEarlier() {
    return Boolean(this.#cursor);
  }
  /** Finished games stay, so that earlier pages are not lost. */
  async refresh() {
    const [saved, open, finished] = await Promise.all([
      service.savedGames({ signal: this.#signal }),
      this.#fetch({ status: "open", limit: 100 }),
      this.#fetch({ status: "finished" })
    ]);
    this.#entries = new Map([...this.#entries].filter(([, { game }]) => game.result));
    this.#add([...saved, ...open.entries, ...finished.entries]);
    if (this.#cursor === void 0) this.#cursor = finished.cursor;
    await this.#loadFinalEvents();
  }
  async loadEarlier() {
    const { entries, cursor } = await this.#fetch({ status: "finished", cursor: this.#cursor });
    this.#add(entries);
    this.#cursor = cursor;
    await this.#loadFinalEvents();
  }
  /** Takes one small request for each rated game, or online one that was quit, when it is new. */
  #loadFinalEvents() {
    return Promise.all(this.entries.map(({ game }) => loadFinalEvent(game, this.#signal)));
  }
  async #fetch(query) {
    if (!this.#hasPlayer) return { entries: [], cursor: null };
    const { games, next_cursor: cursor } = await service.myGames(query, { signal: this.#signal });
    return { entries: games.map((game) => ({ game, seats: seatsIn(game) })), cursor };
  }
  #add(entries) {
    for (const entry of entries) this.#entries.set(entry.game.id, entry);
  }
};
function seatsIn(game) {
  if (isOnline(game)) return [game.seat];
  return game.players.filter(({ kind }) => kind === "local").map(({ seat }) => seat);
}

// page/screens/my-games.js
var WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
var SHORTEST_PAUSE = 4e3;
var PAUSE_PER_GAME = 400;
async function showMyGames({ signal, fail }) {
  const me = await service.me({ signal });
  const list = new GameList(me !== null, signal);
  await list.refresh();
  mountScreen("games-screen");
  showList(list);
  byId("more").onclick = () => list.loadEarlier().then(() => showList(list), fail);
  if (me) showPlayer(me, { signal, fail });
  const ticking = setInterval(showClocks, 250);
  signal.addEventListener("abort", () => clearInterval(ticking));
  keepCurrent(list, signal);
}
async function keepCurrent(list, signal) {
  let wake;
  document.addEventListener("visibilitychange", () => wake(), { signal });
  while (!signal.aborted) {
    const inPlay = list.entries.filter(({ game }) => !game.result).length;
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, Math.max(SHORTEST_PAUSE, inPlay * PAUSE_PER_GAME));
    });
    if (document.hidden || signal.aborted) continue;
    await list.refresh().catch(() => {
    });
    if (!signal.aborted) showList(list);
  }
}
function showList({ entries, hasEarlier }) {
  const focused = document.activeElement.closest(".games a")?.href;
  const open = entries.filter(({ game }) => !game.result);
  const past = entries.filter(({ game }) => game.result);
  showEntries(byId("open-games"), open);
  showEntries(byId("past-games"), past);
  byId("more").hidden = !hasEarlier;
  showClocks();
  const links = [...document.querySelectorAll(".games a")];
  links.find(({ href }) => href === focused)?.focus({ preventScroll: true });
}
function showEntries(element, entries) {
  const versionOf = (game) => [game.id, game.version, game.turn_deadline, finalEventOf(game)?.seq];
  const versions = String(entries.map(({ game }) => versionOf(game)));
  if (versions === element.dataset.versions) return;
  element.dataset.versions = versions;
  element.replaceChildren(...entries.map(drawEntry));
}
function drawEntry({ game, seats }) {
  const ownTurn = seats.includes(game.turn);
  const about = [
    WHEN.format(new Date(game.created_at)),
    game.turn_seconds && !game.result && `${duration(game.turn_seconds)} a move`,
    game.rated && !game.result && "Rated",
    namedPoolOf(game),
    game.hidden && "Hidden dice",
    describeRules(game.rules)
  ];
  const clock = game.turn_deadline && html("time", { class: "tag", datetime: game.turn_deadline });
  const ending = game.result && describeListedEnd(game, seats, finalEventOf(game));
  const link2 = html(
    "a",
    { href: addressOf({ game: game.id }) },
    html("strong", {}, describeOpponents(game, seats)),
    html(
      "span",
      { class: ownTurn ? "state due" : "state" },
      describeState(game, seats),
      " ",
      clock
    ),
    ending && html("span", { class: "ending" }, ending),
    html("small", {}, about.filter(Boolean).join(" · "))
  );
  return html("li", {}, link2);
}
function describeState(game, seats) {
  if (game.result) return gameHeadline(game);
  if (game.phase === "waiting") return "Not begun";
  if (isWatching(game, seats)) return "Begun without you";
  if (!seats.some((seat) => isInGame(game.players[seat]))) return "You are out";
  return seats.includes(game.turn) ? `Your turn, round ${game.round}` : `Round ${game.round}`;
}
function showClocks() {
  for (const clock of document.querySelectorAll(".games time")) {
    const seconds = Math.round((Date.parse(clock.dateTime) - service.now()) / 1e3);
    clock.textContent = `${countdown(Math.max(0, seconds))} left`;
  }
}
function showPlayer({ name, ratings }, { signal, fail }) {
  const rated = ratings.reduce((sum2, each) => sum2 + each.rated_games, 0);
  byId("player").hidden = false;
  byId("player-name").textContent = name;
  byId("player-record").textContent = count(rated, "rated game");
  byId("forget").onclick = () => byId("forgetting").showModal();
  byId("keep").onclick = () => byId("forgetting").close();
  byId("delete").onclick = () => {
    byId("forgetting").close();
    service.deletePlayer({ signal }).then(() => goTo(), fail);
  };
}

// page/puzzle/progress.js
var POSITIONS = 5;
var keyOf = (date) => `poker-dice:puzzle:${date}`;
var unsaved = /* @__PURE__ */ new Map();
function loadProgress(date) {
  const saved = unsaved.get(date) ?? read2(date);
  return Array.isArray(saved?.answers) ? saved : { answers: [], onTime: false };
}
function openProgress(date) {
  if (date !== today() || loadProgress(date).onTime) return;
  saveProgress(date, { answers: [], onTime: true, utcOffset: utcOffset() });
}
var saveAnswers = (date, answers) => saveProgress(date, { ...loadProgress(date), answers });
function timingOf(date) {
  return { isToday: date === today(), isPast: date < today(), onTime: loadProgress(date).onTime };
}
var isFinished = ({ answers }) => answers.length === POSITIONS;
function saveProgress(date, progress) {
  try {
    localStorage.setItem(keyOf(date), JSON.stringify(progress));
    unsaved.delete(date);
  } catch {
    unsaved.set(date, progress);
  }
}
function read2(date) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(date)));
  } catch {
    return null;
  }
}

// page/puzzle/attempt.js
var Attempt = class {
  date;
  ruleset;
  /** Each is `{ hand, rival }`, both as Scores. */
  positions;
  /** The API's PuzzleResult, or null before the first answer. */
  result = null;
  #signal;
  constructor(date, signal) {
    this.date = date;
    this.#signal = signal;
  }
  get answered() {
    return this.result?.decisions.length ?? 0;
  }
  get finished() {
    return this.answered === this.positions.length;
  }
  async load() {
    openProgress(this.date);
    const call = { signal: this.#signal };
    const { ruleset, positions } = await service.puzzle(this.date, {}, call);
    const score = (hands2) => service.scoreBatch({ ruleset, hands: hands2 }, call);
    const [rules, hands, rivals] = await Promise.all([
      rulesetOf(ruleset, this.#signal),
      score(positions.map(({ dice }) => dice)),
      score(positions.map(({ against }) => against))
    ]);
    this.ruleset = rules;
    this.positions = hands.map((hand, index) => ({ hand, rival: rivals[index] }));
    await this.#resume();
  }
  /** Answers the next position. Gives its graded decision, and the advice that explains it. */
  async answer(indices) {
    const index = this.answered;
    const { hand, rival } = this.positions[index];
    const question = { ruleset: this.ruleset.id, dice: hand.dice, against: rival.dice };
    const advice = await service.advise({ ...question, rerolls_left: 1 }, { signal: this.#signal });
    const saved = loadProgress(this.date).answers;
    const earlier = this.result?.decisions.map((decision) => decision.indices) ?? [];
    const answers = saved.length > index ? saved : [...earlier, indices];
    this.result = await this.#grade(answers);
    saveAnswers(this.date, answers);
    return { decision: this.result.decisions[index], advice };
  }
  async #resume() {
    const { answers } = loadProgress(this.date);
    if (!answers.length) return;
    try {
      this.result = await this.#grade(answers);
    } catch (error) {
      if (error.code !== "invalid_request") throw error;
      saveAnswers(this.date, []);
    }
  }
  #grade(answers) {
    const body = { ruleset: this.ruleset.id, answers };
    return service.answerPuzzle(this.date, body, { signal: this.#signal });
  }
};

// page/words/decisions.js
var GRADES = {
  best: "Best",
  good: "Good",
  inaccuracy: "Inaccuracy",
  mistake: "Mistake",
  blunder: "Blunder"
};
var keptOf = (dice, thrown) => dice.filter((_, index) => !thrown.includes(index));
function describeKept(dice, thrown, rules) {
  if (!thrown.length) return `all of ${spell(dice, rules)}`;
  return `${spell(keptOf(dice, thrown), rules) || "none"} out of ${spell(dice, rules)}`;
}
function nameChoice(dice, thrown, rules) {
  if (!thrown.length) return "Keeping the hand";
  if (thrown.length === dice.length) return "Rerolling all the dice";
  const kept = keptOf(dice, thrown);
  return `Keeping ${kept.length === 1 ? "only the " : ""}${spell(kept, rules)}`;
}
function describeDecision(decision, goal, rules) {
  const { dice, indices, value, best_indices: best, best_value: bestValue, grade } = decision;
  const isBest = grade === "best";
  const choice = nameChoice(dice, isBest ? indices : best, rules);
  const format = goal === "payout" ? (credits) => signed(rounded(credits, 2)) : percent;
  const worth = goal === "payout" ? `nets ${format(bestValue)} credits on average` : `wins ${format(bestValue)} of the time`;
  if (isBest) return `${choice} ${worth}, and nothing does better.`;
  if (format(value) === format(bestValue)) return `${choice} ${worth}, which is only just better.`;
  return `${choice} ${worth}, instead of ${format(value)}.`;
}
var describeAccuracy = (accuracy) => accuracy === null ? "–" : percent(accuracy / 100);

// page/words/puzzle.js
var RIVAL = "Rival";
var TASK = "Pick the dice to throw again, for the best chance to beat your rival.";
var FINISH_YESTERDAYS = "Finish yesterday’s puzzle";
var EARLY = "A puzzle opened before its day counts only if you play it again on that day.";
var LATE = "A puzzle opened after its day does not count towards a streak.";
var DAY2 = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
var namePuzzle = (date) => `Puzzle of ${DAY2.format(new Date(date))}`;
function describePosition(index, { hand, rival }, rules) {
  const [theirs, own] = [rival, hand].map((each) => describeHand(each, rules));
  return `Position ${index + 1}. Your rival has ${theirs}. You have ${own}.`;
}
function describeReason(ways) {
  const gain = ({ chances: [own2, best2] }) => best2 === void 0 ? own2 : best2 - own2;
  const { label, chances } = ways.reduce((a, b) => gain(b) > gain(a) ? b : a);
  const [own, best] = chances.map(percent);
  if (!best) return `Your likeliest way to win is ${label}, at ${own}.`;
  return `The best choice gains most from ${label}: ${best} against your ${own}.`;
}
function describeScore({ decisions, accuracy }) {
  const best = decisions.filter(({ grade }) => grade === "best").length;
  return `${best} of ${decisions.length} best, with ${Math.floor(accuracy)}% accuracy`;
}
function describeStreak(days, { isToday, isPast, onTime }) {
  return joinSentences(
    !onTime && (isPast ? LATE : EARLY),
    describeDays(days),
    isToday && onTime && "There is a new puzzle tomorrow."
  );
}
function describeToday({ days, doneToday }) {
  return joinSentences(doneToday && "Today’s puzzle is done.", describeDays(days));
}
function describeOtherDay({ isPast, onTime }) {
  if (onTime) return "This puzzle is from another day, but it still counts.";
  return isPast ? "This puzzle is from another day." : EARLY;
}
var describeFinishing = (atStake) => atStake ? "today to keep your streak." : "and it still counts.";
var describeDays = (days) => days > 0 && `Your streak is ${count(days, "day")}.`;
var joinSentences = (...sentences) => sentences.filter(Boolean).join(" ");

// page/puzzle/board.js
var Board = class {
  #attempt;
  #commands;
  #keyboard;
  #ranking;
  #rival;
  #own;
  constructor(attempt, commands, signal) {
    this.#attempt = attempt;
    this.#commands = commands;
    this.#keyboard = new Keyboard(byId("puzzle"), signal);
    this.#ranking = new Ranking(attempt.ruleset, false);
    this.#rival = new Seat(attempt.ruleset, {});
    this.#own = new Seat(attempt.ruleset, { onMark: commands.mark });
    byId("outcome").before(this.#rival.element);
    byId("outcome").after(this.#own.element);
  }
  /** `decision` is the graded answer, once there is one. */
  show({ index, marked, decision, busy }) {
    const { positions, ruleset } = this.#attempt;
    const { hand, rival } = positions[index];
    const players = [
      { seat: 0, name: "You", hand, credits: null },
      { seat: 1, name: RIVAL, hand: rival, credits: null }
    ];
    this.#keyboard.keepingFocus(() => {
      const markable = !decision && !busy;
      showSeat(this.#own, players[0], { tag: "1 reroll left", markable, marked });
      showSeat(this.#rival, players[1], { tag: "final hand", markable: false, marked: [] });
      byId("controls").replaceChildren(...this.#buttons(marked, decision, busy));
    });
    this.#ranking.show({ players });
    byId("table").setAttribute("aria-busy", busy);
    byId("position").textContent = `Position ${index + 1} of ${positions.length}`;
    byId("headline").textContent = decision ? GRADES[decision.grade] : "What would you reroll?";
    byId("explanation").textContent = decision ? describeDecision(decision, "win", ruleset) : TASK;
  }
  #buttons(marked, decision, busy) {
    const { answer, next } = this.#commands;
    if (decision) {
      const label2 = this.#attempt.finished ? "See your result" : "Next position";
      return [drawButton(label2, next, { key: "N", primary: true })];
    }
    const label = marked.length ? `Reroll ${marked.length}` : "Reroll";
    const disabled = busy || !marked.length;
    return [
      drawButton("Keep hand", () => answer([]), { key: "K", disabled: busy }),
      drawButton(label, () => answer(marked), { key: "R", primary: true, disabled })
    ];
  }
};
function showSeat(seat, player, { tag, markable, marked }) {
  const { name } = player;
  seat.show(player, { name, label: name, tags: [tag], classes: {}, markable, marked });
}

// page/puzzle/reminder.js
function drawReminder({ unfinished, atStake }) {
  if (!unfinished) return [];
  const link2 = html("a", { href: addressOf({ puzzle: unfinished }) }, FINISH_YESTERDAYS);
  return [link2, ` ${describeFinishing(atStake)}`];
}

// page/puzzle/streak.js
var LONGEST_GAP = 18 * 36e5;
var DATES_APART = [1, 2];
function loadStreak() {
  const now = loadDay(today());
  const yesterday = findDayBefore(now.onTime ? now : { date: now.date, utcOffset: utcOffset() });
  const unfinished = yesterday && !yesterday.finished ? yesterday : null;
  const earlier = countBackFrom(unfinished ? findDayBefore(unfinished) : yesterday);
  return {
    days: earlier + [now, ...loadDaysAhead(now)].filter(counts).length,
    doneToday: counts(now),
    unfinished: unfinished?.date ?? null,
    atStake: unfinished !== null && earlier > 0
  };
}
function countBackFrom(last) {
  let days = 0;
  for (let day = last; day?.finished; day = findDayBefore(day)) days += 1;
  return days;
}
function findDayBefore(day) {
  const previous = loadDay(addDays(day.date, -1));
  if (counts(previous)) return previous;
  const earlier = DATES_APART.map((skipped) => loadDay(addDays(previous.date, -skipped)));
  const acrossFlight = earlier.find((each) => each.onTime && isFlightBetween(each, day));
  return acrossFlight ?? (previous.onTime ? previous : void 0);
}
function isFlightBetween(earlier, later) {
  if (earlier.utcOffset === void 0 || later.utcOffset === void 0) return false;
  const end = startOf(addDays(earlier.date, 1), earlier.utcOffset);
  return startOf(later.date, later.utcOffset) - end <= LONGEST_GAP;
}
function loadDaysAhead({ date }) {
  const dates = DATES_APART.map((days) => addDays(date, days));
  return dates.filter((each) => each <= latestDate()).map(loadDay);
}
var counts = ({ onTime, finished }) => onTime && finished;
function loadDay(date) {
  const progress = loadProgress(date);
  const { onTime, utcOffset: offset } = progress;
  return { date, utcOffset: offset, onTime, finished: isFinished(progress) };
}

// page/decision.js
function drawDecision(decision, { title, who, rivals, goal, rules }) {
  const grade = html("span", { class: `grade ${decision.grade}` }, GRADES[decision.grade]);
  return html(
    "li",
    {},
    html("h3", {}, title, grade),
    drawKeeps(decision, { who, rivals, rules }),
    html("p", {}, describeDecision(decision, goal, rules))
  );
}
function drawKeeps(decision, { who, rivals = [], rules }) {
  const { dice, indices, best_indices: best, grade } = decision;
  const named = (name, verb) => [html("bdi", {}, name), ` ${verb}`];
  const drawRival = ({ name, dice: shown, final }) => drawRow2(named(name, final ? "had" : "had so far"), drawSmallHand(shown, rules));
  return html(
    "dl",
    { class: "keeps" },
    ...rivals.map(drawRival),
    drawRow2(named(who, "kept"), drawKept(dice, indices, rules)),
    grade !== "best" && drawRow2(["Best to keep"], drawKept(dice, best, rules))
  );
}
var drawRow2 = (label, hand) => html("div", {}, html("dt", {}, ...label), html("dd", {}, hand));
function drawKept(dice, thrown, rules) {
  const hand = drawSmallHand(dice, rules);
  hand.setAttribute("aria-label", describeKept(dice, thrown, rules));
  for (const index of thrown) hand.children[index].classList.add("thrown");
  return hand;
}

// page/puzzle/why.js
var NEGLIGIBLE = 1e-9;
function showWhy({ decision, advice }, rival, ruleset) {
  const optionFor = (indices) => advice.options.find((each) => `${each.indices}` === `${indices}`);
  const options = [optionFor(decision.indices)];
  if (decision.grade !== "best") options.push(optionFor(decision.best_indices));
  const ways = waysToWin(options, rival, ruleset);
  const total = { label: "In all", chances: options.map(({ value }) => value) };
  const headings = ["Wins with", ...["Yours", "Best"].slice(0, options.length)];
  const headingCells = headings.map((text2) => html("th", { scope: "col" }, text2));
  byId("decision").replaceChildren(drawKeeps(decision, { who: "You", rules: ruleset }));
  byId("reason").textContent = describeReason(ways);
  byId("ways-to-win").replaceChildren(
    html("thead", {}, html("tr", {}, ...headingCells)),
    html("tbody", {}, ...ways.map(drawRow3)),
    html("tfoot", {}, drawRow3(total))
  );
}
function waysToWin(options, rival, { categories }) {
  const rivalsRow = categories.findIndex(({ category }) => category === rival.category);
  const higher = categories.slice(0, rivalsRow).map(({ category, label }) => ({
    label,
    chances: options.map(({ odds }) => odds[category] ?? 0)
  }));
  const rest = options.map(
    ({ value }, column) => higher.reduce((left, { chances }) => left - chances[column], value)
  );
  const same2 = {
    label: `${rival.label} that beats theirs`,
    chances: rest.map((chance) => chance > NEGLIGIBLE ? chance : 0)
  };
  return [...higher, same2].filter(({ chances }) => chances.some(Boolean));
}
function drawRow3({ label, chances }) {
  const cells = chances.map((chance) => html("td", {}, percent(chance)));
  return html("tr", {}, html("th", { scope: "row" }, label), ...cells);
}

// page/puzzle/share.js
function offerSharing(text2) {
  const [field, status2] = [byId("share-text"), byId("share-status")];
  byId("share").onclick = async () => {
    if (await openShareSheet(text2)) return;
    Object.assign(field, { value: text2, hidden: false });
    const copied = await copyField(field);
    status2.textContent = copied ? "Copied. Paste it anywhere." : "Copy this text to share it.";
  };
}
async function openShareSheet(text2) {
  try {
    await navigator.share({ text: text2 });
    return true;
  } catch (error) {
    return error.name === "AbortError" || error.name === "InvalidStateError";
  }
}

// page/puzzle/standing.js
var CHECK_INTERVAL = 1e4;
function watchStreak(show3, signal) {
  if (signal.aborted) return;
  let shown = "";
  function check() {
    const streak = loadStreak();
    const state = JSON.stringify([today(), streak]);
    if (state === shown) return;
    shown = state;
    show3(streak);
  }
  const timer = setInterval(check, CHECK_INTERVAL);
  signal.addEventListener("abort", () => clearInterval(timer));
  check();
}
function showStanding(paragraph, text2, streak) {
  const reminder2 = drawReminder(streak);
  paragraph.textContent = text2;
  if (reminder2.length) paragraph.append(" ", ...reminder2);
}

// page/screens/puzzle-result.js
function showPuzzleResult({ date, ruleset, positions, result }, signal) {
  mountScreen("puzzle-result-screen");
  setTitle("Puzzle");
  byId("puzzle-title").textContent = namePuzzle(date);
  byId("score").textContent = describeScore(result);
  announce(describeScore(result));
  offerSharing(`${result.share}
${addressOf({ puzzle: date })}`);
  const answers = result.decisions.map(
    (decision, index) => drawDecision(decision, {
      title: `Position ${index + 1}`,
      who: "You",
      rivals: [{ name: RIVAL, dice: positions[index].rival.dice, final: true }],
      goal: "win",
      rules: ruleset
    })
  );
  byId("answers").append(...answers);
  watchStreak((streak) => showStreak(date, streak), signal);
}
function showStreak(date, streak) {
  const timing = timingOf(date);
  showStanding(byId("streak"), describeStreak(streak.days, timing), streak);
  byId("todays").hidden = timing.isToday && timing.onTime;
}

// page/screens/puzzle.js
async function showPuzzle(asked, { signal, fail }) {
  const date = isDate(asked) ? asked : today();
  replaceAddress(addressOf({ puzzle: date }));
  const attempt = new Attempt(date, signal);
  await attempt.load();
  signal.throwIfAborted();
  if (attempt.finished) return showPuzzleResult(attempt, signal);
  mountScreen("puzzle-screen");
  setTitle("Puzzle");
  const streak = loadStreak();
  const { days } = streak;
  byId("terms").textContent = namePuzzle(date) + (days ? ` · ${days}-day streak` : "");
  if (date !== today()) {
    const link2 = html("a", { href: "#puzzle" }, "Today’s puzzle");
    showNotice(describeOtherDay(timingOf(date)), " ", link2);
  } else if (streak.unfinished) {
    showNotice(...drawReminder(streak));
  }
  new PuzzleScreen(attempt, { signal, fail }).next();
}
var PuzzleScreen = class {
  #attempt;
  #signal;
  #fail;
  #board;
  #view;
  #hasFailed = false;
  constructor(attempt, { signal, fail }) {
    this.#attempt = attempt;
    this.#signal = signal;
    this.#fail = fail;
    const commands = {
      mark: (index) => this.#mark(index),
      answer: (indices) => this.#answer(indices),
      next: () => this.next()
    };
    this.#board = new Board(attempt, commands, signal);
  }
  next() {
    const { finished, answered, positions, ruleset } = this.#attempt;
    if (finished) return showPuzzleResult(this.#attempt, this.#signal);
    this.#show({ index: answered, marked: [], decision: null, busy: false });
    byId("why").hidden = true;
    ignoreSecondTap(byId("controls"));
    announce(describePosition(answered, positions[answered], ruleset));
  }
  #mark(index) {
    const marked = new Set(this.#view.marked);
    if (!marked.delete(index)) marked.add(index);
    this.#show({ marked: [...marked].sort((a, b) => a - b) });
  }
  async #answer(indices) {
    if (this.#hasFailed) clearNotice();
    this.#hasFailed = false;
    this.#show({ busy: true });
    try {
      this.#explain(await this.#attempt.answer(indices));
    } catch (error) {
      this.#hasFailed = true;
      this.#fail(error);
      if (!this.#signal.aborted) this.#show({ busy: false });
    }
  }
  #explain({ decision, advice }) {
    const { positions, ruleset } = this.#attempt;
    this.#show({ marked: decision.indices, decision, busy: false });
    showWhy({ decision, advice }, positions[this.#view.index].rival, ruleset);
    byId("why").hidden = false;
    ignoreSecondTap(byId("controls"));
    const [grade, verdict, reason] = ["headline", "explanation", "reason"].map(byId);
    announce(`${grade.textContent}. ${verdict.textContent} ${reason.textContent}`);
  }
  #show(changes) {
    this.#view = { ...this.#view, ...changes };
    this.#board.show(this.#view);
  }
};

// page/words/review.js
var UNITS2 = {
  win: { name: "point", scale: 100, decimals: 1, slight: 0.05 },
  payout: { name: "credit", scale: 1, decimals: 2, slight: 0.1 }
};
var SLIGHT_ACCURACY = 1;
var SLIGHT_LOSS = 5e-3;
var inUnits = (value, goal) => rounded(value * UNITS2[goal].scale, UNITS2[goal].decimals);
var formatLuck = (luck, goal) => signed(inUnits(luck, goal));
function formatLoss(loss, goal) {
  const smallest = 1 / 10 ** UNITS2[goal].decimals;
  return loss > 0 && !inUnits(loss, goal) ? `<${smallest}` : String(inUnits(loss, goal));
}
var whoIs = (game, seat, own) => isYou(seat, own) ? "You" : nameOf(game, seat);
function explainUnits(game, goal, hadFolds) {
  const missed = game.grace_moves ? " A turn with a missed move is not reviewed." : "";
  const accuracy = `Accuracy is 100% for the best rerolls and 0% for the worst.${missed}`;
  if (goal === "payout") {
    return `${accuracy} Luck is the credits that the dice brought, above or below the average.`;
  }
  const seated = takenSeats(game).length;
  const aim = seated === 1 ? "beat a perfect opponent" : "win a round";
  return [
    accuracy,
    `A point is one percentage point of the chance to ${aim}, with a tie as half a win.`,
    game.hidden && "The dice were hidden, so every rival counts as yet to roll.",
    seated > 2 && "Against several rivals the chances are estimates.",
    hadFolds && "Folded rolls are not counted, so folding bad ones looks like luck.",
    seated > 1 && "Bets are not reviewed."
  ].filter(Boolean).join(" ");
}
function summariseSeat(game, review, seat, own, events) {
  const clauses = listClauses(game, review, seat, own, events).filter(Boolean);
  const last = clauses.pop();
  const said = clauses.length ? `${clauses.join(", ")}, and ${last}` : last;
  const summary = `${whoIs(game, seat, own)} ${said}.`;
  const noContest = describeNoContest(game);
  return noContest ? `${noContest} ${summary}` : summary;
}
var hasFolds = (events) => events.some(({ type }) => type === "folded");
function listClauses(game, review, seat, own, events) {
  const totals = review.seats[seat];
  const hadFolds = hasFolds(events);
  const result = describeResult(game, seat, events);
  if (!totals.decisions) return ["had no turn to review", result];
  const rival = totals.accuracy === null ? void 0 : chooseRival(game, review, seat);
  if (!rival) {
    const ending = hadFolds ? result : describeLuck(totals, review.goal);
    return [describePlay(totals, review.goal), ending];
  }
  const mattered = Math.max(totals.loss, rival.loss) >= SLIGHT_LOSS;
  const play = mattered ? compare(totals.accuracy - rival.accuracy, SLIGHT_ACCURACY) : "same";
  const luck = compare(totals.luck - rival.luck, UNITS2[review.goal].slight);
  const how = {
    more: "more accurately than",
    same: "about as accurately as",
    less: "less accurately than"
  }[play];
  const dice = { more: "better", same: "about the same", less: "worse" }[luck];
  const whom = isYou(rival.seat, own) ? "you" : nameOf(game, rival.seat);
  return [`rerolled ${how} ${whom}`, !hadFolds && `had ${dice} luck`, result];
}
function compare(difference, slight) {
  if (Math.abs(difference) < slight) return "same";
  return difference > 0 ? "more" : "less";
}
function chooseRival({ result: { places } }, review, seat) {
  const others = review.seats.filter((each) => each.seat !== seat && each.accuracy !== null);
  return places ? others.sort((a, b) => places[a.seat] - places[b.seat])[0] : others[0];
}
function describeResult(game, seat, events) {
  const { winner, places } = game.result;
  if (!places || isVoid(game)) return null;
  const others = takenSeats(game).filter((each) => each.seat !== seat);
  const conceded = ({ status: status2 }) => status2 === "left" && !isOpenDuel(game);
  if (winner === seat) {
    return others.every(conceded) ? describeWalkover(others, events) : "won";
  }
  const exit = conceded(game.players[seat]) && describeOwnExit(seat, events);
  if (others.length === 1) return exit || (winner === null ? "drew" : "lost");
  const shared = others.some((each) => places[each.seat] === places[seat]);
  const place = `came ${shared ? "joint " : ""}${ordinal(places[seat])}`;
  return exit ? `${exit}, so ${place}` : place;
}
function describeOwnExit(seat, events) {
  if (wasRemoved(seat, events)) return "got removed by the server's owner";
  return hasTimedOut(seat, events) ? "ran out of time" : "dropped out";
}
function describeWalkover(others, events) {
  const who = others.length > 1 ? "the others" : "the other player";
  if (others.every(({ seat }) => wasRemoved(seat, events))) {
    return `won when the server's owner removed ${who}`;
  }
  const late = others.filter(({ seat }) => hasTimedOut(seat, events));
  if (!late.length) return `won a game that ${who} left`;
  return `won when ${who} ${late.length < others.length ? "left or " : ""}ran out of time`;
}
function describePlay({ accuracy, loss }, goal) {
  if (accuracy === null) return "had no reroll where the choice mattered";
  if (!loss) return "rerolled perfectly";
  if (!inUnits(loss, goal)) return "rerolled almost perfectly";
  return `gave away ${count(inUnits(loss, goal), UNITS2[goal].name)} in rerolls`;
}
function describeLuck({ luck }, goal) {
  const size = count(inUnits(Math.abs(luck), goal), UNITS2[goal].name);
  return {
    more: `gained ${size} by good luck`,
    same: "had about average luck",
    less: `lost ${size} to bad luck`
  }[compare(luck, UNITS2[goal].slight)];
}

// page/review/chart.js
var ZERO_LINE = 85;
var TALLEST_BAR = 75;
var HEIGHT = 184;
var WIDEST_BAR = 7;
var MOST_LABELS = 6;
var GRID_LINES = [1, 0.5, 0, -0.5, -1];
var nameRounds = ({ first, last }) => first === last ? String(first) : `${first}–${last}`;
function drawChart(periods, goal) {
  const { name, scale } = UNITS2[goal];
  const largest = Math.max(...periods.flatMap(({ luck, loss }) => [Math.abs(luck), loss]));
  const limit = axisLimit(largest * scale);
  const pixels = (value) => value * scale / limit * TALLEST_BAR;
  const label = `Bar chart of luck and ${name}s given away. The table below has the figures.`;
  const chart = svg(
    "svg",
    { class: "plot", height: HEIGHT, role: "img", "aria-label": label },
    drawHatching(),
    ...GRID_LINES.map((share) => drawGridLine(share, limit)),
    ...periods.map((_, index) => drawPeriod(periods, index, pixels))
  );
  return html("figure", { class: "chart" }, chart, drawLegend(periods, name));
}
function drawPeriodRow(period, goal) {
  const cells = period.turns ? [formatLuck(period.luck, goal), formatLoss(period.loss, goal)].map((t) => html("td", {}, t)) : [html("td", { colspan: 2, class: "empty" }, "No reroll")];
  return html("tr", {}, html("th", { scope: "row" }, nameRounds(period)), ...cells);
}
function axisLimit(largest) {
  const power = 10 ** Math.floor(Math.log10(Math.max(largest, 0.1)));
  return power * [1, 2, 3, 4, 6, 8, 10].find((step) => step * power >= largest);
}
function drawGridLine(share, limit) {
  const y = ZERO_LINE - share * TALLEST_BAR;
  return svg(
    "g",
    { class: share ? "grid" : "grid zero" },
    svg("line", { x1: 0, x2: "100%", y1: y, y2: y }),
    svg("text", { x: -6, y }, signed(rounded(share * limit, 2)))
  );
}
function drawPeriod(periods, index, pixels) {
  const { first, luck, loss } = periods[index];
  const slot = 100 / periods.length;
  const middle = slot * (index + 0.5);
  const width = Math.min(slot * 0.4, WIDEST_BAR);
  const isLabelled = index % Math.ceil(periods.length / MOST_LABELS) === 0;
  const bar = (style, x, rise) => svg("rect", {
    class: style,
    x: `${x}%`,
    y: ZERO_LINE - Math.max(rise, 0),
    width: `${width}%`,
    height: Math.abs(rise)
  });
  return svg(
    "g",
    { class: "period" },
    bar("luck", middle - width, pixels(luck)),
    bar("loss", middle, -pixels(loss)),
    isLabelled && svg("text", { x: `${middle}%`, y: HEIGHT - 4 }, String(first))
  );
}
function drawHatching() {
  const tile = { width: 4, height: 4, patternUnits: "userSpaceOnUse" };
  const stripe = svg("rect", { width: 1.5, height: 4 });
  return svg("pattern", { id: "hatching", ...tile, patternTransform: "rotate(45)" }, stripe);
}
function drawLegend(periods, unit) {
  const roundsInBar = periods[0].last - periods[0].first + 1;
  const size = { width: 14, height: 14 };
  const key = (style, text2) => {
    const swatch = svg("rect", { class: style, ...size });
    return html("span", {}, svg("svg", { ...size, "aria-hidden": true }, swatch), text2);
  };
  const period = roundsInBar > 1 ? `every ${roundsInBar} rounds` : "each round";
  return html(
    "figcaption",
    {},
    key("luck", "Luck"),
    key("loss", "Given away"),
    html("span", {}, `In ${unit}s, for ${period}`)
  );
}

// page/review/totals.js
function showTotals(game, { goal, seats }, { own, hadFolds, chosen, onChoose }) {
  const seated = takenSeats(game).map(({ seat }) => seats[seat]);
  function drawName(seat) {
    const name = html("bdi", {}, nameOf(game, seat));
    if (seated.length === 1) return name;
    const radio = html("input", { type: "radio", name: "seat" });
    Object.assign(radio, { checked: seat === chosen, onchange: () => onChoose(seat) });
    const tag = isYou(seat, own) && html("span", { class: "tag" }, "you");
    return html("label", {}, radio, html("span", {}, name, " ", tag));
  }
  function drawRow4({ seat, decisions, accuracy, luck, loss }) {
    const figures = [describeAccuracy(accuracy), formatLuck(luck, goal), formatLoss(loss, goal)];
    const cells = figures.map((figure) => html("td", {}, decisions ? figure : "–"));
    return html("tr", {}, html("th", { scope: "row" }, drawName(seat)), ...cells);
  }
  byId("seat-totals").append(...seated.map(drawRow4));
  byId("units").textContent = explainUnits(game, goal, hadFolds);
}

// page/screens/review.js
async function showReview(id, { signal }) {
  const live = await service.open(id, { signal, presence: false });
  const { state: game, seats: own } = live;
  const gameAddress = addressOf({ game: id });
  if (!hasReview(game)) return location.replace(gameAddress);
  const [review, events] = await Promise.all([
    live.review(),
    game.players.length > 1 ? live.history({ limit: Infinity }) : []
  ]);
  mountScreen("review-screen");
  setTitle("Review");
  byId("back").href = gameAddress;
  setAll(".unit-name", `${UNITS2[review.goal].name}s`);
  const hadFolds = hasFolds(events);
  const onChoose = (seat) => showSeat2(seat, { game, own, review, events });
  const taken = takenSeats(game).map(({ seat }) => seat);
  const linked = taken.find((seat) => String(seat) === readAddress().seat);
  const preferred = [linked, ...own, game.result.winner, ...taken];
  const chosen = preferred.find((seat) => taken.includes(seat));
  showTotals(game, review, { own, hadFolds, chosen, onChoose });
  onChoose(chosen);
  watchForRematch(live, game, gameAddress);
}
function showSeat2(seat, reviewed) {
  const { game, own, review, events } = reviewed;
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
  byId("costliest").replaceChildren(...choices.map((each) => drawChoice2(each, seat, reviewed)));
}
function drawChoice2(choice, seat, { game, own, review, events }) {
  const { rules } = game;
  const left = count(rules.rerolls - choice.rerollsUsed, "reroll");
  const rivals = game.hidden ? [] : rivalsAt(events, seat, choice);
  return drawDecision(choice.decision, {
    title: rules.rerolls > 1 ? `Round ${choice.round}, ${left} left` : `Round ${choice.round}`,
    who: whoIs(game, seat, own),
    rivals: rivals.map((rival) => ({ ...rival, name: whoIs(game, rival.seat, own) })),
    goal: review.goal,
    rules
  });
}
function watchForRematch(live, before, gameAddress) {
  live.subscribe((game) => {
    const news2 = describeNews(before, game, live.seats);
    if (!news2) return;
    alertIfHidden(news2);
    showNotice(`${news2}. `, html("a", { href: gameAddress }, "Back to the game"));
  });
}
function setAll(selector, text2) {
  for (const element of document.querySelectorAll(selector)) element.textContent = text2;
}

// page/forms/game-form.js
var SHARED = ["name", "way", "ruleset"];
var GUESTS = ["Second", "Third", "Fourth", "Fifth", "Sixth"];
var GameForm = class {
  element = document.querySelector("form");
  #fields = this.element.elements;
  #rulesets;
  #options;
  #unpaid = html("p", { id: "unpaid", role: "status" });
  constructor(rulesets) {
    this.#rulesets = rulesets;
    const ways = Object.entries(WAYS);
    byId("ways").append(...ways.map(([id, way]) => drawChoice("way", id, way.title, way.about)));
    byId("rulesets").append(...rulesets.map(drawRuleset));
    const options = Object.entries(OPTIONS);
    const selects = options.filter(([, { about }]) => !about);
    const checkboxes = options.filter(([, { about }]) => about);
    byId("options").append(
      ...selects.map(([name, { label }]) => drawField(label, html("select", { name }))),
      ...GUESTS.map(drawGuest)
    );
    byId("options").after(
      ...checkboxes.map(([name, { label, about }]) => drawCheckbox(name, label, about))
    );
    this.element.querySelector(".send").prepend(this.#unpaid);
    this.element.oninput = ({ target }) => {
      this.#remember(target);
      this.#render();
    };
    this.#render();
  }
  get way() {
    return WAYS[this.#fields.way.value];
  }
  /** Returns `players` and the options, under the API's field names. */
  read() {
    const { bots, level, seats, ...options } = this.#options;
    const players = kindsOfSeats(this.way, this.#options).map((kind, seat) => {
      if (kind !== "local") return kind === "bot" ? { kind, level } : { kind };
      return { name: this.#fields[seat ? `guest${seat}` : "name"].value.trim() || null };
    });
    return { ruleset: this.#fields.ruleset.value, players, seats, ...options };
  }
  /** Saves a choice. All but the SHARED ones are saved separately for each way to play. */
  #remember(field) {
    const { name } = field;
    const value = field.type === "checkbox" ? field.checked : field.value;
    if (SHARED.includes(name)) return savePreferences({ [name]: value });
    const { options } = preferences();
    const way = this.#fields.way.value;
    savePreferences({ options: { ...options, [way]: { ...options?.[way], [name]: value } } });
  }
  #render() {
    const { options, ...shared } = preferences();
    pick(this.element, "way", shared.way);
    const chosen = { ...shared, ...options?.[this.#fields.way.value] };
    const { way } = this;
    for (const input of byId("options").querySelectorAll("input")) {
      if (input !== document.activeElement) input.value = chosen[input.name] ?? "";
    }
    this.#fields.ruleset.forEach((radio, index) => {
      radio.disabled = !this.#rulesets[index].modes.includes(way.mode);
    });
    pick(this.element, "ruleset", chosen.ruleset);
    const ruleset = this.#rulesets.find(({ id }) => id === this.#fields.ruleset.value);
    showHeroDice(ruleset);
    this.#renderUnpaid(chosen.ruleset, ruleset);
    this.#renderOptions(way, ruleset, chosen);
    const kinds = kindsOfSeats(way, this.#options);
    GUESTS.forEach((_, index) => {
      this.#fields[`guest${index + 1}`].parentElement.hidden = kinds[index + 1] !== "local";
    });
  }
  /** A way to play rules out a chosen ruleset only if it needs payouts. */
  #renderUnpaid(chosenId, used) {
    const chosen = this.#rulesets.find(({ id }) => id === chosenId) ?? used;
    if (chosen === used) return this.#unpaid.replaceChildren();
    const link2 = html("a", { href: addressOf({ rules: chosen.id, payouts: "" }) }, "Add payouts");
    this.#unpaid.replaceChildren(describeUnpaid(chosen, used), " ", link2);
  }
  #renderOptions(way, ruleset, chosen) {
    this.#options = {};
    for (const [name, { defaultValue, offer }] of Object.entries(OPTIONS)) {
      const field = this.#fields[name];
      const offered = way.asks.includes(name) ? offer({ way, ruleset, ...this.#options }) : [];
      field.parentElement.hidden = !offered.length;
      if (!offered.length) continue;
      const wanted = chosen[name] ?? way.defaults?.[name] ?? defaultValue;
      if (field.type === "checkbox") {
        this.#options[name] = field.checked = wanted;
      } else {
        const [last] = [offered.at(-1)].flat();
        fillSelect(field, offered, wanted, defaultValue, last);
        this.#options[name] = readSelect(field);
      }
    }
  }
};
function drawRuleset(ruleset) {
  const sample = drawSmallHand(ruleset.categories[0].example, ruleset);
  sample.setAttribute("aria-hidden", true);
  return drawChoice("ruleset", ruleset.id, ruleset.name, describeRules(ruleset), sample);
}
function drawGuest(ordinal2, index) {
  const seat = index + 1;
  const attributes = {
    name: `guest${seat}`,
    placeholder: `Player ${seat + 1}`,
    autocomplete: "off",
    "data-pointer": `/players/${seat}/name`
  };
  return drawField(`${ordinal2} player`, html("input", attributes));
}

// page/screens/start.js
async function showStart({ signal, fail }) {
  const rulesets = await offeredRulesets(signal);
  mountScreen("start-screen");
  const form = new GameForm(rulesets);
  if (preferences().houseRules) byId("house-rules").textContent = "Change the house rules";
  const standing = byId("puzzle-standing");
  watchStreak((streak) => showStanding(standing, describeToday(streak), streak), signal);
  onSubmit(form.element, fail, async () => {
    const begin = form.way === WAYS.match ? findMatch : create;
    enter(await begin(form.read(), form.way), signal);
  });
  offerResuming(signal).catch(() => {
  });
}
var create = ({ seats, ...options }, { mode }) => service.create({ mode, ...options });
async function findMatch({ ruleset, seats, hidden, players: [{ name }] }) {
  const me = await service.me();
  if (!me) await service.createPlayer({ name });
  else if (name && name !== me.name) await service.renamePlayer(name);
  return service.match(usualPool({ ruleset, seats, hidden }));
}
async function offerResuming(signal) {
  const saved = await service.savedGames({ signal });
  const open = saved.filter(isWorthListing).filter(({ game }) => !game.result);
  if (!open.length || signal.aborted) return;
  const several = open.length > 1;
  Object.assign(byId("resume"), {
    href: several ? "#games" : addressOf({ game: open[0].game.id }),
    textContent: several ? `Resume one of ${open.length} games` : "Resume your game",
    hidden: false
  });
}

// page/app.js
var NOT_FOUND_CODES = ["game_not_found", "ruleset_not_found"];
var DEAD_LINK_CODES = [...NOT_FOUND_CODES, "invalid_request"];
var visit = new AbortController();
async function route() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  replaceAddress(repairLink(location.href));
  if (isCutShort(location.hash)) {
    showNotice(CUT_LINK);
    replaceAddress(nearestAddress());
  }
  const address = readAddress();
  const hasFallback = new URL(nearestAddress()).hash !== location.hash;
  function fail(error) {
    if (signal.aborted) return;
    if (NOT_FOUND_CODES.includes(error.code) && hasFallback) fallBack(error);
    else showError(error);
  }
  showLoading();
  watchWaitingGames(address.game, signal);
  try {
    await show2(address, { signal, fail });
  } catch (error) {
    if (signal.aborted) return;
    if (DEAD_LINK_CODES.includes(error.code) && hasFallback) fallBack(error);
    else showFailure(error, route, signal);
  }
}
function nearestAddress() {
  const screen = ["puzzle", "leaderboard"].find((name) => name in readAddress());
  return addressOf(screen && { [screen]: "" });
}
function fallBack(error) {
  showError(error);
  replaceAddress(nearestAddress());
  route();
}
async function show2(address, context) {
  if (address.game) {
    if (address.invite !== null) await showJoin(address.game, address.invite, context);
    return showGame(address.game, context);
  }
  if (address.review) return showReview(address.review, context);
  if ("puzzle" in address) return showPuzzle(address.puzzle, context);
  if ("games" in address) return showMyGames(context);
  if ("leaderboard" in address) return showLeaderboard(address.leaderboard, context);
  if ("rules" in address) return showHouseRules(address.rules, context);
  return showStart(context);
}
addEventListener("hashchange", () => {
  clearNotice();
  route();
});
startNotices();
route();
