"""What ends a command early. Each message is one line for the player."""


class Failure(Exception):
    """The command cannot go on."""


class Mismatch(Exception):
    """A game's history is not what its seeds and bets give."""


class OutputClosed(Exception):
    """Nothing more can be printed."""
