import { useCallback, useEffect, useRef, useState, useSyncExternalStore } from "react";
import { GameStore, NO_GAME, serves } from "./game-store.js";

/** @import * as Api from "poker-dice" */
/** @import * as Hooks from "poker-dice/react" */

/** @type {typeof Hooks.useGame} */
export function useGame(dice, source, { onReaction } = {}) {
  // As text, so that an object literal counts as the same source in every render.
  const key = JSON.stringify(source ?? null);
  const [store] = useState(() => new GameStore());
  const snapshot = useSyncExternalStore(store.subscribe, store.read, store.read);
  const connected = useConnected(dice);
  useEffect(() => store.follow(dice, key), [store, dice, key]);
  useEffect(() => store.close, [store]);

  // A render with a new source comes before its effect, and must not show the old source's game.
  const view = serves(snapshot, dice, key) ? snapshot.view : { ...NO_GAME, loading: !!source };
  useReactions(view.game, onReaction);
  return { ...view, connected, ...store.commands };
}

/**
 * @param {Api.LiveGame | null} game
 * @param {Hooks.UseGameOptions["onReaction"]} listener
 */
function useReactions(game, listener) {
  const latest = useRef(listener);
  useEffect(() => {
    latest.current = listener;
  });
  useEffect(() => game?.onReaction((reaction) => latest.current?.(reaction)), [game]);
}

/** @param {Api.PokerDice} dice */
function useConnected(dice) {
  const subscribe = useCallback(
    (/** @type {() => void} */ listener) => dice.onConnectionChange(listener),
    [dice],
  );
  return useSyncExternalStore(
    subscribe,
    () => dice.connected,
    () => true,
  );
}
