"""What one viewer may know of a game of Cardopia."""

from dataclasses import dataclass

from engine.cardopia.cards import low_to_high
from engine.cardopia.events import Confrontation, Event, Secret
from engine.cardopia.rules import FULL_LIFE_IN, Player, Position, legal_moves
from engine.game import FIRST_EDITION, Outcome, Seat


@dataclass(frozen=True, slots=True)
class PlayerView:
    life: int
    points: int
    spades: int
    clubs: int
    hand_size: int
    has_laid: bool
    is_choosing: bool


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat | None
    """`None` for a spectator, who has no cards and no moves."""
    hand: tuple[str, ...]
    """From low to high."""
    laid: str | None
    choice: tuple[str, ...]
    legal: tuple[str, ...]
    players: tuple[PlayerView, ...]
    deck_size: int
    turn: int
    outcome: Outcome | None
    log: tuple[Event, ...]
    """The public events, and this seat's own secrets."""
    edition: int = FIRST_EDITION

    @property
    def full_life(self) -> int:
        return FULL_LIFE_IN[self.edition]

    @property
    def last_confrontation(self) -> Confrontation | None:
        return next((event for event in reversed(self.log) if isinstance(event, Confrontation)), None)


def view(position: Position, seat: Seat | None) -> View:
    own = Player() if seat is None else position.players[seat]
    return View(
        seat=seat,
        hand=low_to_high(own.hand),
        laid=own.laid,
        choice=own.choice,
        legal=() if seat is None else tuple(sorted(legal_moves(position, seat))),
        players=tuple(
            PlayerView(p.life, p.points, p.spades, p.clubs, len(p.hand), bool(p.laid), bool(p.choice))
            for p in position.players
        ),
        deck_size=len(position.deck),
        turn=position.turn,
        outcome=position.outcome,
        log=tuple(event for event in position.log if not isinstance(event, Secret) or event.seat == seat),
        edition=position.edition,
    )
