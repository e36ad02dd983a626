"""One reminder a turn for a player who has gone quiet, taken down when they act."""

import logging
from collections.abc import Callable

from bot.delivery.courier import Address, Courier
from bot.delivery.failures import DeliveryError
from bot.screens.board import ping
from engine.game import SEATS, Seat
from engine.matches.match import Match
from engine.matches.pace import Pace
from engine.tasks import Tasks
from renderer.language import speaking

SILENCE_SECONDS = 45

log = logging.getLogger(__name__)


class Pings:
    def __init__(
        self,
        match: Match,
        courier: Courier,
        tasks: Tasks,
        language: Callable[[], str],
        on_posted: Callable[[], None],
    ) -> None:
        self.message_ids = list(match.posts.ping_ids)
        self.turns = list(match.posts.pinged_turns)
        """The last turn in which each seat was pinged."""
        self._match = match
        self._courier = courier
        self._tasks = tasks
        self._language = language
        self._on_posted = on_posted
        # For a match that was loaded under way, there is no telling who pressed just before the restart.
        self._last_press = [courier.clock() if match.has_started else 0.0] * len(SEATS)
        self._sending: set[Seat] = set()

    @property
    def are_gone(self) -> bool:
        return not self._sending and not any(self.message_ids)

    def follow(self, match: Match) -> None:
        self._match = match
        for seat in SEATS:
            if seat not in match.waiting_on or self.turns[seat] != match.position.turn:
                self._take_down(seat)

    def pressed(self, seat: Seat) -> None:
        self._last_press[seat] = self._courier.clock()
        self._take_down(seat)

    def due(self, now: float) -> list[Seat]:
        match = self._match
        return [
            seat
            for seat in match.waiting_on
            if self.turns[seat] != match.position.turn
            and seat not in self._sending
            and self._due_at(seat) <= now < match.deadline
        ]

    def _due_at(self, seat: Seat) -> float:
        match = self._match
        # Nobody watches a daily match, and a challenger has no controller in a thread until they press Play.
        is_elsewhere = match.pace is Pace.DAILY or (match.parent_id and not match.has_moved[seat])
        patience = 0 if is_elsewhere else SILENCE_SECONDS
        return max(match.deadline - match.turn_seconds + patience, self._last_press[seat] + SILENCE_SECONDS)

    def send(self, seat: Seat, *, is_wanted: bool) -> None:
        self.turns[seat] = self._match.position.turn
        if is_wanted:
            self._sending.add(seat)
            self._tasks.spawn(self._send(seat), f"match {self._match.id}: a ping")

    async def _send(self, seat: Seat) -> None:
        last_press = self._last_press[seat]
        with speaking(self._language()):
            screen = ping(self._match, seat)
        try:
            sent = await self._courier.post(self._match.channel_id, screen)
            self.message_ids[seat] = sent.address.message_id
            self._on_posted()
        except DeliveryError as error:
            log.warning("match %s: a ping was not sent: %s", self._match.id, error)
        finally:
            self._sending.discard(seat)
        # The player may have acted while it was on its way.
        self.follow(self._match)
        if self._last_press[seat] != last_press:
            self._take_down(seat)

    def _take_down(self, seat: Seat) -> None:
        if message_id := self.message_ids[seat]:
            self.message_ids[seat] = None
            address = Address(self._match.channel_id, message_id)
            self._tasks.spawn(self._courier.delete(address), f"match {self._match.id}: a ping")
