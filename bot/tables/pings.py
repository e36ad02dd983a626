"""One reminder a turn for a player who has gone quiet, taken down when they act."""

from bot.delivery.outbox import Outbox
from engine.game import SEATS, Seat
from engine.matches.match import Match
from engine.matches.pace import Pace
from engine.matches.plan import IDLE_SECONDS
from engine.matches.venue import Stage
from engine.store.notice_rows import Notice

PING, SUMMONS = "ping", "summons"
SILENCE_SECONDS = 45


def ping_name(match: Match, seat: Seat) -> str:
    return f"{PING}:{match.id}:{seat}:{match.position.turn}"


def summons_name(match: Match, seat: Seat) -> str:
    """Of the call to a match that was started without this player."""
    return f"{SUMMONS}:{match.id}:{seat}"


class Pings:
    def __init__(self, match: Match, outbox: Outbox, now: float) -> None:
        self._match = match
        self._outbox = outbox
        # For a match that was loaded under way, there is no telling who pressed just before the restart.
        self._last_press = [now if match.has_started else 0.0] * len(SEATS)

    def follow(self, match: Match) -> None:
        self._match = match
        current = [ping_name(match, seat) for seat in match.waiting_on]
        for notice in list(self._outbox.about(match.id).values()):
            if (notice.kind == PING and notice.name not in current) or (
                notice.kind == SUMMONS and match.result
            ):
                self._outbox.withdraw(notice, forget=True)

    def pressed(self, seat: Seat, now: float) -> None:
        self._last_press[seat] = now
        for name in (ping_name(self._match, seat), summons_name(self._match, seat)):
            if notice := self._outbox.about(self._match.id).get(name):
                self._outbox.withdraw(notice)

    def has_called(self, seat: Seat) -> bool:
        """A ping for this turn is showing."""
        notice = self._outbox.about(self._match.id).get(ping_name(self._match, seat))
        return bool(notice and notice.message_id)

    def due(self, now: float) -> list[Notice]:
        match = self._match
        return [
            # Downtime moves the deadline on, and the turn's end forgets the ping anyway.
            Notice(name, PING, match.id, match.guild_id, self._channel(seat), now + IDLE_SECONDS, player.id)
            for seat in (match.waiting_on if match.is_timed else ())
            if self._due_at(seat) <= now < match.deadline
            and (player := match.players[seat]).is_person
            and (name := ping_name(match, seat)) not in self._outbox.about(match.id)
        ]

    def _channel(self, seat: Seat) -> int:
        """Without a board, the players may have no channel in common."""
        match = self._match
        summons = self._outbox.about(match.id).get(summons_name(match, seat))
        return summons.channel_id if summons and not match.venue.has_board else match.channel_id

    def _due_at(self, seat: Seat) -> float:
        match = self._match
        # Nobody watches a daily match, and a challenger has no controller in a thread until they press Play.
        is_elsewhere = match.pace is Pace.DAILY or (
            match.venue.stage is Stage.THREAD and not match.has_moved[seat]
        )
        patience = 0 if is_elsewhere else SILENCE_SECONDS
        return max(match.deadline - match.turn_seconds + patience, self._last_press[seat] + SILENCE_SECONDS)
