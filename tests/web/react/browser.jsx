// Lets a test render the manual's sample, or a bare `useGame`, in StrictMode.

import { Activity, StrictMode, useEffect } from "react";
import { createRoot } from "react-dom/client";
import { PokerDice } from "poker-dice";
import { useGame } from "poker-dice/react";
import { Game } from "./sample.tsx";

const root = createRoot(document.querySelector("main"));
const render = (element) => root.render(<StrictMode>{element}</StrictMode>);
let dice = new PokerDice(import.meta.env.VITE_API);

Object.assign(window, { renders: [], reactions: [], effects: 0 });
window.connect = (url) => void (dice = new PokerDice(url));
window.showSample = () => render(<Game />);
window.unmount = () => render(null);
window.show = (source, mode = "visible") =>
  render(
    <Activity mode={mode}>
      <Probe source={source} />
    </Activity>,
  );

function Probe({ source }) {
  const onReaction = (reaction) => window.reactions.push({ ...reaction, phase: hook.state.phase });
  const hook = (window.hook = useGame(dice, source, { onReaction }));
  const { state, seat, loading, pending, error, connected } = hook;
  const shown = { id: state?.id, phase: state?.phase, seat, loading, pending, connected };
  window.renders.push(shown);
  useEffect(() => void window.effects++, []);
  return <pre>{JSON.stringify({ ...shown, error: error && (error.code ?? error.name) })}</pre>;
}
