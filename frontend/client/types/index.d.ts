// The client's public interface. A test holds the JavaScript to it.

import type * as Api from "./schemas.js";

export type * from "./schemas.js";

export interface ClientOptions {
  /** Where tokens are kept: by default localStorage, else memory. */
  storage?: ClientStorage;
  /**
   * Gives the signed-in user's current JWT, or null when signed out. It is asked for each call that
   * needs it, and again with `expired` after the server has said `token_expired`. In a back
   * end, it may give the owner's key.
   */
  token?: (asked: { expired: boolean }) => Jwt | Promise<Jwt>;
  /** For a host's sign-in. A socket cannot carry them, so HTTP is used. */
  headers?: HostHeaders | (() => HostHeaders | Promise<HostHeaders>);
  /** How long to try before throwing; 30 by default. An open game's moves never give up. */
  retrySeconds?: number;
  fetch?: typeof fetch;
  /** With null, HTTP is used. */
  WebSocket?: typeof WebSocket | null;
}

export type Jwt = string | null | undefined;

export type HostHeaders = Record<string, string>;

/** Its methods may be async. */
export interface ClientStorage {
  getItem(name: string): string | null | undefined | Promise<string | null | undefined>;
  setItem(name: string, value: string): unknown;
  removeItem(name: string): unknown;
}

export interface Abortable {
  /** Cancels the call, and closes the game that it gave. */
  signal?: AbortSignal;
}

export type Paging = {
  limit?: number;
  cursor?: string | null;
};

export interface Credentials {
  id: string;
  token: string;
}

export interface Invitation {
  game: Api.Game;
  status: "seated" | "open" | "damaged" | "closed";
}

/** A Poker Dice server, and the seats and the player that the user or this device has on it. */
export class PokerDice {
  /** `url` is the API's root. It may be relative, but then works only in a page. */
  constructor(url: string, options?: ClientOptions);

  /** False while anything waits for the server to come back, or for a host's sign-in. */
  readonly connected: boolean;
  /** Gives a function that stops the listener. */
  onConnectionChange(listener: (connected: boolean) => void): () => void;
  /** The server's time, in milliseconds. */
  now(): number;

  /**
   * `token_required` is true unless the body says false. Until it is answered, a call with the same
   * body gives the same game.
   */
  create(body?: Api.CreateGameRequest, options?: Abortable): Promise<LiveGame>;
  /** Takes a seat, unless one is held already. */
  join(
    id: string,
    invite?: string | null,
    guest?: { name?: string | null },
    options?: Abortable,
  ): Promise<LiveGame>;
  /**
   * In the seat that is held, or else to watch. With `presence: false`, the others do not see you
   * at the table, and you get no presence.
   */
  open(id: string, options?: Abortable & { presence?: boolean }): Promise<LiveGame>;
  /** A table with strangers. Creates a player if there is none. */
  match(body?: Api.MatchRequest, options?: Abortable): Promise<LiveGame>;
  /** What `join` would come to. */
  invitation(id: string, invite: string | null, options?: Abortable): Promise<Invitation>;
  /** The games played from this storage, newest first, without those of other users. */
  savedGames(options?: Abortable): Promise<{ game: Api.Game; seats: number[] }[]>;
  /** Drops a game and its token. */
  forgetGame(id: string): Promise<void>;

  game(id: string, options?: Abortable): Promise<Api.Game>;
  events(
    id: string,
    query?: { after?: number; limit?: number },
    options?: Abortable,
  ): Promise<Api.EventPage>;
  /** Of every settled round: the API's pages are joined, so `next_round` is null. */
  review(id: string, options?: Abortable): Promise<Api.Review>;
  rulesets(options?: Abortable): Promise<Api.Ruleset[]>;
  ruleset(id: string, options?: Abortable): Promise<Api.Ruleset>;
  createRuleset(body: Api.CreateRulesetRequest, options?: Abortable): Promise<Api.Ruleset>;
  odds(id: string, options?: Abortable): Promise<Api.Odds>;
  score(body: Api.ScoreRequest, options?: Abortable): Promise<Api.Score>;
  scoreBatch(body: Api.BatchRequest, options?: Abortable): Promise<Api.Score[]>;
  compare(body: Api.CompareRequest, options?: Abortable): Promise<Api.Comparison>;
  advise(body: Api.AdviceRequest, options?: Abortable): Promise<Api.Advice>;
  /** `id` is "today" by default, which stands for the date in UTC. */
  puzzle(id?: string, query?: { ruleset?: string }, options?: Abortable): Promise<Api.Puzzle>;
  /** Grades the answers so far. Use the `id` that the puzzle came with. */
  answerPuzzle(
    id: string,
    body: Api.PuzzleAnswersRequest,
    options?: Abortable,
  ): Promise<Api.PuzzleResult>;

  /** A guest is kept, and later seats are that player's. A user gets their own, with no token. */
  createPlayer(
    body?: Api.CreatePlayerRequest,
    options?: Abortable,
  ): Promise<Api.CreatedProfile | Api.UserProfile>;
  /**
   * Keeps a guest that was made elsewhere, or none, and drops other players' seats from the
   * storage. A user's player changes nothing.
   */
  usePlayer(player: Credentials | Api.UserProfile | null): Promise<void>;
  /** The signed-in user's player, else the kept guest if it has not expired. */
  me(options?: Abortable): Promise<Api.Profile | null>;
  player(id: string, options?: Abortable): Promise<Api.Profile>;
  renamePlayer(name: string, options?: Abortable): Promise<Api.Profile>;
  deletePlayer(options?: Abortable): Promise<void>;
  /** The games of `me()`, from any device. */
  myGames(
    query?: Paging & { status?: "open" | "finished" },
    options?: Abortable,
  ): Promise<Api.GamePage>;
  /** `you` is the entry of `me()`, if that player has a rating in the pool. */
  leaderboard(query?: Paging & { pool?: string }, options?: Abortable): Promise<Api.Leaderboard>;

  /** Needs the owner's key, so never call it in a browser. Unexpired games, newest first. */
  allGames(
    query?: Paging & { status?: "open" | "finished"; pool?: string; id_prefix?: string },
    options?: Abortable,
  ): Promise<Api.ListedGamePage>;
  /** Needs the owner's key. Null if the user has no player. */
  playerOfUser(userId: string, options?: Abortable): Promise<Api.Profile | null>;
  /** Needs the owner's key. Ends an unfinished game with no winner, and returns its open bets. */
  cancelGame(id: string, options?: Abortable): Promise<Api.Move>;
}

export interface ForSeat {
  /** By default the game's `seat`. */
  seat?: number | null;
}

/** Who is at the table. A seat in neither list is unknown, as a bot is. */
export type Presence = Pick<Api.SocketPresence, "here" | "away" | "watchers">;

export type Reaction = Pick<Api.SocketReaction, "seat" | "reaction">;

/** One game, kept up to date, and the moves of the seats that are played from here. */
export interface LiveGame {
  readonly id: string;
  /** The newest state: a new object after each change. */
  readonly state: Api.Game;
  /** The seats played from here: none for a watcher, several at one screen. */
  readonly seats: number[];
  /** The one of `seats` that is on turn, else the first. */
  readonly seat: number | null;
  /** What `seat` may do. */
  readonly actions: Api.Action[];
  /**
   * The dice of `seat` in `state`, whether the table hides them or not. Null for a watcher, and from
   * a round's first roll until this seat has rolled.
   */
  readonly hand: Api.Score | null;
  /** Until the turn's deadline or a match's start, by the server's clock. */
  readonly secondsLeft: number | null;
  /** The invite of a game created here, while it can be used. */
  readonly invite: string | null;
  /**
   * Null while it is unknown, as it is with no open socket. Once this has been read, subscribers
   * are also called when it changes, with the same state and no events.
   */
  readonly presence: Presence | null;
  /** The address `page`, hash route kept, naming this game and any invite. `readLink` reads it. */
  link(page: string): string;

  /**
   * Calls `listener` at once, then on each change with each event once and in order. `onError`
   * hears if the game is gone, or if a host's sign-in has ended: updates then resume once it is
   * renewed. Gives a function that stops both.
   */
  subscribe(
    listener: (state: Api.Game, events: Api.Event[]) => void,
    onError?: (problem: Problem) => void,
  ): () => void;
  /** Calls `listener` at once, then on each change of `presence`. Gives a function that stops it. */
  onPresence(listener: (presence: Presence | null) => void): () => void;
  /** Calls `listener` with each reaction, one's own too. Gives a function that stops it. */
  onReaction(listener: (reaction: Reaction) => void): () => void;
  /** Waits for a state that passes `test`. Throws if `close()` or an `onError` comes first. */
  until(test: (state: Api.Game) => unknown): Promise<Api.Game>;

  bet(amount: number, options?: ForSeat): Promise<Api.Game>;
  roll(options?: ForSeat): Promise<Api.Game>;
  /** Throws the dice at `indices` again. None keeps the hand. */
  reroll(indices: number[], options?: ForSeat): Promise<Api.Game>;
  call(options?: ForSeat): Promise<Api.Game>;
  /** Calls, and adds `amount`. */
  raise(amount: number, options?: ForSeat): Promise<Api.Game>;
  fold(options?: ForSeat): Promise<Api.Game>;
  start(options?: ForSeat): Promise<Api.Game>;
  /** At one screen, `seat` must name who leaves. */
  quit(options?: ForSeat): Promise<Api.Game>;
  /**
   * Sends a code, such as "nice_roll", to everyone at the table. It is never queued or retried:
   * while `presence` is null, it throws `reactions_unavailable`.
   */
  react(reaction: string, options?: ForSeat): Promise<void>;
  /**
   * Gives up the seat in a match that is still waiting, by one request that outlives the page: for
   * a `pagehide` listener. Gives whether it did. It never throws or concedes a game.
   */
  leaveQueue(): Promise<boolean>;

  /** For the seat on turn. At a hidden table, that must be `seat`. */
  advice(): Promise<Api.Advice>;
  /** Of every round settled so far. */
  review(): Promise<Api.Review>;
  /** The last `limit` events with a `seq` below `before`, oldest first. */
  history(page?: { before?: number; limit?: number }): Promise<Api.Event[]>;
  /** The next game, in the same seat. This one stays open. */
  rematch(body?: Abortable): Promise<LiveGame>;
  /** Recomputes a finished game's throws and results. */
  checkDice(): Promise<DiceCheck>;
  /** Hangs up. The seat is kept. An unanswered move throws, and is not sent again. */
  close(): void;
}

/** The fields of a player that a replay follows, or that never change during play. */
export type TablePlayer = Omit<Api.Player, "actions" | "rerolls_left" | "player_id">;

/** A game as one viewer sees it, less the fields that say what may happen next. */
export type Table = Omit<
  Api.Game,
  | "phase"
  | "turn"
  | "lead"
  | "turn_seconds"
  | "turn_deadline"
  | "starts_at"
  | "bet_limits"
  | "betting"
  | "rated"
  | "expires_at"
  | "players"
> & { players: TablePlayer[] };

export interface Step {
  event: Api.Event;
  /** As it stood after `event`. Its `round` is the event's. */
  table: Table;
}

/** Gives the table after each event, to animate an update that holds many moves. */
export class Replay {
  constructor(game: LiveGame);
  /** The present table. If it hides dice, the viewer's own and a showdown's are filled in. */
  readonly table: Table;
  /** Call it in a `subscribe` listener, with the events of every update. */
  advance(events: Api.Event[]): Step[];
}

export interface Finding {
  passed: boolean;
  /** Stable, for translating. */
  code: string;
  /** What `text` is made from. */
  values: Record<string, string | number | boolean | string[] | null>;
  /** An English sentence for players. */
  text: string;
}

export interface DiceCheck {
  verdict: "passed" | "failed" | "unchecked";
  findings: Finding[];
  /** The one first seen from this storage. */
  commitment: string;
}

/** The API's problem details, or the same shape for a failure on the way to it. */
export class Problem extends Error {
  private constructor();
  readonly code: Api.ProblemCode | "unreachable" | "unexpected_answer" | "reactions_unavailable";
  /** The HTTP status, or 0 if no answer came. */
  readonly status: number;
  readonly detail: string;
  readonly errors: Api.FieldError[];
  /** Seconds, if the server said how long to wait. */
  readonly retryAfter: number | null;
}

/** What a game's `link` names. Punctuation that a chat took for part of it is left out. */
export function readLink(url: string): { id: string | null; invite: string | null };
