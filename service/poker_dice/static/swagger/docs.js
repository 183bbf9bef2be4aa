// Generated from frontend/ by `make frontend`.

// swagger/authorize.js
var withFirstFieldFocused = (Original, { React }) => (props) => {
  React.useLayoutEffect(() => {
    const content = document.querySelector(".modal-ux-content");
    content.querySelector("input")?.focus({ preventScroll: true });
    content.scrollTop = 0;
  }, []);
  return React.createElement(Original, props);
};

// swagger/hands.js
function withHandsInWords(ResponseBody, { React }) {
  const h = React.createElement;
  return (props) => {
    const { content, contentType } = props;
    const body = contentType === "application/json" && content ? JSON.parse(String(content)) : {};
    const lines = "own_hand" in body ? describeMove(body) : [];
    const words = h("div", { className: "hands" }, ...lines.map((line) => h("p", null, line)));
    return h(React.Fragment, null, words, h(ResponseBody, props));
  };
}
function describeMove({ events, players, own_hand: ownHand, result, rules }) {
  const describe = ({ description, dice }) => `${description} (${dice.map((die) => rules.faces[die - 1]).join(" ")})`;
  const lines = players.flatMap(({ name, hand }) => hand ? [`${name}: ${describe(hand)}`] : []);
  if (ownHand && !result) lines.push(`Your hand: ${describe(ownHand)}`);
  for (const event of events) {
    if (event.type === "round_settled") lines.push(`Round ${event.round}: ${event.explanation}`);
  }
  return lines;
}

// swagger/operations.js
var [ann, bo, cy] = [{ name: "Ann" }, { name: "Bo" }, { name: "Cy" }];
var remote = { kind: "remote" };
var [roll, keep] = [["roll"], ["reroll", { indices: [] }]];
var game = (label, body, ...moves) => ({ label, steps: [["createGame", body], ...moves] });
var SOLO = game("Create a game", {});
var ROLLED = game("Create a game, and roll", {}, roll);
var PLAYED = game("Create a game, and play a round", {}, roll, keep);
var FINISHED = game("Create a game, and quit it", {}, ["quit"]);
var DUEL = game("Create a duel", { mode: "duel", players: [ann, bo] });
var RAISING = game(
  "Create a table, and roll for its three seats",
  { mode: "table", players: [ann, bo, cy], raise_limit: 5 },
  roll,
  roll,
  roll
);
var WAITING = game("Create an online table", {
  mode: "table",
  players: [ann, { kind: "bot" }, remote, remote]
});
var PLAYER = { label: "Create a player", steps: [["createPlayer"]] };
var seatsThatMay = (game2, action) => game2.players.filter((player) => player.actions.includes(action)).map((player) => player.seat);
var on = (kind, details) => ({ kind, needs: `a ${kind}`, suits: () => true, ...details });
var onGame = (details) => on("game", { button: SOLO, ...details });
var onPlayer = (details) => on("player", { button: PLAYER, needsToken: true, ...details });
var move = (action, needs, button = SOLO) => onGame({ action, needs, button, suits: (game2) => seatsThatMay(game2, action).length > 0 });
var REROLL = move("reroll", "a game in which a reroll is due", ROLLED);
var NEEDS = {
  createGame: on("game", { creates: true }),
  roll: move("roll", "a game in which a roll is due"),
  reroll: REROLL,
  getGame: onGame(),
  listEvents: onGame(),
  quit: { ...move("quit", "a game that is not finished"), destroys: true },
  rematch: { ...move("rematch", "a finished game", FINISHED), creates: true },
  bet: move("bet", "a duel in which a bet is due", DUEL),
  raise: move("raise", "a table at which a seat may raise", RAISING),
  call: move("call", "a table at which a seat may call", RAISING),
  fold: move("fold", "a table at which a seat may fold", RAISING),
  join: onGame({
    needs: "an online game with a free seat",
    button: WAITING,
    suits: ({ phase, invite }) => phase === "waiting" && invite,
    creates: true
  }),
  start: move("start", "a waiting table with two seats taken", WAITING),
  getSeat: onGame({ needsToken: true }),
  streamGame: onGame(),
  getGameAdvice: REROLL,
  getGameReview: onGame({
    needs: "a game with rerolls and a settled round, which is finished if its dice are hidden",
    button: PLAYED,
    suits: (game2) => game2.rules.rerolls && game2.last_round && (!game2.hidden || game2.result)
  }),
  createRuleset: on("ruleset", { creates: true }),
  getRuleset: on("ruleset"),
  getOdds: on("ruleset"),
  createPlayer: on("player", { creates: true }),
  getPlayer: onPlayer({ needsToken: false }),
  updatePlayer: onPlayer({ destroys: true }),
  listPlayerGames: onPlayer(),
  findMatch: onPlayer({ creates: true }),
  deletePlayer: onPlayer({ destroys: true }),
  listGames: { forOwner: true },
  listPlayers: { forOwner: true },
  cancelGame: onGame({
    needs: "a game that is not finished",
    suits: ({ result }) => !result,
    destroys: true,
    forOwner: true
  })
};

// swagger/memory.js
var STORAGE_KEY = `poker-dice docs ${location.pathname}`;
var listeners = /* @__PURE__ */ new Set();
var memory = {
  // By id: the last response, with its `tokens` by seat, its `invite`, `isMatch` and `beganHere`.
  known: {},
  // By kind: the id of the one created last.
  latest: {}
};
try {
  Object.assign(memory, JSON.parse(sessionStorage.getItem(STORAGE_KEY)));
  addEventListener("pagehide", () => sessionStorage.setItem(STORAGE_KEY, JSON.stringify(memory)));
} catch {
}
var known = (id) => Object.hasOwn(memory.known, id) ? memory.known[id] : void 0;
var latest = (kind) => known(memory.latest[kind]);
function targetOf(operation) {
  const { kind, destroys } = NEEDS[operation];
  const target = latest(kind);
  if (destroys && !target?.beganHere) return void 0;
  const isSeating = operation === "rematch" && target?.phase === "waiting";
  return isSeating && known(target.previous_game_id) || target;
}
function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
function forget(id) {
  delete memory.known[id];
  changed();
}
function learn(operation, resource, playersToken) {
  const before = known(resource?.id);
  const { kind, creates } = NEEDS[operation] ?? {};
  if (!before && !creates) return;
  const isMatch = operation === "findMatch";
  const earlier = before ?? known(resource.previous_game_id);
  const tokens = { ...earlier?.tokens };
  const token = isMatch ? playersToken : resource.token;
  if (token) tokens[resource.seat ?? 0] = token;
  const invite = before?.invite ?? resource.invites?.[0]?.invite;
  const isNew = operation === "createGame" || operation !== "join" && Boolean(token);
  const beganHere = earlier?.beganHere ?? isNew;
  memory.known[resource.id] = { isMatch, ...before, ...resource, tokens, invite, beganHere };
  if (creates) memory.latest[isMatch ? "game" : kind] = resource.id;
  changed();
}
function changed() {
  for (const listener of listeners) listener();
}

// swagger/responses.js
var LISTENING_SECONDS = 3;
var MOST_COLOURED = 2e4;
var MOST_SHOWN = 2e5;
async function listenBriefly(url, options) {
  const response = await fetch(url, options);
  if (response.status !== 200) return response;
  const reader = response.body.getReader();
  const timer = setTimeout(() => reader.cancel(), LISTENING_SECONDS * 1e3);
  const chunks = [];
  for (let read; !(read = await reader.read()).done; ) chunks.push(read.value);
  clearTimeout(timer);
  return new Response(new Blob(chunks), response);
}
var withStreamAsText = (Original, { React }) => (props) => {
  const contentType = props.contentType?.replace("text/event-stream", "text/plain");
  return React.createElement(Original, { ...props, contentType });
};
var withLongTextCut = (Original, { React }) => (props) => {
  const text = props.children ?? "";
  if (text.length <= MOST_COLOURED) return React.createElement(Original, props);
  const cut = text.length > MOST_SHOWN ? "\n… Only the start is shown. Copy or download it all." : "";
  const code = React.createElement("code", null, text.slice(0, MOST_SHOWN), cut);
  return React.createElement("pre", { className: `${props.className} plain` }, code);
};

// swagger/explanations.js
function* explain(view) {
  const { operation, target, id, tokens, work, code, link } = view;
  const { kind, button, forOwner } = NEEDS[operation];
  if (work.busy) return yield ["Creating…"];
  if (forOwner) yield aboutOwnersKey(view);
  if (!kind) return;
  if (work.failure) yield [`That failed: ${work.failure}`];
  if (id.isTyped || id.parameter && !id.value && target) {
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
function whatIsNext(game2, link) {
  const { phase, turn, invite, previous_game_id } = game2;
  const yours = `In your ${nameOf(game2)}, `;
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

// swagger/fields.js
var filled = /* @__PURE__ */ new Map();
var PLACEHOLDER = "<invite>";
var filledInvite = PLACEHOLDER;
function offerInvite({ oas3Actions }, { path, method }, body, invite) {
  if (!invite || !body) return;
  const value = body.replace(PLACEHOLDER, invite).replace(filledInvite, invite);
  filledInvite = invite;
  if (value !== body) oas3Actions.setRequestBodyValue({ value, pathMethod: [path, method] });
}
var Field = class {
  constructor(system, { path, method }, name) {
    this.system = system;
    this.place = [path, method];
    this.name = name;
    this.key = [path, method, name].join(" ");
    this.parameter = system.specSelectors.specJsonWithResolvedSubtrees().getIn(["paths", path, method, "parameters"])?.find((each) => each.get("name") === name);
  }
  get value() {
    const values = this.system.specSelectors.parameterValues(this.place);
    return values.get(`${this.parameter?.get("in")}.${this.name}`) || "";
  }
  get isTyped() {
    return this.#isUserInput(this.value);
  }
  /**
   * Fills the field unless the user has typed in it. The input in `block` is checked too, since
   * Swagger UI's state lags behind typing.
   */
  offer(value, block) {
    if (!value && !filled.has(this.key)) return;
    const input = block?.querySelector(`[data-param-name="${this.name}"] input`);
    if (this.isTyped || this.#isUserInput(input?.value ?? "")) filled.set(this.key, value);
    else this.fill(value ?? "");
  }
  /** Swagger UI fills in a parameter's own examples, but not those of its schema. */
  offerExample(block) {
    this.offer(this.parameter?.getIn(["schema", "examples", 0]), block);
  }
  fill(value) {
    if (!this.parameter) return;
    filled.set(this.key, value);
    this.system.specActions.changeParamByIdentity(this.place, this.parameter, value);
  }
  #isUserInput(text) {
    const untouched = filled.get(this.key) ?? this.parameter?.get("examples")?.first().get("value");
    return text !== "" && text !== untouched;
  }
};

// swagger/folding.js
var OPEN_TAGS = ["Play", "Score"];
var isOpenAtFirst = ([type, tag]) => type === "operations-tag" && OPEN_TAGS.includes(tag);
var withSectionsFolded = (Markdown, { React }) => (props) => {
  const h = React.createElement;
  const [start, ...sections] = props.source?.split?.(/^### /m) ?? [];
  if (!sections.length) return h(Markdown, props);
  const text = (source) => h(Markdown, { ...props, source });
  const folds = sections.map((section) => {
    const [heading, ...lines] = section.split("\n");
    return h("details", { className: "fold" }, h("summary", null, heading), text(lines.join("\n")));
  });
  return h(React.Fragment, null, text(start), ...folds);
};
var withErrorFolded = (Response2, { React }) => {
  const h = React.createElement;
  function FoldedError(props) {
    const [isOpen, setOpen] = React.useState(false);
    const examples = props.response.getIn(["content", "application/problem+json", "examples"]);
    const codes = examples?.keySeq().join(", ") ?? props.response.get("description");
    const details = h(
      "details",
      { className: "fold", onToggle: (event) => setOpen(event.currentTarget.open) },
      h("summary", null, h("b", null, props.code), " ", codes),
      isOpen && h("table", null, h("tbody", null, h(Response2, props)))
    );
    return h("tr", { className: "folded-error" }, h("td", { colSpan: 2 }, details));
  }
  return (props) => h(Number(props.code) >= 400 ? FoldedError : Response2, props);
};
var deepLinkTo = ({ specSelectors }, operationId) => {
  const operations = specSelectors.operations().map((each) => each.get("operation"));
  const operation = operations.find((each) => each.get("operationId") === operationId);
  return `#/${operation.getIn(["tags", 0])}/${operationId}`;
};
function follow({ layoutActions }, deepLink) {
  const [, tag, operationId] = deepLink.split("/");
  if (!tag) return;
  layoutActions.show(["operations-tag", tag], true);
  if (operationId) layoutActions.show(["operations", tag, operationId], true);
  const id = operationId ? `operations-${tag}-${operationId}` : `operations-tag-${tag}`;
  requestAnimationFrame(() => {
    const element = document.getElementById(id);
    element?.querySelector("button").focus({ preventScroll: true });
    element?.scrollIntoView();
  });
}
var foldingPlugin = {
  afterLoad(system) {
    addEventListener("hashchange", () => follow(system.getSystem(), location.hash));
  },
  statePlugins: {
    layout: {
      wrapSelectors: {
        isShown: (original) => (state, key, byDefault) => original(key, isOpenAtFirst(key) || byDefault)
      }
    }
  },
  wrapComponents: { Markdown: withSectionsFolded, response: withErrorFolded }
};

// swagger/preparing.js
async function sendSteps({ fn, specSelectors, authSelectors }, steps) {
  let id;
  for (const [operationId, body = {}] of steps) {
    const response = await fn.originalExecute({
      spec: specSelectors.specJson().toJS(),
      securities: { authorized: authSelectors.authorized().toJS() },
      operationId,
      parameters: { id },
      requestBody: JSON.stringify(body),
      requestContentType: "application/json"
    });
    learn(operationId, response.body);
    id = response.body.id;
  }
}

// swagger/tokens.js
var SCHEMES = ["diceToken", "token"];
function chooseToken({ authSelectors }, operation, id, body) {
  if (SCHEMES.some((name) => authSelectors.authorized().has(name))) return { isAuthorized: true };
  const { kind, action, needsToken } = NEEDS[operation] ?? {};
  const target = operation === "findMatch" ? targetOf(operation) : known(id);
  if (!target || !(action || needsToken)) return {};
  if (kind === "player") return { token: target.token, whose: "the player's" };
  return target.token_required ? seatsToken(target, action, body) : {};
}
function seatsToken(game2, action, body) {
  const isOnline = game2.players.some((player) => player.kind === "remote");
  if (!isOnline) return { token: game2.tokens[0], whose: "the game's" };
  const named = /"seat"\s*:\s*(\d)/.exec(body)?.[1];
  const due = action === "rematch" ? seatsYetToAsk() : [game2.turn, ...seatsThatMay(game2, action)];
  const seats = [named, ...due, ...Object.keys(game2.tokens)];
  const seat = seats.find((each) => game2.tokens[each]);
  return { token: game2.tokens[seat], whose: `seat ${seat}'s` };
}
function seatsYetToAsk() {
  const players = latest("game")?.players ?? [];
  return players.filter(({ status }) => status === "waiting").map(({ seat }) => seat);
}

// swagger/note.js
var withNote = (Execute, system) => {
  const { React } = system;
  const h = React.createElement;
  const code = (text) => h("code", null, text);
  const strong = (text) => h("strong", null, text);
  function button(label, act) {
    function onClick({ currentTarget }) {
      currentTarget.closest(".page-note").focus({ preventScroll: true });
      act();
    }
    return h("button", { className: "btn", onClick }, label);
  }
  function link(operation) {
    const href = deepLinkTo(system, operation);
    const onClick = () => href === location.hash && follow(system, href);
    return h("a", { href, onClick }, operation);
  }
  function Assisted(props) {
    const operation = props.operation.get("operationId");
    const id = new Field(system, props, "id");
    const [work, setWork] = React.useState({});
    const [, redraw] = React.useReducer((count) => count + 1, 0);
    const note = React.useRef();
    async function create() {
      setWork({ busy: true });
      try {
        await sendSteps(system, NEEDS[operation].button.steps);
        setWork({});
      } catch (error) {
        setWork({ failure: error.response?.body?.detail ?? error.message });
      }
    }
    React.useEffect(() => {
      const stops = [subscribe(redraw), system.getStore().subscribe(redraw)];
      return () => stops.forEach((stop) => stop());
    }, []);
    const target = targetOf(operation);
    const body = system.oas3Selectors.requestBodyValue(props.path, props.method);
    const invite = operation === "join" && known(id.value)?.invite;
    const block = () => note.current.closest(".opblock");
    React.useLayoutEffect(() => id.offer(target?.id, block()), [target?.id]);
    React.useLayoutEffect(() => new Field(system, props, "user_id").offerExample(block()), []);
    React.useEffect(() => offerInvite(system, props, body, invite));
    const takesToken = props.operation.get("security")?.size > 0;
    const tokens = takesToken ? chooseToken(system, operation, id.value, body) : {};
    const response = system.specSelectors.responseFor(props.path, props.method);
    const view = { operation, target, id, tokens, response, work, create };
    const lines = [...explain({ ...view, code, strong, button, link })];
    const paragraphs = lines.map((parts) => h("p", null, ...parts));
    return h(
      React.Fragment,
      null,
      h("div", { className: "page-note", role: "status", tabIndex: -1, ref: note }, ...paragraphs),
      h(Execute, { ...props, disabled: props.disabled || work.busy })
    );
  }
  return (props) => h(props.operation.get("operationId") in NEEDS ? Assisted : Execute, props);
};

// swagger/assistant.js
var GONE = ["game_not_found", "player_not_found"];
async function execute(system, call) {
  const { operationId, parameters, requestBody, requestInterceptor } = call;
  const id = parameters["path.id"];
  const { token } = chooseToken(system, operationId, id, requestBody);
  try {
    const response = await system.fn.originalExecute({
      ...call,
      userFetch: operationId === "streamGame" ? listenBriefly : void 0,
      requestInterceptor(request) {
        if (token) request.headers["Dice-Token"] = token;
        return requestInterceptor(request);
      }
    });
    if (operationId === "deletePlayer") forget(id);
    else learn(operationId, response.body, token);
    return response;
  } catch (error) {
    const code = error.response?.body?.code;
    if (GONE.includes(code)) forget(id);
    if (token && code === "invalid_token") forget(id ?? targetOf(operationId).id);
    throw error;
  }
}
var servers = [{ url: new URL(".", location).href }];
var assistantPlugin = {
  afterLoad(system) {
    system.fn.originalExecute = system.fn.execute;
    system.fn.execute = (call) => execute(system, call);
  },
  statePlugins: {
    spec: { wrapActions: { updateJsonSpec: (update) => (spec) => update({ ...spec, servers }) } },
    // Swagger UI would silently refuse an empty required body. The service names what is missing.
    oas3: { wrapSelectors: { validateBeforeExecute: () => () => true } }
  },
  components: { ServersContainer: () => null },
  wrapComponents: {
    authorizationPopup: withFirstFieldFocused,
    execute: withNote,
    responseBody: (Original, system) => withHandsInWords(withStreamAsText(Original, system), system),
    SyntaxHighlighter: withLongTextCut
  }
};

// swagger/performance.js
var isSame = (one, other) => one === other || typeof one === "function" || one?.equals?.(other);
var onlyIfChanged = (Original, { React }) => {
  const Memoised = React.memo(
    Original,
    (before, after) => Object.keys(after).every((name) => isSame(before[name], after[name]))
  );
  return (props) => React.createElement(Memoised, props);
};
var performancePlugin = {
  afterLoad({ fn }) {
    const { resolveSubtree } = fn;
    fn.resolveSubtree = (spec, path, options) => resolveSubtree(path[1] === "schemas" ? spec : { ...spec, openapi: "3.0.4" }, path, options);
  },
  // Hide the OpenAPI links, which are meant for tools.
  components: { operationLink: () => null },
  wrapComponents: {
    Markdown: onlyIfChanged,
    OperationSummary: onlyIfChanged,
    response: onlyIfChanged
  }
};

// swagger/docs.js
var deletes = (operation) => Number(operation.get("method") === "delete");
SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#swagger-ui",
  deepLinking: true,
  displayOperationId: true,
  docExpansion: "none",
  defaultModelsExpandDepth: 0,
  validatorUrl: null,
  operationsSorter: (one, other) => deletes(one) - deletes(other),
  plugins: [() => assistantPlugin, () => foldingPlugin, () => performancePlugin]
});
