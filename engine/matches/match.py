"""A match, from its challenge to its result, as an immutable value."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.game import SEATS, Game, Level, Seat
from engine.matches.pace import Pace, pace_of
from engine.matches.result import Result
from engine.record import Record
from engine.refusal import Reason, Refusal
from engine.standings.ratings import RatingChange


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str = ""
    username: str = ""

    @property
    def is_person(self) -> bool:
        return self.id > 0


COMPUTER = Player(0)
NOBODY = Player(-1)
"""In the free seat of an open challenge, and in the seat of someone whose data was deleted."""

COMPUTER_SEAT = 1


class Posts(NamedTuple):
    """The match's public messages, kept so that they are found again after a restart."""

    board_id: int | None = None
    ping_ids: tuple[int | None, ...] = (None, None)
    pinged_turns: tuple[int, ...] = (0, 0)


NO_POSTS = Posts()


@dataclass(frozen=True, slots=True)
class Match:
    id: str
    guild_id: int
    channel_id: int
    players: tuple[Player, Player]
    challenger: Seat
    record: Record
    position: Any
    turn_seconds: int
    deadline: float
    """When the challenge lapses, the turn runs out or an idle solo match is void."""
    updated_at: float
    revision: int = 0
    level: Level | None = None
    """Set in a solo match."""
    started_at: float | None = None
    has_moved: tuple[bool, bool] = (False, False)
    """Moves made by the clock do not count."""
    strikes: tuple[int, int] = (0, 0)
    """Turns in a row that ran out."""
    for_fun: bool = False
    """Past the pair's daily limit."""
    hinted: bool = False
    result: Result | None = None
    ended_at: float | None = None
    banked: tuple[int, int] = (0, 0)
    ratings: tuple[RatingChange, ...] = ()
    """By seat, if the match was rated."""
    parent_id: int | None = None
    """Set when the match has a thread of its own: the channel that the thread is in."""
    posts: Posts = NO_POSTS
    """As they were when the match was loaded."""

    @property
    def game(self) -> Game[Any, Any]:
        return self.record.game

    @property
    def is_solo(self) -> bool:
        return self.level is not None

    @property
    def pace(self) -> Pace:
        return pace_of(self.turn_seconds)

    @property
    def has_started(self) -> bool:
        return self.started_at is not None

    @property
    def waiting_on(self) -> tuple[Seat, ...]:
        return self.position.waiting_on if self.has_started and not self.result else ()

    @property
    def is_computers_move(self) -> bool:
        return self.is_solo and COMPUTER_SEAT in self.waiting_on

    def view(self, seat: Seat | None) -> Any:
        return self.game.view(self.position, seat)

    def find_seat(self, user_id: int) -> Seat | None:
        return next((seat for seat in SEATS if self.players[seat].id == user_id), None)

    def seat_of(self, user_id: int) -> Seat:
        if (seat := self.find_seat(user_id)) is None:
            raise Refusal(Reason.NOT_A_PLAYER)
        return seat

    def check_is_under_way(self) -> None:
        if self.result:
            raise Refusal(Reason.OVER)
        if not self.has_started:
            raise Refusal(Reason.NOT_STARTED)

    def export(self) -> Record:
        """The record that people may have. It holds the whole deal, so the match must be over."""
        if not self.result:
            raise Refusal(Reason.NOT_OVER)
        extras = {
            "match": self.id,
            "players": [player.name or None for player in self.players],
            "computer": self.level,
            "started_at": self.started_at,
            "ended_at": self.ended_at,
            "result": {"ending": self.result.ending, "winner": self.result.winner},
            "banked": self.banked,
        }
        return Record(self.game, self.record.deal, self.record.moves, extras)
