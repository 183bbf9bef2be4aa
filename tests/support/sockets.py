import json
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


class Socket:
    """A seat's socket. `first` is its first message, and `events` all that it has been sent."""

    def __init__(self, seat, headers=None, **params):
        self.seat, self.events = seat, []
        base = str(seat.http.base_url).rstrip("/").replace("http", "ws", 1)
        self._url, self._headers = f"{base}/games/{seat.id}/socket?{urlencode(params)}", headers

    def __enter__(self):
        self._opening = connect(self._url, additional_headers=self._headers, proxy=None)
        self.connection = self._opening.__enter__()
        try:
            self.first = self.receive()
        except ConnectionClosed:
            self.__exit__(None, None, None)
            raise
        return self

    def __exit__(self, *failure):
        self._opening.__exit__(*failure)

    def receive(self, seconds=30):
        message = json.loads(self.connection.recv(seconds))
        self.events += message.get("events", ())
        return message

    def send(self, action, **fields):
        self.connection.send(json.dumps({"action": action, "token": self.seat.token, **fields}))

    def ask(self, action, ref="ref", **fields):
        self.send(action, ref=ref, **fields)
        while (message := self.receive()).get("ref") != ref:
            pass
        return message

    def close_code(self):
        """Reads to the end."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd.code
