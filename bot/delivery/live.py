"""A message that is kept up to date. Its writes go one at a time, and each draws the newest state.

Calls to Discord overtake each other, so that is what keeps a screen from going back. A press that has to
wait for its turn is acknowledged in the meantime.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from typing import ClassVar, NamedTuple

from bot.delivery.address import Address
from bot.delivery.courier import Sent
from bot.delivery.failures import Backoff, DeliveryError, Failure
from bot.delivery.registry import Registry
from bot.delivery.reply import Reply
from bot.screens.screen import Screen
from engine.refusal import StorageError

RETIRED_IDS_KEPT = 4

log = logging.getLogger(__name__)


class _Shown(NamedTuple):
    """Hashes, since a screen is hundreds of objects, and the collector would pause to walk them all."""

    screen: int
    picture: int | None
    owes_picture: bool


class LiveMessage(ABC):
    is_public: ClassVar[bool] = False

    def __init__(self, name: str, registry: Registry) -> None:
        self.address: Address | None = None
        self.behind_since: float | None = None
        """Since when it has had news to show, and has been held up by something that will pass."""
        self._name = name
        self._registry = registry
        self._courier = registry.courier
        self._writing = asyncio.Lock()
        self._shown: _Shown | None = None
        """`None` when there is no telling what the message shows."""
        self._needs_edit = False
        self._is_editing = False
        self._backoff: Backoff | None = None
        self._retired_ids: tuple[int, ...] = ()

    @abstractmethod
    def draw(self) -> Screen: ...

    @abstractmethod
    async def write(self, screen: Screen, keep_picture: bool) -> Sent | None:
        """Put the screen in the message, if there is a way to reach it."""

    @abstractmethod
    def recover(self, error: DeliveryError) -> bool:
        """Deal with a failed edit. True if there is now another way worth trying at once."""

    async def locate(self) -> None:  # noqa: B027
        """Find the message that an earlier run left, if there is a way to."""

    def moved(self) -> None:  # noqa: B027
        """Called when another message has become this one."""

    @property
    def message_id(self) -> int | None:
        return self.address.message_id if self.address else None

    @property
    def has_token(self) -> bool:
        return self.address is not None and self._courier.is_alive(self.address.token)

    @property
    def is_open(self) -> bool:
        """There is a message, or one is on its way."""
        return bool(self.address) or self._writing.locked()

    @property
    def is_settled(self) -> bool:
        return not (self._is_editing or self._writing.locked() or self._registry.will_retry(self))

    def refresh(self) -> None:
        """There is news to show."""
        self.behind_since = self.behind_since or self._courier.clock()
        self.catch_up()

    def refresh_soon(self) -> None:
        """For what is not urgent, and may come to many messages at once."""
        self._registry.retry(self)

    def catch_up(self) -> None:
        self._needs_edit = True
        if not self._is_editing:
            self._is_editing = True
            self._registry.tasks.spawn(self._edit_until_current(), self._name)

    async def catch_up_now(self) -> None:
        """For what must come below it in the chat. If the write fails, it is tried again as usual."""
        await self.locate()
        async with self._writing:
            if self._needs_edit:
                await self._edit()
        if self._needs_edit:
            self.catch_up()

    async def update(self, reply: Reply) -> None:
        """Answer a press by redrawing the message that was pressed, which becomes this one."""

        async def write(screen: Screen, keep_picture: bool) -> Sent:
            # It was pressed just before it was deleted.
            if reply.pressed_id in self._retired_ids:
                return await reply.send(screen, public=self.is_public)
            try:
                return await reply.update(screen, keep_picture and self.message_id == reply.pressed_id)
            except DeliveryError as error:
                if error.failure is Failure.PASSING and not self.is_public and not self.has_token:
                    self._settle_at(reply.pressed)
                raise

        await self._answer(reply, write)

    async def send(self, reply: Reply) -> None:
        """Answer with a new message, which becomes this one."""
        await self._answer(reply, lambda screen, _keep: reply.send(screen, public=self.is_public))

    async def _answer(self, reply: Reply, write: Callable[[Screen, bool], Awaitable[Sent]]) -> None:
        await self.locate()
        reply.ready()
        async with self._writing:
            try:
                await self._write(write)
            except DeliveryError:
                self.refresh()
                raise

    async def _edit_until_current(self) -> None:
        try:
            await self.locate()
            while self._needs_edit:
                await self._courier.turnstile.give_way()
                async with self._writing:
                    if self._needs_edit:
                        await self._edit()
        except StorageError:
            self.refresh_soon()
        finally:
            self._is_editing = False

    async def _edit(self) -> None:
        now = self._courier.clock()
        if self._backoff and now < self._backoff.barred_until:
            self._needs_edit = False
            self._registry.retry(self, self._backoff.barred_until - now)
            return
        try:
            await self._write(self._unless_shown)
        except DeliveryError as error:
            if self.recover(error):
                self._needs_edit = True
            else:
                self._retry_later(error)

    async def _unless_shown(self, screen: Screen, keep_picture: bool) -> Sent | None:
        if self._shown and hash(screen) == self._shown.screen:
            if not self._shown.owes_picture:
                return None
            if not self._courier.uplink.has_room(is_public=self.is_public):
                self.refresh_soon()
                return None
        return await self.write(screen, keep_picture)

    def _retry_later(self, error: DeliveryError) -> None:
        if self._backoff is None:
            log.warning("%s is behind: %s", self._name, error)
            self._backoff = Backoff()
        now = self._courier.clock()
        if error.failure is not Failure.PASSING:
            self.behind_since = None
        if self._backoff.fail(error, now):
            self._registry.retry(self, self._backoff.next_try_at - now)

    async def _write(self, write: Callable[[Screen, bool], Awaitable[Sent | None]]) -> None:
        self._needs_edit = False
        self._registry.cancel_retry(self)
        screen = self.draw()
        try:
            sent = await write(
                screen, self._shown is not None and hash(screen.picture) == self._shown.picture
            )
        except DeliveryError:
            self._shown = None
            raise
        self.behind_since = self._courier.clock() if self._needs_edit else None
        if sent is None:
            return
        self._backoff = None
        self._shown = _Shown(
            hash(screen), hash(screen.picture) if sent.has_picture else None, sent.owes_picture
        )
        if sent.owes_picture:
            self.refresh_soon()
        self._settle_at(sent.address)

    def _settle_at(self, address: Address) -> None:
        former, self.address = self.address, address
        if former is None or former.message_id != address.message_id:
            self.moved()
            if former:
                self._retired_ids = (former.message_id, *self._retired_ids[: RETIRED_IDS_KEPT - 1])
                self._registry.tasks.spawn(self._retire(former), self._name)

    async def _retire(self, former: Address) -> None:
        """As far as it can: a message that stays behind does no harm, since its buttons are checked."""
        try:
            await self._delete(former)
        except DeliveryError as error:
            if error.failure is not Failure.MESSAGE_GONE:
                self._courier.note_fallback("an outdated message was left in place", error)

    async def _delete(self, address: Address) -> None:
        await self._courier.delete(address)
