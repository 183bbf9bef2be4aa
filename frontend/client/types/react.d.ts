// The interface of `poker-dice/react`. A test holds the JavaScript to it.

import type * as Api from "./index.js";

/** Which game to show, named after the method of `PokerDice` that gets it. */
export type GameSource =
  | { open: string }
  | { create: Api.CreateGameRequest }
  | { join: string; invite?: string | null; name?: string | null }
  | { match: Api.MatchRequest };

/** `game` and `state` are null while loading, with no source, and if the game cannot be had. */
export type GameView = ({ game: Api.LiveGame; state: Api.Game } | { game: null; state: null }) & {
  seat: number | null;
  /** What `seat` may do. */
  actions: Api.Action[];
  /** The dice of `seat`, whether the table hides them or not. */
  hand: Api.Score | null;
  /** Who is at the table, or null while that is unknown. */
  presence: Api.Presence | null;
  loading: boolean;
  /** The command that has not been answered yet. */
  pending: Api.Action | null;
  /** Why the game or the last command failed: usually a `Problem`. */
  error: Error | null;
};

/**
 * These never change and never throw. Each gives whether it succeeded, and a failure goes to
 * `error`. While one is pending, all but `quit` are ignored.
 */
export interface GameCommands {
  bet(amount: number, options?: Api.ForSeat): Promise<boolean>;
  roll(options?: Api.ForSeat): Promise<boolean>;
  reroll(indices: number[], options?: Api.ForSeat): Promise<boolean>;
  call(options?: Api.ForSeat): Promise<boolean>;
  raise(amount: number, options?: Api.ForSeat): Promise<boolean>;
  fold(options?: Api.ForSeat): Promise<boolean>;
  start(options?: Api.ForSeat): Promise<boolean>;
  quit(options?: Api.ForSeat): Promise<boolean>;
  /** Goes on to the rematch, which replaces `game`. */
  rematch(): Promise<boolean>;
  /** Runs the source again: to retry after an error, or for a new game or match. */
  restart(): void;
  /** Sends a reaction. It neither waits for `pending`, nor sets `pending` or `error`. */
  react(reaction: string, options?: Api.ForSeat): Promise<boolean>;
}

export interface UseGameOptions {
  /** Hears each reaction, one's own too. It may be a new function in each render. */
  onReaction?: (reaction: Api.Reaction) => void;
}

/** Gets a live game, renders on each change, and closes it. Sources are compared by value. */
export function useGame(
  dice: Api.PokerDice,
  source: GameSource | null | undefined,
  options?: UseGameOptions,
): GameView & GameCommands & { connected: boolean };

/**
 * Shows each event in turn for `pace` milliseconds, 700 by default. Once it has caught up, `event`
 * is null and `table` is the present one.
 */
export function useReplay(
  game: Api.LiveGame | null,
  pace?: number | ((event: Api.Event) => number),
): { table: Api.Table | null; event: Api.Event | null };
