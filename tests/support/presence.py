"""Sockets that have said hello."""

from contextlib import suppress

from tests.support.servers import wait_until
from tests.support.sockets import Socket


def summary(presence):
    return presence["here"], presence["away"], presence["watchers"]


class Visitor(Socket):
    """`presences` and `reactions` are all that it has read, the reply to its hello included."""

    def __enter__(self):
        self.presences, self.reactions = [], []
        super().__enter__()
        self.hello = self.ask("hello")
        return self

    def receive(self, seconds=30):
        message = super().receive(seconds)
        if message["type"] == "presence":
            self.presences.append(summary(message))
        elif message["type"] == "reaction":
            self.reactions.append((message["seat"], message["reaction"]))
        return message

    def catch_up(self):
        """Reads what the server has to send by now. A refused message changes nothing."""
        for _ in range(2):
            self.ask("nothing")
        return self.presences[-1]

    def wait_for(self, here, away, watchers, clock=None):
        """Reads until this presence is pushed. A test's clock is moved on meanwhile."""

        def has_come():
            if clock:
                clock.advance(0.05)
            with suppress(TimeoutError):
                self.receive(0)
            return self.presences[-1] == (here, away, watchers)

        try:
            wait_until(has_come)
        except AssertionError:
            raise AssertionError(f"{here, away, watchers} is not in {self.presences}") from None


def open_sockets(http):
    """How many the server has, which is how a test knows that it has noticed a close."""
    (line,) = [
        each
        for each in http.get("/metrics").text.splitlines()
        if each.startswith("poker_dice_open_streams ")
    ]
    return int(float(line.split()[1]))
