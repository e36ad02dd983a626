"""Discord's many errors, sorted by what can be done about them."""

from enum import StrEnum, auto
from http import HTTPStatus

import aiohttp
import discord

NETWORK_ERRORS = (aiohttp.ClientError, OSError, TimeoutError)
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, *NETWORK_ERRORS)
TOO_OLD_TO_EDIT = 30046
PASSING_DELAYS = (1, 2, 4, 8, 15, 30, 60)
"""The last is repeated for as long as it takes."""
REFUSAL_DELAYS = (3, 15, 120)
"""After the last, nothing more is tried."""


class Failure(StrEnum):
    PASSING = auto()
    """Worth trying again."""
    REFUSED = auto()
    """Too many refusals get a host blocked, so these are hardly tried again."""
    BAD_REQUEST = auto()
    TOKEN_DEAD = auto()
    MESSAGE_GONE = auto()
    NOT_EDITABLE = auto()
    """The message is too old or its thread is archived. A new one mends either."""
    CHANNEL_CLOSED = auto()


_BY_CODE = {
    10003: Failure.CHANNEL_CLOSED,  # unknown channel
    50083: Failure.NOT_EDITABLE,  # archived thread
    160005: Failure.CHANNEL_CLOSED,  # locked thread
    10008: Failure.MESSAGE_GONE,
    10015: Failure.TOKEN_DEAD,  # unknown webhook
    10062: Failure.TOKEN_DEAD,  # answered too late
    40060: Failure.TOKEN_DEAD,  # answered already
    50027: Failure.TOKEN_DEAD,
    TOO_OLD_TO_EDIT: Failure.NOT_EDITABLE,
}


class DeliveryError(Exception):
    def __init__(self, error: Exception) -> None:
        # A network error's own text can hold a URL with an interaction's token in it.
        detail = error if isinstance(error, discord.HTTPException) else type(error).__name__
        self.failure = _sort(error)
        super().__init__(f"{self.failure} ({detail})")


class Backoff:
    """When to try a failed call again."""

    def __init__(self) -> None:
        self.next_try_at = 0.0
        self._failures = self._refusals = 0

    def is_due(self, now: float) -> bool:
        return now >= self.next_try_at

    def fail(self, error: DeliveryError, now: float) -> bool:
        """False when it is time to give up."""
        if error.failure is Failure.PASSING:
            self.next_try_at = now + PASSING_DELAYS[min(self._failures, len(PASSING_DELAYS) - 1)]
            self._failures += 1
            return True
        if self._refusals == len(REFUSAL_DELAYS):
            return False
        self.next_try_at = now + REFUSAL_DELAYS[self._refusals]
        self._refusals += 1
        return True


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


def raising_what_waiting_cannot_mend() -> aiohttp.TraceConfig:
    """Discord throttles edits of old messages with a 429, which discord.py would sit out five times."""

    async def inspect(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
        response = request.response
        if response.status == HTTPStatus.TOO_MANY_REQUESTS and response.content_type == "application/json":
            body = await response.json()
            if body.get("code") == TOO_OLD_TO_EDIT:
                raise discord.HTTPException(response, body)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(inspect)
    return trace
