"""A message that is kept up to date. Answers never wait; edits go one at a time, and the newest wins."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import NamedTuple

from bot.delivery.courier import Address, Courier, Sent
from bot.delivery.failures import DeliveryError, Failure
from bot.delivery.reply import Reply
from bot.screens.screen import Screen
from engine.tasks import Tasks

PASSING_DELAYS = (1, 2, 4, 8, 15, 30, 60)
"""The last is repeated for as long as it takes."""
REFUSAL_DELAYS = (3, 15, 120)
"""After the last, nothing is tried until there is something new to show."""

log = logging.getLogger(__name__)


class _Shown(NamedTuple):
    """Hashes, since a screen is hundreds of objects, and the collector would pause to walk them all."""

    screen: int
    picture: int | None


class LiveMessage(ABC):
    def __init__(self, name: str, courier: Courier, tasks: Tasks, address: Address | None = None) -> None:
        self.address = address
        self.can_attach = True
        self.retry_at: float | None = None
        self._name = name
        self._courier = courier
        self._tasks = tasks
        self._shown: _Shown | None = None
        """`None` when there is no telling what the message shows."""
        self._is_behind = False
        self._is_editing = False
        self._writes_begun = 0
        self._writes_in_flight = 0
        self._failures = self._refusals = 0

    @abstractmethod
    def draw(self) -> Screen: ...

    @abstractmethod
    async def write(self, screen: Screen, keep_picture: bool) -> Sent | None:
        """Put the screen in the message, if there is a way to reach it."""

    @abstractmethod
    def recover(self, failure: Failure) -> bool:
        """Deal with a failed edit. True if there is now another way worth trying at once."""

    def moved(self) -> None:  # noqa: B027
        """Called when another message has become this one."""

    @property
    def message_id(self) -> int | None:
        return self.address.message_id if self.address else None

    @property
    def is_open(self) -> bool:
        """There is a message, or one is on its way."""
        return bool(self.address or self._writes_in_flight)

    @property
    def is_settled(self) -> bool:
        return not (self._is_editing or self._writes_in_flight or self.retry_at)

    def refresh(self) -> None:
        self._is_behind = True
        self._catch_up()

    def write_again(self) -> None:
        """For when the message may not show what was last sent."""
        self._shown = None
        self.refresh()

    def refresh_soon(self) -> None:
        """For when many messages fall behind at once, and must not all be edited in one second."""
        self.retry_at = self.retry_at or self._courier.clock()

    async def update(self, reply: Reply) -> None:
        """Answer a press by redrawing the message that was pressed, which becomes this one."""
        same = self.message_id == reply.pressed_id
        await self._answer(lambda screen, keep_picture: reply.update(screen, keep_picture and same))

    async def send(self, reply: Reply, *, public: bool = False) -> None:
        """Answer with a new message, which becomes this one."""
        await self._answer(lambda screen, _keep: reply.send(screen, public=public))

    async def _answer(self, write: Callable[[Screen, bool], Awaitable[Sent]]) -> None:
        try:
            await self._write(write)
        except DeliveryError:
            self._is_behind = True
            raise
        finally:
            self._catch_up()

    def _catch_up(self) -> None:
        if self._is_behind and not self._is_editing and not self._writes_in_flight:
            self._is_editing = True
            self._tasks.spawn(self._edit_until_current(), self._name)

    async def _edit_until_current(self) -> None:
        try:
            while self._is_behind and not self._writes_in_flight:
                async with self._courier.turnstile.edit():
                    if self._is_behind and not self._writes_in_flight:
                        await self._edit()
        finally:
            self._is_editing = False

    async def _edit(self) -> None:
        async def unless_shown(screen: Screen, keep_picture: bool) -> Sent | None:
            is_shown = self._shown and hash(screen) == self._shown.screen
            return None if is_shown else await self.write(screen, keep_picture)

        address = self.address
        try:
            await self._write(unless_shown)
        except DeliveryError as error:
            if self.address is not address or self.recover(error.failure):
                self._is_behind = True
            else:
                self._retry_later(error)

    def _retry_later(self, error: DeliveryError) -> None:
        if not self._failures + self._refusals:
            log.warning("%s is behind: %s", self._name, error)
        now = self._courier.clock()
        if error.failure is Failure.PASSING:
            self.retry_at = now + PASSING_DELAYS[min(self._failures, len(PASSING_DELAYS) - 1)]
            self._failures += 1
        elif self._refusals < len(REFUSAL_DELAYS):
            self.retry_at = now + REFUSAL_DELAYS[self._refusals]
            self._refusals += 1

    async def _write(self, write: Callable[[Screen, bool], Awaitable[Sent | None]]) -> None:
        self._is_behind, self.retry_at = False, None
        screen, address = self.draw() if self.can_attach else self.draw().as_text(), self.address
        alone = not self._writes_in_flight
        is_attached = alone and self._shown is not None and hash(screen.picture) == self._shown.picture
        self._writes_begun += 1
        number = self._writes_begun
        self._writes_in_flight += 1
        try:
            sent = await write(screen, is_attached)
        except DeliveryError:
            self._shown = None
            raise
        finally:
            self._writes_in_flight -= 1
        if sent is None:
            return
        self._failures = self._refusals = 0
        # Writes that overlapped may have landed in either order, so the newest screen is sent again.
        overlapped = not alone or number != self._writes_begun
        picture = hash(screen.picture) if sent.has_picture else None
        self._shown = None if overlapped else _Shown(hash(screen), picture)
        self._is_behind |= overlapped
        if sent.address is not address:
            self._settle_at(sent.address)

    def _settle_at(self, address: Address) -> None:
        former = self.address
        self.address = address
        if former is None or former.message_id != address.message_id:
            self.moved()
            if former:
                self._tasks.spawn(self._courier.delete(former), self._name)

    def forget_token(self) -> None:
        self.address = self.address and replace(self.address, token=None)
