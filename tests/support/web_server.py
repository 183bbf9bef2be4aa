"""A small HTTP server on loopback, which stands in for someone else's and can misbehave."""

import socket
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class WebServer:
    """A subclass has `respond(headers, body)`, which returns a status, headers and a body."""

    def __init__(self):
        self.requests = 0
        self._port, self._may_answer = 0, threading.Event()
        self._may_answer.set()

    def __enter__(self):
        self._listen()
        self.url = f"http://127.0.0.1:{self._port}"
        return self

    def __exit__(self, *_):
        self._may_answer.set()
        self._close()

    @contextmanager
    def down(self):
        """Connections are refused. The port stays bound, so that nothing else can take it."""
        self._close()
        with socket.socket() as holder:
            holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            holder.bind(("127.0.0.1", self._port))
            yield
        self._listen()

    @contextmanager
    def hanging(self):
        """Requests are read, and dropped without a response when the block ends."""
        self._may_answer.clear()
        yield
        self._may_answer.set()

    def _listen(self):
        outer = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                length = int(self.headers.get("Content-Length", 0))
                body = self.rfile.read(length)
                if len(body) < length:  # the sender was killed
                    return
                outer.requests += 1
                if not outer._may_answer.is_set():
                    outer._may_answer.wait(60)
                    return
                status, headers, content = outer.respond(dict(self.headers), body)
                with suppress(ConnectionError):
                    self.send_response(status)
                    for name, value in {"Content-Length": len(content), **headers}.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(content)

            do_GET = do_POST

            def log_message(self, *_):
                pass

        class Listener(ThreadingHTTPServer):
            request_queue_size = 128

        self._server = Listener(("127.0.0.1", self._port), Handler)
        self._port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=[0.02]).start()

    def _close(self):
        self._server.shutdown()
        self._server.server_close()
