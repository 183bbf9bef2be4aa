// Generated from frontend/ by `make frontend`.

// client/games/links.js
var ROUTE = /^!?\//;
var ENCODED_HASH = /%23(?=(?:!?\/.*[?&;])?game=)/;
var ESCAPED_AMPERSAND = /&(?:(?:amp|#0*38|#x26)(?:;|%3B))+/gi;
function writeLink(page, id, invite) {
  const [address, fragment] = splitFragment(page);
  const named = `game=${id}${invite ? `&invite=${invite}` : ""}`;
  if (!ROUTE.test(fragment)) return `${address}#${named}`;
  const [route, query] = splitOnce(fragment, "?");
  const others = query.split("&").filter((each) => each && !/^(game|invite)=/.test(each));
  return `${address}#${route}?${[...others, named].join("&")}`;
}
function readLink(url) {
  const [, fragment] = splitFragment(url);
  const read2 = (name) => fragment.match(`^(?:.*[?&#])?${name}=([\\w-]*)`)?.[1] ?? null;
  return { id: read2("game"), invite: read2("invite") };
}
var restoreAmpersands = (fragment) => fragment.replace(ESCAPED_AMPERSAND, "&");
function splitFragment(url) {
  const restored = url.includes("#") ? url : url.replace(ENCODED_HASH, "#");
  const [address, fragment] = splitOnce(restored, "#");
  return [address, restoreAmpersands(fragment)];
}
function splitOnce(text, separator) {
  const [before, ...after] = text.split(separator);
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
  constructor({ code, status, detail, errors }, retryAfter = null) {
    super(detail);
    this.code = code;
    this.status = status;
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
function read({ ok, status, headers }, text) {
  if (status === 204) return null;
  const type = headers.get("Content-Type") ?? "";
  if (ok && type.startsWith("application/json")) return JSON.parse(text);
  const detail = hostsDetail(text) ?? `Something other than the Poker Dice API answered, with status ${status}.`;
  const problem = type.startsWith("application/problem+json") ? JSON.parse(text) : {};
  const retryAfter = Number(headers.get("Retry-After")) || null;
  throw new Problem({ code: "unexpected_answer", status, detail, ...problem }, retryAfter);
}
function hostsDetail(text) {
  try {
    const { detail } = JSON.parse(text);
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
  throws_match: ({ count }) => `Every throw follows from the seeds (${count} recomputed).`,
  results_match: ({ count }) => `Every round's result follows from its hands and bets (${count} checked).`,
  own_seeds_match: ({ count }) => `The history has the seeds that this device sent (${count} looked for).`,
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
  const hasMoved = moves > misses;
  return { hasMoved, missedEveryMove: misses > 0 && !hasMoved };
}
function placedLastForMissing({ players, result }, events) {
  const attendance = players.map((_, seat) => attendanceOf(events, seat));
  const applies = result?.places && result.reason !== "quit";
  if (!applies || !attendance.some(({ hasMoved }) => hasMoved)) return [];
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
  const merits = game.players.map(({ status }, seat) => {
    if (last.includes(seat)) return [-1];
    const went = departures.findIndex((seats) => seats.includes(seat));
    if (went >= 0) return [0, went];
    const gain = credits[seat] - purseOf(game, seat);
    return status === "empty" ? null : [1, game.wins ? roundsWon(seat) : 0, gain];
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
function hasValidIndices(event, { dice_count: count }) {
  if (event.type === "rolled") return true;
  const everyDie = Array.from({ length: count }, (_, index) => index);
  if (event.throw === 0) return String(event.indices) === String(everyDie);
  return event.indices.every((index) => everyDie.includes(index));
}
function throwValues(sign, { dice_count: count, sides }, event) {
  const values = [];
  for (let block = 0; values.length < count; block++) {
    const message = [event.round, event.seat, event.throw, block, event.client_seed].join(":");
    for (const byte of sign(message)) {
      if (byte < 256 - 256 % sides) values.push(byte % sides + 1);
    }
  }
  return values.slice(0, count);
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
  const { status, body } = await http.send(path2, { signal });
  if (status !== 200 || !body) return;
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
    const held = game.players.filter((player) => this.#holds(player));
    if (isOnline(game)) return held.map(({ seat }) => seat);
    if (game.token_required && !held.length) return [];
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
  const leavers = players.filter(({ status }) => status === "left").length;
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
    const hasMoved = events.some(({ seat }) => seat !== null && uncounted.includes(seat));
    if (hasMoved || this.#describeCaller() !== this.#greetedAs) this.#greet(this.#socket);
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
    const range = { after, last: game.version, signal: this.#signal, seconds };
    const whole = given.length === game.version - after;
    const fresh = whole ? given : await fetchEvents(this.#http, game.id, range);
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
    const isHosting = this.state.phase === "waiting" && this.seats.includes(0);
    return isHosting && this.#membership.record.invite || null;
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
    const range = { after: Math.max(0, last - limit), last, signal: this.#scope.signal };
    return fetchEvents(this.#server.http, this.id, range);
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
  const listed = await Promise.all(
    records.map(async ({ id, game: last, users }) => {
      const isUsers = last?.players.some((each) => each.player_id === user);
      const membership = await Membership.load(saved, id, isUsers ? user : null);
      const onlyWatched = last && !users && !membership.seats(last).length;
      const found = last && (onlyWatched || isFinal({ game: last })) ? { game: last, membership } : await seating.read(id, signal).catch(nullOn("game_not_found"));
      return found ? [{ game: found.game, seats: found.membership.seats(found.game) }] : [];
    })
  );
  return listed.flat().filter(({ seats }) => seats.length);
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
      const unsaved = this.#unsaved.has(name);
      const text = unsaved ? this.#unsaved.get(name) : await this.#storage().getItem(PREFIX + name);
      return JSON.parse(text ?? "null");
    } catch {
      return null;
    }
  }
  /**
   * @param {string} name
   * @param {unknown} value
   */
  async #write(name, value) {
    const text = value ? JSON.stringify(value) : null;
    try {
      if (text === null) await this.#storage().removeItem(PREFIX + name);
      else await this.#storage().setItem(PREFIX + name, text);
      this.#unsaved.delete(name);
    } catch {
      this.#unsaved.set(name, text);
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
    const held = (await this.#saved.games()).filter(({ token }) => token);
    let id = game.previous_game_id;
    while (id && held.length) {
      const earlier = held.find((each) => each.id === id);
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
var contenders = (game) => game.players.filter(({ status }) => status === "playing");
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
export {
  PokerDice,
  Problem,
  Replay,
  readLink
};
