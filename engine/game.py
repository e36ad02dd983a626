"""What a game is. Its folder fills in a `Game` for each edition, and nothing else knows the games apart."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

Seat: TypeAlias = int
SEATS = (0, 1)

Deal: TypeAlias = Mapping[str, Any]
"""The order of every card, and any set-up, as they stand in a game record."""

EDITIONS = (1, 2)
"""A game has the first, and may have later ones, which differ in house numbers alone."""
FIRST_EDITION, NEWEST_EDITION = EDITIONS[0], EDITIONS[-1]

T = TypeVar("T")


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Move(NamedTuple):
    seat: Seat
    text: str


@dataclass(frozen=True, slots=True)
class Outcome:
    ending: str
    winner: Seat | None


class RuleError(ValueError):
    """A deal or a move that the rules do not allow. It may name hidden cards, so never log it."""


class Position(Protocol):
    """The whole truth about a game at one moment, hidden cards included. Immutable."""

    @property
    def turn(self) -> int:
        """Counts from 1. The clock starts again whenever it changes."""

    @property
    def waiting_on(self) -> tuple[Seat, ...]:
        """The seats that have a move to make."""

    @property
    def scores(self) -> tuple[int, int]:
        """What each seat has earned in this game, and would bank."""

    @property
    def outcome(self) -> Outcome | None: ...


P = TypeVar("P", bound=Position)
V = TypeVar("V")


class Verdict(NamedTuple):
    """A step beside the best one from the same view. Both are valued before anything hidden is shown."""

    played: float
    """The seat's chance after the step that it made."""
    best_moves: tuple[str, ...]
    """The best step. It is the one made, unless another is worth more."""
    best: float
    """The seat's chance after `best_moves`, so never less than `played`."""


Judge: TypeAlias = Callable[[V, tuple[str, ...], float], Verdict]
"""The verdict on a step, from the view before it, its moves, and an effort. It never varies.

A chance is the share of such games that the view's seat wins when both sides play well from there, and
a draw counts half. A step that is sure to end the game is exactly 1, 0.5 or 0.

A step is a seat's moves up to and including the first that `foresee` cannot see past, or that ends the
game: a whole turn of Deck Decks with its `end`; in Cardopia up to a `play`, a `white`, or a fusion or
taking that draws. Its worth averages over what is hidden (the draw, the other's hand and laid card),
and assumes the best play in the rest of the turn. A step that a record cuts short is worth as much as
its best completion. Both steps are valued on the same samples, so that their difference is not noise.

The effort is above 0 and at most 1, and scales the search. At 1, a step should take 40 ms on average.
"""


@dataclass(frozen=True)
class Game(Generic[P, V]):
    name: str
    """What it counts under, for gold, ratings and limits."""
    variant: str
    """What `shuffle` deals: the name itself for the classic game."""
    edition: int
    """The one that `start` deals. A position and its views carry their edition with them."""
    shuffle: Callable[[Random], Deal]
    classic: Callable[[Deal], Deal]
    """A deal's cards alone. Raises `RuleError` unless they are exactly the game's."""
    start: Callable[[Deal], P]
    """Reads any set-up, whichever the variant. A bad one raises `RuleError`, naming the key."""
    legal_moves: Callable[[P, Seat], list[str]]
    apply: Callable[[P, Seat, str], P]
    """The next position, with what happened added to its log."""
    view: Callable[[P, Seat | None], V]
    """What a seat may know, or a spectator for `None`."""
    timeout_move: Callable[[P, Seat], str]
    """The next move made for a player whose time ran out."""
    is_stale: Callable[[Move, Sequence[Move]], bool]
    """Whether a move that was offered before these later ones may no longer be what was meant."""
    summary: Callable[[P], dict[str, Any]]
    """This game's part of `deckhand replay --json`."""
    choose: Callable[[V, Level, Random], str]
    """The computer's move."""
    foresee: Callable[[V, str], V | None]
    """The view after a legal move, or `None` if the move ends the turn or its outcome is hidden."""
    recognises: Callable[[Deal], bool] = lambda deal: False
    """For a variant with a set-up: whether a sound deal of its game is one of its own."""
    tallies: Callable[[P], Sequence[int]] = lambda position: position.scores
    """Each seat's gold or points as the board shows them, with any that it began with."""
    forced_move: Callable[[P], Move | None] = lambda position: None
    """A move that leaves nothing to decide, so that nobody need be asked for it."""
    judge: Judge[V] | None = None
    """Without one, its matches have no review."""

    def lead(self, position: P) -> int:
        """Seat 0's."""
        first, second = self.tallies(position)
        return first - second

    def has_set_up(self, deal: Deal) -> bool:
        try:
            return self.classic(deal) != deal
        except RuleError:
            return True


def other(seat: Seat) -> Seat:
    return 1 - seat


def by_seat(seat: Seat, theirs: T, the_others: T) -> tuple[T, T]:
    """A pair indexed by seat, from the value for `seat` and the value for the other one."""
    return (theirs, the_others) if seat == 0 else (the_others, theirs)


def without(cards: tuple[T, ...], *taken: T) -> tuple[T, ...]:
    """`cards` less one copy of each card taken."""
    left = list(cards)
    for card in taken:
        left.remove(card)
    return tuple(left)


def leader(standings: Sequence[Any]) -> Seat | None:
    """The seat whose standing is higher, or `None` when they are equal."""
    if standings[0] == standings[1]:
        return None
    return 0 if standings[0] > standings[1] else 1


def checked_deck(cards: object, expected: Sequence[str]) -> tuple[str, ...]:
    """A deck from a deal, which must hold exactly the game's cards."""
    if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise RuleError("a deck must be a list of card names")
    if len(cards) != len(expected):
        raise RuleError(f"a deck must hold {len(expected)} cards, not {len(cards)}")
    if extra := Counter(cards) - Counter(expected):
        missing = Counter(expected) - Counter(cards)
        raise RuleError(f"a deck lacks {next(iter(missing))} and has an extra {next(iter(extra))[:20]!r}")
    return tuple(cards)
