"""The answer to one interaction: in its own response if that is ready in time, and deferred if not."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord

from bot.delivery.courier import Address, Courier, Payload, Sent, Token, Write
from bot.delivery.failures import DeliveryError
from bot.delivery.layout import dialog
from bot.screens.screen import Question, Screen

DEFER_AFTER_SECONDS = 2
TOKEN_SECONDS = 14 * 60
"""Discord gives 15 minutes; the last one is left for a slow call."""


class Reply:
    def __init__(self, courier: Courier, interaction: discord.Interaction) -> None:
        self.pressed_id = interaction.message.id if interaction.message else None
        self.pressed_is_public = bool(interaction.message and not interaction.message.flags.ephemeral)
        # The interaction is kept for its token long after this, and the message is most of its size.
        interaction.message = None
        self._courier = courier
        self._interaction = interaction
        self._token = Token(interaction, courier.clock() + TOKEN_SECONDS, is_original=True)
        self._arrived = time.perf_counter()
        self._lock = asyncio.Lock()
        self._is_thinking = False

    async def defer(self) -> None:
        async with self._responding():
            if not self._interaction.response.is_done():
                self._is_thinking = self.pressed_id is None
                with suppress(DeliveryError):
                    async with self._courier.calling():
                        await self._interaction.response.defer(ephemeral=self._is_thinking)

    async def send(self, screen: Screen, *, public: bool = False) -> Sent:
        """A new message: the response, or a follow-up if there has been one."""
        interaction = self._interaction

        async def write(payload: Payload) -> Address:
            async with self._responding():
                if not interaction.response.is_done():
                    sent = await interaction.response.send_message(
                        ephemeral=not public, **payload.for_sending()
                    )
                    message_id = sent.message_id or (await interaction.original_response()).id
                    return self._address(message_id, public, self._token)
                if self._is_thinking and not public:
                    original = await interaction.edit_original_response(**payload.for_editing())
                    self._is_thinking = False
                    return self._address(original.id, False, self._token)
                if self._is_thinking:
                    # A deferred command's own answer is private for good, so it is closed and followed up.
                    await interaction.edit_original_response(content="✅")
                    self._is_thinking = False
            message = await interaction.followup.send(
                ephemeral=not public, wait=True, **payload.for_sending()
            )
            return self._address(message.id, public, replace(self._token, is_original=False))

        return await self._deliver(screen, write, keep_picture=False)

    async def update(self, screen: Screen, keep_picture: bool = False) -> Sent:
        """Replace the message that was pressed."""

        async def write(payload: Payload) -> Address:
            assert self.pressed_id
            async with self._responding():
                if self._interaction.response.is_done():
                    await self._interaction.edit_original_response(**payload.for_editing())
                else:
                    await self._interaction.response.edit_message(**payload.for_editing())
            return self._address(self.pressed_id, self.pressed_is_public, self._token)

        return await self._deliver(screen, write, keep_picture)

    async def show(self, screen: Screen, *, in_place: bool) -> None:
        """A private screen, which therefore never takes the place of a public one."""
        replaces = in_place and self.pressed_id and not self.pressed_is_public
        await (self.update(screen) if replaces else self.send(screen))

    async def ask(self, question: Question) -> None:
        """Only a first response can open a dialog, so nothing slow may come before this."""
        async with self._responding(), self._courier.calling():
            await self._interaction.response.send_modal(dialog(question))

    @asynccontextmanager
    async def _responding(self) -> AsyncIterator[None]:
        """Keeps the deferral and the answer from both being the one response."""
        async with self._lock:
            is_first = not self._interaction.response.is_done()
            yield
            if is_first:
                self._courier.metrics.answered(time.perf_counter() - self._arrived)

    async def _deliver(self, screen: Screen, write: Write, keep_picture: bool) -> Sent:
        if not self._interaction.app_permissions.attach_files:
            screen = screen.as_text()
        return await self._courier.deliver(screen, write, keep_picture)

    def _address(self, message_id: int, is_public: bool, token: Token) -> Address:
        assert self._interaction.channel_id
        return Address(self._interaction.channel_id, message_id, is_public, token)
