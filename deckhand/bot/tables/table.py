"""One match's messages, and remembering the public ones."""

from collections.abc import Callable
from contextlib import suppress

from deckhand.bot.delivery.courier import Courier
from deckhand.bot.delivery.live import LiveMessage
from deckhand.bot.delivery.reply import Reply
from deckhand.bot.tables.board import Board
from deckhand.bot.tables.controller import Controller
from deckhand.bot.tables.pings import Pings
from deckhand.engine.game import SEATS
from deckhand.engine.match import Match, Posts
from deckhand.engine.store import match_rows
from deckhand.engine.store.database import Database, StorageError
from deckhand.engine.tasks import Tasks


class Table:
    """A solo match's table has a board too, which is simply never shown."""

    def __init__(
        self, match: Match, courier: Courier, tasks: Tasks, database: Database, language: Callable[[], str]
    ) -> None:
        self.match = match
        self.used_at = courier.clock()
        self.board = Board(match, courier, tasks, language, self.save_posts)
        self.pings = Pings(match, courier, tasks, database, language, self.save_posts)
        self.controllers = [Controller(match, seat, courier, tasks) for seat in SEATS]
        self.challengers_reply: Reply | None = None
        """Kept until the challenge is accepted, to open the challenger's controller."""
        self.has_unsaved_posts = False
        self._tasks = tasks
        self._database = database
        self._is_saving = False
        self._is_following = False

    @property
    def messages(self) -> tuple[LiveMessage, ...]:
        return self.board, *self.controllers

    @property
    def is_settled(self) -> bool:
        is_shown = self.pings.are_gone and all(message.is_settled for message in self.messages)
        return is_shown and not self.has_unsaved_posts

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

    def save_posts(self) -> None:
        self.has_unsaved_posts = True
        if not self._is_saving:
            self._is_saving = True
            self._tasks.spawn(self._save_posts(), f"match {self.match.id}: saving its messages")

    async def _save_posts(self) -> None:
        # After a failure they stay unsaved, and the next tick tries again.
        try:
            with suppress(StorageError):
                while self.has_unsaved_posts:
                    posts = self._posts()
                    await match_rows.save_posts(self._database, self.match.id, posts)
                    self.has_unsaved_posts = self._posts() != posts
        finally:
            self._is_saving = False

    def _posts(self) -> Posts:
        return Posts(self.board.message_id, tuple(self.pings.message_ids), tuple(self.pings.turns))
