"""Logging in to Discord, with one clear line when that fails."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot.delivery.failures import DISCORD_ERRORS
from deckhand.settings import Settings, SetupError

AUTHENTICATION_FAILED = 4004
REJECTED = "Discord rejected DISCORD_TOKEN: get a new one from Bot > Reset Token in the Developer Portal"


class UnreachableError(SetupError):
    """Discord did not answer properly, and may in a moment."""


def point_at_discord(settings: Settings) -> None:
    """discord.py keeps both addresses in class attributes."""
    if settings.api_url:
        discord.http.Route.BASE = settings.api_url.rstrip("/")
    if settings.gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.gateway_url)


@contextmanager
def plain_login_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code == AUTHENTICATION_FAILED:
            raise SetupError(REJECTED) from None
        raise SetupError(
            f"Discord closed the gateway (code {closed.code}): check the shard settings"
        ) from None
    except (*DISCORD_ERRORS, discord.GatewayNotFound) as error:
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        host = URL(discord.http.Route.BASE).host
        raise UnreachableError(f"cannot reach Discord at {host}; check the network: {cause}") from None
