"""A cache that is bounded by the memory its values take, since they differ in size a thousandfold."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

MEGABYTE = 1_000_000
_ENTRY_OVERHEAD = 2_000
"""A generous allowance for an entry's key and Python objects, so that tiny values are bounded too."""


class SizedCache(Generic[K, V]):
    """Forgets the least recently used values first."""

    def __init__(self, weigh: Callable[[V], int], limit: int) -> None:
        self._weigh = weigh
        self._values: OrderedDict[K, V] = OrderedDict()
        self.limit = limit
        self.size = 0

    def get(self, key: K, make: Callable[[], V]) -> V:
        if (value := self._values.get(key)) is not None:
            self._values.move_to_end(key)
            return value
        value = self._values[key] = make()
        self.size += self._weigh(value) + _ENTRY_OVERHEAD
        while self.size > self.limit:
            self.size -= self._weigh(self._values.popitem(last=False)[1]) + _ENTRY_OVERHEAD
        return value

    def clear(self) -> None:
        self._values.clear()
        self.size = 0
