"""Discord's many errors, sorted by what can be done about them."""

from enum import StrEnum, auto
from http import HTTPStatus

import aiohttp
import discord

NETWORK_ERRORS = (aiohttp.ClientError, OSError, TimeoutError)
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, *NETWORK_ERRORS)


class Failure(StrEnum):
    PASSING = auto()
    """Worth trying again."""
    REFUSED = auto()
    """Too many refusals get a host blocked, so these are hardly tried again."""
    BAD_REQUEST = auto()
    TOKEN_DEAD = auto()
    MESSAGE_GONE = auto()
    TOO_OLD_TO_EDIT = auto()
    CHANNEL_CLOSED = auto()


_BY_CODE = {
    10003: Failure.CHANNEL_CLOSED,  # unknown channel
    50083: Failure.CHANNEL_CLOSED,  # archived thread
    160005: Failure.CHANNEL_CLOSED,  # locked thread
    10008: Failure.MESSAGE_GONE,
    10015: Failure.TOKEN_DEAD,  # unknown webhook
    10062: Failure.TOKEN_DEAD,  # answered too late
    40060: Failure.TOKEN_DEAD,  # answered already
    50027: Failure.TOKEN_DEAD,
    30046: Failure.TOO_OLD_TO_EDIT,
}


class DeliveryError(Exception):
    def __init__(self, error: Exception) -> None:
        # A network error's own text can hold a URL with an interaction's token in it.
        detail = error if isinstance(error, discord.HTTPException) else type(error).__name__
        self.failure = _sort(error)
        super().__init__(f"{self.failure} ({detail})")


def _sort(error: Exception) -> Failure:
    if not isinstance(error, discord.HTTPException):
        return Failure.PASSING
    if error.code in _BY_CODE:
        return _BY_CODE[error.code]
    if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR or error.status == HTTPStatus.TOO_MANY_REQUESTS:
        return Failure.PASSING
    if error.status in (HTTPStatus.BAD_REQUEST, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
        return Failure.BAD_REQUEST
    return Failure.REFUSED
