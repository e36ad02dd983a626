"""The public board, edited in place and posted again when it cannot be."""

from collections.abc import Callable

from bot.delivery.courier import Sent
from bot.delivery.failures import Failure
from bot.delivery.live import LiveMessage
from bot.delivery.registry import Registry
from bot.screens import board, match_parts
from bot.screens.challenge import challenge
from bot.screens.screen import Screen
from engine.matches.match import Match
from renderer.language import speaking
from renderer.picture import Picture

DRIFT_SECONDS = 20
"""A deadline that has moved on by less than this is not worth an edit."""


def board_name(match_id: str) -> str:
    return f"board:{match_id}"


class Board(LiveMessage):
    def __init__(self, match: Match, registry: Registry, language: Callable[[], str]) -> None:
        super().__init__(board_name(match.id), registry)
        self.channel_is_closed = False
        self._may_ping = False
        """The challenged player, when the challenge is first posted."""
        self._is_located = False
        self._match = match
        self._language = language
        self._drawn_deadline = match.deadline
        self._pictured: Match | None = None
        self._must_repost = False
        self._rewritten_revision: int | None = None

    async def locate(self) -> None:
        if not self._is_located:
            found = await self._registry.find(self._name)
            self.address, self._is_located = self.address or found, True

    def introduce(self, *, may_ping: bool) -> None:
        """For a match that has just been started, and so has no board to be found."""
        self._is_located, self._may_ping = True, may_ping

    def close_channel(self) -> None:
        self.channel_is_closed = True

    def follow(self, match: Match) -> None:
        before, self._match = self._match, match
        if match.revision != before.revision:
            self.refresh()
        elif match.deadline - self._drawn_deadline >= DRIFT_SECONDS:
            self.refresh_soon()

    def draw(self) -> Screen:
        match = self._match
        self._drawn_deadline = match.deadline
        with speaking(self._language()):
            if not match.has_started:
                return challenge(match, may_ping=self._may_ping and not self.address)
            return board.final(match) if match.result else board.live(match, self._picture_of_turn(match))

    def redraw_picture(self) -> None:
        self._pictured = None

    def _picture_of_turn(self, match: Match) -> Picture:
        """The text follows every move, but the picture only changes hands with the turn."""
        then = self._pictured
        if not then or (then.position.turn, then.waiting_on) != (match.position.turn, match.waiting_on):
            then = self._pictured = match
        return match_parts.picture(then, then.view(None))

    async def write(self, screen: Screen, keep_picture: bool) -> Sent | None:
        if self.channel_is_closed:
            return None
        if self.address and not self._must_repost:
            return await self._courier.edit(self.address, screen, keep_picture)
        if self._match.result and not self._match.has_started:
            return None
        if self.address:
            return await self._courier.repost(self.address, screen)
        return await self._courier.post(self._match.channel_id, screen)

    def moved(self) -> None:
        # A repost can give back an earlier message, so it is edited at once. Only once for each revision:
        # that edit can fail and cause another repost, which would loop.
        if self._must_repost and self._rewritten_revision != self._match.revision:
            self._rewritten_revision = self._match.revision
            self.write_again()
        self._must_repost = False
        assert self.address
        self._registry.keep(self._name, self._match.guild_id, self.address)

    def recover(self, failure: Failure) -> bool:
        if failure is Failure.PASSING:
            return False
        if failure in (Failure.MESSAGE_GONE, Failure.NOT_EDITABLE) and not self._must_repost:
            self._must_repost = True
        elif failure in (Failure.CHANNEL_CLOSED, Failure.NOT_EDITABLE):
            self.channel_is_closed = True
        elif self.address and self.address.token:
            self.forget_token()
        else:
            return False
        return True
