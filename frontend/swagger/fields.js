// An operation's parameters and body, as Swagger UI keeps them.

// The value that the page last offered for each field. Any other value was typed by the user.
const filled = new Map();
const PLACEHOLDER = "<invite>";
let filledInvite = PLACEHOLDER;

/** Writes `invite` into the body, in place of the example's or the one that the page wrote last. */
export function offerInvite({ oas3Actions }, { path, method }, body, invite) {
  if (!invite || !body) return;
  const value = body.replace(PLACEHOLDER, invite).replace(filledInvite, invite);
  filledInvite = invite;
  if (value !== body) oas3Actions.setRequestBodyValue({ value, pathMethod: [path, method] });
}

export class Field {
  constructor(system, { path, method }, name) {
    this.system = system;
    this.place = [path, method];
    this.name = name;
    this.key = [path, method, name].join(" ");
    this.parameter = system.specSelectors
      .specJsonWithResolvedSubtrees()
      .getIn(["paths", path, method, "parameters"])
      ?.find((each) => each.get("name") === name);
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
}
