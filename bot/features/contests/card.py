"""Contests' public messages. One is in memory only while it is being written, and for a short rest."""

from contextlib import suppress

import discord

from bot.app import App
from bot.delivery.address import known_channel
from bot.delivery.courier import Sent
from bot.delivery.failures import DeliveryError
from bot.delivery.posted import Posted
from bot.delivery.registry import Registry
from bot.screens.screen import Screen
from engine.contests.contest import Contest

SECONDS_BETWEEN_EDITS = 5


class Card(Posted):
    def __init__(self, name: str, registry: Registry, contest: Contest, channel_id: int) -> None:
        super().__init__(name, registry, contest.guild_id, channel_id)
        self._is_dare = contest.day is None
        self._screen = Screen("")
        self._call: Screen | None = None
        self._is_in_reach = True
        self._shown_at = 0.0

    @property
    def is_worth_posting(self) -> bool:
        """A dare is its sharer's message. If it is deleted, it stays so."""
        return not self._is_dare

    @property
    def is_resting(self) -> bool:
        return self._courier.clock() - self._shown_at < SECONDS_BETWEEN_EDITS

    @property
    def is_needed(self) -> bool:
        """Where the bot has only tokens, this holds the one way to the message."""
        return self.is_resting or not self.is_settled or (self.has_token and not self._is_in_reach)

    def prepare(self, screen: Screen, call: Screen | None = None, *, is_in_reach: bool = True) -> None:
        """A call is posted first and at once becomes the screen: with a picture, a mention has no words."""
        self._screen, self._call, self._is_in_reach = screen, call, is_in_reach
        self._shown_at = self._courier.clock()

    async def show(self) -> bool:
        """False if its last write failed, and is worth trying again. If not, its place is stored."""
        self.refresh()
        # The second is for the edit that follows a post.
        await self.catch_up_now()
        await self.catch_up_now()
        is_held_up = self._shown is None and self._registry.will_retry(self)
        await self._registry.save()
        return not is_held_up

    def draw(self) -> Screen:
        return self._screen

    async def write(self, screen: Screen, keep_picture: bool) -> Sent | None:
        if not (self._is_in_reach or self.has_token):
            return None
        # A post's id is stored before its film is drawn, so that a kill meanwhile does not lose it.
        await self._registry.save()
        return await super().write(self._call if self._call and not self.address else screen, keep_picture)


class Cards:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._by_contest: dict[str, tuple[str, Card]] = {}

    def of(self, contest: Contest, name: str, channel_id: int) -> Card:
        held, card = self._by_contest.get(contest.id, (None, None))
        if card and held == name:
            return card
        if card:
            card.close_channel()
        card = Card(name, self._registry, contest, channel_id)
        self._by_contest[contest.id] = name, card
        return card

    def is_resting(self, contest_id: str) -> bool:
        return contest_id in self._by_contest and self._by_contest[contest_id][1].is_resting

    def let_go(self) -> None:
        self._by_contest = {key: held for key, held in self._by_contest.items() if held[1].is_needed}

    async def take_down(self, name: str) -> None:
        """As far as it can: one that stays behind is only out of date."""
        if address := await self._registry.find(name):
            with suppress(DeliveryError):
                await self._registry.courier.delete(address)
        self._registry.forget(name)


def writable(
    app: App, guild_id: int, channel_id: int | None
) -> discord.abc.GuildChannel | discord.Thread | None:
    """The channel, if the bot is there and may post."""
    channel = known_channel(app.client, guild_id, channel_id)
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    mine = channel.permissions_for(channel.guild.me) if channel else discord.Permissions.none()
    return channel if mine.view_channel and getattr(mine, sending) else None


def place_of_card(app: App, guild_id: int, *wanted: int | None) -> int | None:
    """The manager's channel, or else the first of those wanted that will do."""
    settings = app.servers.settings(guild_id)
    if not settings.has_daily_card:
        return None
    if writable(app, guild_id, settings.daily_channel):
        return settings.daily_channel
    for channel in filter(None, (writable(app, guild_id, each) for each in wanted)):
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        if not settings.channels or {channel.id, parent_id}.intersection(settings.channels):
            return channel.id
    return None
