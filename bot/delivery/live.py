"""A message that is kept up to date. Answers never wait; edits go one at a time, and the newest wins."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from bot.delivery.courier import Address, Sent
from bot.delivery.failures import Backoff, DeliveryError, Failure
from bot.delivery.registry import Registry
from bot.delivery.reply import Reply
from bot.screens.screen import Screen
from engine.refusal import StorageError

log = logging.getLogger(__name__)


class _Shown(NamedTuple):
    """Hashes, since a screen is hundreds of objects, and the collector would pause to walk them all."""

    screen: int
    picture: int | None


class LiveMessage(ABC):
    def __init__(self, name: str, registry: Registry) -> None:
        self.address: Address | None = None
        self._name = name
        self._registry = registry
        self._courier = registry.courier
        self._tasks = registry.tasks
        self._can_attach = True
        self._shown: _Shown | None = None
        """`None` when there is no telling what the message shows."""
        self._is_behind = False
        self._is_editing = False
        self._writes_begun = 0
        self._writes_in_flight = 0
        self._backoff: Backoff | None = None

    @abstractmethod
    def draw(self) -> Screen: ...

    @abstractmethod
    async def write(self, screen: Screen, keep_picture: bool) -> Sent | None:
        """Put the screen in the message, if there is a way to reach it."""

    @abstractmethod
    def recover(self, failure: Failure) -> bool:
        """Deal with a failed edit. True if there is now another way worth trying at once."""

    async def locate(self) -> None:  # noqa: B027
        """Find the message that an earlier run left, if there is a way to."""

    def allow_pictures(self, can_attach: bool) -> None:
        self._can_attach = can_attach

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
        return not (self._is_editing or self._writes_in_flight or self._registry.will_retry(self))

    def refresh(self) -> None:
        self._is_behind = True
        self._catch_up()

    def write_again(self) -> None:
        """For when the message may not show what was last sent."""
        self._shown = None
        self.refresh()

    def refresh_soon(self) -> None:
        """For when many messages fall behind at once, and must not all be edited in one second."""
        self._registry.retry(self)

    async def update(self, reply: Reply) -> None:
        """Answer a press by redrawing the message that was pressed, which becomes this one."""
        same = self.message_id == reply.pressed_id
        await self._answer(lambda screen, keep_picture: reply.update(screen, keep_picture and same))

    async def send(self, reply: Reply, *, public: bool = False) -> None:
        """Answer with a new message, which becomes this one."""
        await self._answer(lambda screen, _keep: reply.send(screen, public=public))

    async def _answer(self, write: Callable[[Screen, bool], Awaitable[Sent]]) -> None:
        await self.locate()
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

        try:
            await self.locate()
        except StorageError:
            self._is_behind = False
            self.refresh_soon()
            return
        address = self.address
        try:
            await self._write(unless_shown)
        except DeliveryError as error:
            if self.address is not address or self.recover(error.failure):
                self._is_behind = True
            else:
                self._retry_later(error)

    def _retry_later(self, error: DeliveryError) -> None:
        if self._backoff is None:
            log.warning("%s is behind: %s", self._name, error)
            self._backoff = Backoff()
        now = self._courier.clock()
        if self._backoff.fail(error, now):
            self._registry.retry(self, self._backoff.next_try_at - now)

    async def _write(self, write: Callable[[Screen, bool], Awaitable[Sent | None]]) -> None:
        self._is_behind = False
        self._registry.cancel_retry(self)
        screen, address = self.draw() if self._can_attach else self.draw().as_text(), self.address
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
        self._backoff = None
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
                self._tasks.spawn(self._retire(former), self._name)

    async def _retire(self, former: Address) -> None:
        """As far as it can: a message that stays behind does no harm, since its buttons are checked."""
        with suppress(DeliveryError):
            await self._courier.delete(former)

    def forget_token(self) -> None:
        self.address = self.address and replace(self.address, token=None)
