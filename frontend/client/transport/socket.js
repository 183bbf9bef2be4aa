import { Problem } from "../problem.js";
import { RESPONSE_TIMEOUT } from "./http.js";

/** @import * as Api from "poker-dice" */
/** @import { Scope } from "./timers.js" */
/** @typedef {Api.SocketPresence | Api.SocketReaction} Notice */
/** @typedef {Api.SocketUpdate | Api.SocketProblem | Api.SocketPing | Notice} Message */

const MAX_MESSAGE_BYTES = 16 * 1024;

/** One WebSocket to a game. It and its scope end together. */
export class GameSocket {
  #socket;
  #scope;
  /** @type {Map<string, (reply: Message | null) => void>} */
  #awaited = new Map();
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
      /** @type {Message} */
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
    // Only a JWT can make it long, and that has one byte to a character.
    if (message.length > MAX_MESSAGE_BYTES) return null;
    const timer = setTimeout(this.#scope.end, RESPONSE_TIMEOUT);
    /** @type {Message | null} */
    const reply = await new Promise((resolve) => {
      this.#awaited.set(ref, resolve);
      this.#socket.send(message);
    });
    clearTimeout(timer);
    this.#awaited.delete(ref);
    if (reply?.type === "problem") throw new Problem(reply.problem);
    return reply;
  }
}
