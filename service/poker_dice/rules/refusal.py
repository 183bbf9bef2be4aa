"""The base of every "no". Each carries a sentence on what is wrong and what would work."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

MAX_FLAWS = 20

Path = tuple[str | int, ...]


class Refusal(Exception):
    pass


class Flaw(NamedTuple):
    """One fault in a request, at a path in its body or else in a named parameter."""

    where: Path | str
    detail: str


class InvalidRequest(Refusal):
    def __init__(self, *flaws: Flaw) -> None:
        super().__init__(flaws[0].detail)
        self.flaws = flaws


def refuse_any(flaws: Iterable[Flaw]) -> None:
    if found := tuple(islice(flaws, MAX_FLAWS)):
        raise InvalidRequest(*found)
