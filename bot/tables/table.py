"""One match's messages."""

from collections.abc import Callable

from bot.delivery.courier import Courier
from bot.delivery.live import LiveMessage
from bot.delivery.reply import Reply
from bot.tables.board import Board
from bot.tables.controller import Controller
from bot.tables.pings import Pings
from engine.game import SEATS
from engine.matches.match import Match, Posts
from engine.tasks import Tasks


class Table:
    """A solo match's table has a board too, which is simply never shown."""

    def __init__(
        self,
        match: Match,
        courier: Courier,
        tasks: Tasks,
        language: Callable[[], str],
        on_posted: Callable[[], None],
    ) -> None:
        self.match = match
        self.used_at = courier.clock()
        self.board = Board(match, courier, tasks, language, on_posted)
        self.pings = Pings(match, courier, tasks, language, on_posted)
        self.controllers = [Controller(match, seat, courier, tasks) for seat in SEATS]
        self.challengers_reply: Reply | None = None
        """Kept until the challenge is accepted, to open the challenger's controller."""
        self.saved_posts = match.posts
        self._is_following = False

    @property
    def messages(self) -> tuple[LiveMessage, ...]:
        return self.board, *self.controllers

    @property
    def posts(self) -> Posts:
        return Posts(self.board.message_id, tuple(self.pings.message_ids), tuple(self.pings.turns))

    @property
    def is_settled(self) -> bool:
        is_shown = self.pings.are_gone and all(message.is_settled for message in self.messages)
        return is_shown and self.posts == self.saved_posts

    def follow(self, match: Match) -> None:
        self.match = match
        if not match.is_solo:
            self.board.follow(match)
            self.pings.follow(match)
            # There is no telling what an earlier run left on the board.
            if not self._is_following:
                self._is_following = True
                self.board.refresh_soon()
        if match.has_started:
            for controller in self.controllers:
                controller.follow(match)
