"""A player's private controller, which follows the match for as long as its token lives."""

from contextlib import suppress
from dataclasses import replace

from bot.delivery.courier import Courier, Sent
from bot.delivery.failures import DeliveryError, Failure
from bot.delivery.live import LiveMessage
from bot.delivery.reply import Reply
from bot.screens.controller import Focus, controller
from bot.screens.screen import Screen
from engine.game import Seat
from engine.matches.match import Match
from engine.tasks import Tasks
from renderer.language import ENGLISH, speaking


class Controller(LiveMessage):
    def __init__(self, match: Match, seat: Seat, courier: Courier, tasks: Tasks) -> None:
        super().__init__(f"match {match.id}: seat {seat}'s controller", courier, tasks)
        self.focus = Focus()
        self.language = ENGLISH
        self.lasting_notice: str | None = None
        self._match = match
        self._seat = seat

    def follow(self, match: Match) -> None:
        before, self._match = self._match, match
        made = match.record.moves[len(before.record.moves) :]
        if match.position.turn != before.position.turn or any(move.seat == self._seat for move in made):
            self.focus = Focus(panel=self.focus.panel)
        # The computer's turn is shown whole.
        if match.revision != before.revision and not match.is_computers_move and self.is_open:
            self.refresh()

    def draw(self) -> Screen:
        focus = replace(self.focus, notice=self.focus.notice or self.lasting_notice)
        with speaking(self.language):
            return controller(self._match, self._seat, focus)

    async def offer(self, reply: Reply) -> None:
        """Open it through an earlier interaction. If that fails, the board still has Play."""
        with suppress(DeliveryError):
            await self.send(reply)

    async def write(self, screen: Screen, keep_picture: bool) -> Sent | None:
        if self.address and self._courier.is_alive(self.address.token):
            return await self._courier.edit(self.address, screen, keep_picture)
        return None

    def recover(self, failure: Failure) -> bool:
        if failure not in (Failure.PASSING, Failure.REFUSED, Failure.BAD_REQUEST):
            self.address = None
        return self.address is None
