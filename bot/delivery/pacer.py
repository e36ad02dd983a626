"""Staying under Discord's limit of 50 calls a second unasked, since its 429s count towards a ban."""

import asyncio
from collections import deque
from collections.abc import Callable

CALLS, SECONDS = 48, 1.2
"""The window is longer than Discord's, because calls that leave apart can arrive together."""
CALLS_THAT_CAN_WAIT = 36
"""Retries and tidying never fill the window, so what a player is waiting for goes at once."""


class Pacer:
    """For calls with the bot's own token. discord.py keeps a queue for each of their routes."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._left_at: deque[float] = deque(maxlen=CALLS)
        self._paused_until = 0.0
        self._line = asyncio.Lock()
        self._slow_line = asyncio.Lock()

    async def take_turn(self, *, can_wait: bool) -> None:
        if can_wait:
            async with self._slow_line:
                await self._wait_for_room(CALLS_THAT_CAN_WAIT)
                await self.take_turn(can_wait=False)
        else:
            async with self._line:
                await self._wait_for_room(CALLS)
                self._left_at.append(self._clock())

    def pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, self._clock() + seconds)

    async def _wait_for_room(self, calls: int) -> None:
        now = self._clock()
        # A clock that has been set back must not hold calls up for longer than the window.
        if self._left_at and self._left_at[-1] > now:
            step = self._left_at[-1] - now
            self._left_at = deque((each - step for each in self._left_at), maxlen=CALLS)
            self._paused_until -= step
        room_at = self._left_at[-calls] + SECONDS if len(self._left_at) >= calls else 0.0
        if (wait := max(room_at, self._paused_until) - now) > 0:
            await asyncio.sleep(wait)
