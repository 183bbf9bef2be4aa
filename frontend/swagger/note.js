// The note above Execute. It fills in the operation's fields, and says what will be sent.

import { explain } from "./explanations.js";
import { Field, offerInvite } from "./fields.js";
import { deepLinkTo, follow } from "./folding.js";
import * as memory from "./memory.js";
import { NEEDS } from "./operations.js";
import { sendSteps } from "./preparing.js";
import { chooseToken } from "./tokens.js";

export const withNote = (Execute, system) => {
  const { React } = system;
  const h = React.createElement;

  const code = (text) => h("code", null, text);
  const strong = (text) => h("strong", null, text);

  function button(label, act) {
    function onClick({ currentTarget }) {
      // The button is about to go, and the keyboard's focus would be lost with it.
      currentTarget.closest(".page-note").focus({ preventScroll: true });
      act();
    }
    return h("button", { className: "btn", onClick }, label);
  }

  function link(operation) {
    const href = deepLinkTo(system, operation);
    // Following a link to the current address would fire no event.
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
      const stops = [memory.subscribe(redraw), system.getStore().subscribe(redraw)];
      return () => stops.forEach((stop) => stop());
    }, []);
    const target = memory.targetOf(operation);
    const body = system.oas3Selectors.requestBodyValue(props.path, props.method);
    const invite = operation === "join" && memory.known(id.value)?.invite;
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
      h(Execute, { ...props, disabled: props.disabled || work.busy }),
    );
  }

  return (props) => h(props.operation.get("operationId") in NEEDS ? Assisted : Execute, props);
};
