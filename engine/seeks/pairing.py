"""Who plays whom. Pure: no store and no clock."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from engine.games import GAMES
from engine.matches.match import Player
from engine.matches.origin import Origin

SEEK_SECONDS = 30 * 60
SOURCE = "seek"


@dataclass(frozen=True, slots=True)
class Seek:
    id: str
    guild_id: int
    channel_id: int
    """Where its player is called. It is shown to nobody."""
    player: Player
    game: str | None
    """`None` for any."""
    since: float
    pairing: str | None = None
    """The key of its pair, from when it is paired until the match is stored and its players are called."""

    @property
    def until(self) -> float:
        return self.since + SEEK_SECONDS

    def is_waiting(self, now: float) -> bool:
        return self.pairing is None and now < self.until

    def would_play(self, game: str | None) -> bool:
        return self.game == game or None in (self.game, game)


class Pair(NamedTuple):
    first: Seek
    second: Seek

    @property
    def key(self) -> str:
        return "-".join(sorted(seek.id for seek in self))

    @property
    def origin(self) -> Origin:
        return Origin(SOURCE, self.key)

    @property
    def game(self) -> str:
        return self.first.game or self.second.game or next(iter(GAMES))


def in_order(seeks: Iterable[Seek]) -> list[Seek]:
    return sorted(seeks, key=lambda seek: (seek.since, seek.id))


def new_pairs(waiting: Iterable[Seek]) -> Iterator[Pair]:
    """Among one server's seeks. Whoever has waited longest is served first."""
    alone: list[Seek] = []
    for seek in in_order(waiting):
        if earlier := next((each for each in alone if each.would_play(seek.game)), None):
            alone.remove(earlier)
            yield Pair(earlier, seek)
        else:
            alone.append(seek)


def made_pairs(seeks: Iterable[Seek]) -> list[Pair]:
    by_key: dict[str, list[Seek]] = {}
    for seek in in_order(seeks):
        if seek.pairing:
            by_key.setdefault(seek.pairing, []).append(seek)
    return [Pair(*both) for both in by_key.values() if len(both) == len(Pair._fields)]
