"""Calls to Discord: posting, editing and deleting, with the fallbacks for a picture that is refused."""

import asyncio
import io
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

import discord

from bot.delivery.failures import DISCORD_ERRORS, DeliveryError, Failure
from bot.delivery.layout import PICTURE_FILE, layout
from bot.delivery.metrics import Metrics
from bot.delivery.turnstile import Turnstile
from bot.screens.screen import Screen
from renderer.picture import Picture

SECONDS_FOR_A_CALL = 30

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Token:
    interaction: discord.Interaction
    expires_at: float
    is_original: bool
    """The message is the interaction's own, and not a follow-up."""


@dataclass(frozen=True, slots=True)
class Address:
    channel_id: int
    message_id: int
    is_public: bool = True
    token: Token | None = None


@dataclass(frozen=True, slots=True)
class Sent:
    address: Address
    has_picture: bool


@dataclass(frozen=True, slots=True)
class Payload:
    view: discord.ui.LayoutView
    mentions: discord.AllowedMentions
    files: list[discord.File] | None
    """`None` leaves the message's picture as it is."""

    def for_sending(self) -> dict[str, Any]:
        files = {"files": self.files} if self.files else {}
        return {"view": self.view, "allowed_mentions": self.mentions, **files}

    def for_editing(self) -> dict[str, Any]:
        files = {} if self.files is None else {"attachments": self.files}
        return {"view": self.view, "allowed_mentions": self.mentions, **files}


Write: TypeAlias = Callable[[Payload], Awaitable[Address]]


class Courier:
    def __init__(
        self, client: discord.Client, clock: Callable[[], float], turnstile: Turnstile, metrics: Metrics
    ) -> None:
        self.clock = clock
        self.turnstile = turnstile
        self.metrics = metrics
        self._client = client

    def is_alive(self, token: Token | None) -> bool:
        return token is not None and self.clock() < token.expires_at

    async def post(self, channel_id: int, screen: Screen, nonce: int | None = None) -> Sent:
        async def write(payload: Payload) -> Address:
            options: dict[str, Any] = payload.for_sending() | {"nonce": nonce}
            message = await self._client.get_partial_messageable(channel_id).send(**options)
            return Address(channel_id, message.id)

        return await self.deliver(screen, write)

    async def repost(self, former: Address, screen: Screen) -> Sent:
        """If it was reposted minutes ago, as before a crash, Discord gives that message back unchanged."""
        try:
            return await self.post(former.channel_id, screen, nonce=former.message_id)
        except DeliveryError as error:
            if error.failure is not Failure.MESSAGE_GONE:
                raise
        # That one has been deleted too.
        return await self.post(former.channel_id, screen)

    async def edit(self, address: Address, screen: Screen, keep_picture: bool = False) -> Sent:
        """Through a live token where there is one, since those calls are outside the global rate limit."""

        async def write(payload: Payload) -> Address:
            token = address.token
            if not token or not self.is_alive(token):
                await self._in_channel(address).edit(**payload.for_editing())
            elif token.is_original:
                await token.interaction.edit_original_response(**payload.for_editing())
            else:
                await token.interaction.followup.edit_message(address.message_id, **payload.for_editing())
            return address

        return await self.deliver(screen, write, keep_picture)

    async def delete(self, address: Address) -> None:
        token = address.token
        async with self.calling():
            if address.is_public:
                await self._in_channel(address).delete()
            elif token and self.is_alive(token) and token.is_original:
                await token.interaction.delete_original_response()
            elif token and self.is_alive(token):
                await token.interaction.followup.delete_message(address.message_id)

    async def deliver(self, screen: Screen, write: Write, keep_picture: bool = False) -> Sent:
        """Keep an unchanged picture; failing that, upload it; failing that, put it into words."""
        picture = screen.picture
        if picture and keep_picture and (address := await self._try(write, screen, None)):
            return Sent(address, has_picture=True)
        if picture:
            png = self._encode(picture)
            if address := await self._try(write, screen, [discord.File(io.BytesIO(png), PICTURE_FILE)]):
                return Sent(address, has_picture=True)
        files = [discord.File(io.BytesIO(file.data), file.name)] if (file := screen.attachment) else []
        return Sent(await self._write(write, screen.as_text(), files), has_picture=False)

    def _encode(self, picture: Picture) -> bytes:
        """Not in a thread: handing the GIL back and forth for each paste costs more than it saves."""
        began = time.perf_counter()
        png = picture.png()
        self.metrics.drew(time.perf_counter() - began)
        return png

    async def _try(self, write: Write, screen: Screen, files: list[discord.File] | None) -> Address | None:
        try:
            return await self._write(write, screen, files)
        except DeliveryError as error:
            if error.failure is Failure.BAD_REQUEST or (files and error.failure is Failure.REFUSED):
                return None
            raise

    async def _write(self, write: Write, screen: Screen, files: list[discord.File] | None) -> Address:
        users = [discord.Object(user_id) for user_id in screen.pings]
        # Passed on every call, because edits of these messages skip the client's default.
        mentions = discord.AllowedMentions(everyone=False, users=users, roles=False, replied_user=False)
        async with self.calling():
            return await write(Payload(layout(screen), mentions, files))

    @asynccontextmanager
    async def calling(self) -> AsyncIterator[None]:
        """Around every call: discord.py would wait out a rate limit without a bound."""
        try:
            async with asyncio.timeout(SECONDS_FOR_A_CALL):
                yield
        except DISCORD_ERRORS as error:
            if isinstance(error, TimeoutError):
                # Cut off in the wait for a global rate limit, discord.py would bar all calls for good.
                self._client.http._global_over.set()
            sorted_out = DeliveryError(error)
            self.metrics.discord_failed(sorted_out.failure)
            raise sorted_out from None

    def _in_channel(self, address: Address) -> discord.PartialMessage:
        return self._client.get_partial_messageable(address.channel_id).get_partial_message(
            address.message_id
        )
