// A proxy on loopback that loses answers and refuses sockets when a test tells it to.

import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { textReader } from "./frames.js";

export class Proxy {
  /**
   * Each request as "METHOD path", each socket as "SOCKET path", and each message on a socket as
   * "HELLO path" or "MESSAGE path".
   */
  seen = [];
  /** The next `losses` requests or socket messages that match are carried out but not answered. */
  #losing = { pattern: null, losses: 0 };
  /** If set, answers in the server's place: `(request, response) => true` if it did. */
  intercept = null;
  refusesSockets = false;
  #connections = new Set();
  #target;
  #server = http.createServer({ maxHeaderSize: 65_536 }, (request, response) =>
    this.#forward(request, response),
  );

  static async before(url) {
    const proxy = new Proxy();
    proxy.#target = new URL(url);
    proxy.#server.on("upgrade", (request, socket) => proxy.#tunnel(request, socket));
    proxy.#server.on("connection", (socket) => {
      proxy.#connections.add(socket);
      socket.on("close", () => proxy.#connections.delete(socket));
    });
    await once(proxy.#server.listen(0, "127.0.0.1"), "listening");
    proxy.url = `http://127.0.0.1:${proxy.#server.address().port}`;
    return proxy;
  }

  lose(pattern, losses = 1) {
    this.#losing = { pattern, losses };
  }

  get losing() {
    return this.#losing.losses > 0;
  }

  count(pattern) {
    return this.seen.filter((line) => pattern.test(line)).length;
  }

  cut() {
    for (const socket of this.#connections) socket.destroy();
  }

  close() {
    this.#server.close();
    this.cut();
  }

  #loses(line) {
    this.seen.push(line);
    return this.losing && this.#losing.pattern.test(line) && this.#losing.losses-- > 0;
  }

  #forward(request, response) {
    const lost = this.#loses(`${request.method} ${request.url}`);
    if (this.intercept?.(request, response)) return;
    const { method, url: path, headers } = request;
    const { hostname, port } = this.#target;
    const onward = http.request({ hostname, port, method, path, headers, agent: false });
    onward.on("response", (answer) => {
      if (lost) return response.destroy();
      response.writeHead(answer.statusCode, answer.headers);
      answer.on("error", () => response.destroy()).pipe(response);
    });
    onward.on("error", () =>
      response.headersSent ? response.destroy() : response.writeHead(502).end(),
    );
    response.on("close", () => onward.destroy());
    request.pipe(onward);
  }

  #tunnel(request, socket) {
    this.seen.push(`SOCKET ${request.url}`);
    socket.on("error", () => {});
    if (this.refusesSockets) return socket.end("HTTP/1.1 400 Bad Request\r\n\r\n");
    const onward = net.connect(this.#target.port, this.#target.hostname);
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${request.url} HTTP/1.1\r\n${headers.join("")}\r\n`);
    let lost = false;
    const readTexts = textReader();
    socket.on("data", (data) => {
      for (const text of readTexts(data)) {
        const kind = JSON.parse(text).action === "hello" ? "HELLO" : "MESSAGE";
        lost ||= this.#loses(`${kind} ${request.url}`);
      }
      onward.write(data);
    });
    onward.on("data", (data) => (lost ? socket.destroy() : socket.write(data)));
    onward.on("error", () => {}).on("close", () => socket.destroy());
    socket.on("close", () => onward.destroy());
  }
}
