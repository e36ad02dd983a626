"""How many pictures the line can carry at once: one more after a quick upload, and half after a slow one."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

SLOW_SECONDS = 1.5
HUNG_SECONDS = 3
"""An upload this old is more likely stuck on its route than using the line, so it holds up no other."""
WIDEST, STRAINED_BELOW = 1000, 8
PATIENCE_SECONDS, LOOK_EVERY_SECONDS = 0.5, 0.05
IDLE_SECONDS = 0.5
LOG_EVERY_SECONDS = 60 * 60

log = logging.getLogger(__name__)


class Uplink:
    def __init__(self) -> None:
        self._width = WIDEST
        self._begun_at: dict[object, float] = {}
        self._last_used_at = self._next_log_at = 0.0

    @property
    def is_strained(self) -> bool:
        return self._width < STRAINED_BELOW

    def has_room(self, *, is_public: bool) -> bool:
        """On a strained line, players come before spectators."""
        if is_public and self.is_strained:
            return not self._in_use() and time.monotonic() - self._last_used_at >= IDLE_SECONDS
        return len(self._begun_at) < self._width or self._in_use() < self._width

    async def wait_for_room(self, *, is_public: bool) -> bool:
        """False if the picture had better follow its words."""
        for _ in range(0 if is_public else round(PATIENCE_SECONDS / LOOK_EVERY_SECONDS)):
            if self.has_room(is_public=is_public):
                break
            await asyncio.sleep(LOOK_EVERY_SECONDS)
        return self.has_room(is_public=is_public)

    @contextmanager
    def carrying(self, *, is_public: bool) -> Iterator[None]:
        upload = object()
        began = self._begun_at[upload] = time.monotonic()
        try:
            yield
        finally:
            now = self._last_used_at = time.monotonic()
            if now - began < SLOW_SECONDS:
                self._width = min(self._width + 1, WIDEST)
            elif not is_public:
                # A public one may have waited for its channel's rate limit, which says nothing of the line.
                self._narrow(now - began)
            del self._begun_at[upload]

    def _narrow(self, seconds: float) -> None:
        self._width = max(1, min(self._width, len(self._begun_at)) // 2)
        if time.monotonic() >= self._next_log_at:
            self._next_log_at = time.monotonic() + LOG_EVERY_SECONDS
            log.warning("an upload took %.1f s, so fewer pictures are sent until the line recovers", seconds)

    def _in_use(self) -> int:
        since = time.monotonic() - HUNG_SECONDS
        return sum(began > since for began in self._begun_at.values())
