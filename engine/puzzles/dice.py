"""Chance that is the same in every version of Python, which `random` does not promise."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from itertools import count
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: str) -> None:
        self._digests = (sha256(f"{seed} {roll}".encode()).digest() for roll in count())

    def below(self, limit: int) -> int:
        return int.from_bytes(next(self._digests), "big") % limit

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, cards: Iterable[str]) -> list[str]:
        """Whatever order they came in."""
        return sorted(sorted(cards), key=lambda card: next(self._digests))
