"""The line for the CPU.

A press needs dozens of rounds of the event loop. If all that is waiting ran in every round, each round would
grow with the backlog, and under load every press would be late, the refusals too. So work is let in one
piece at a time: rounds stay short, and the backlog stands here, where it can still be turned away.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from engine.refusal import Reason, Refusal

LONGEST_WAIT_SECONDS = 1
"""Of Discord's three. Past this, a quick "busy" is better than a late answer."""
MOST_CALLS = 300
"""In line or under way."""
MOST_EDITS = 100
PASSES_FOR_AN_EDIT = 12
"""Idle rounds cost next to nothing, and busy ones go to the presses that are under way."""
EDIT_PATIENCE_SECONDS = 2
"""Past this an edit passes only once, or a long overload would keep players from seeing their turn."""


class Turnstile:
    def __init__(self, on_refusal: Callable[[], None]) -> None:
        self._on_refusal = on_refusal
        self._calls = 0
        self._line = asyncio.Lock()
        self._edits = asyncio.Semaphore(MOST_EDITS)
        self._edit_in_line = asyncio.Lock()

    @asynccontextmanager
    async def call(self) -> AsyncIterator[None]:
        """Around a command or a press. One that is refused has not begun, so it has changed nothing."""
        self._calls += 1
        try:
            if self._calls > MOST_CALLS or not await self._pass_in_time():
                self._on_refusal()
                raise Refusal(Reason.BUSY)
            yield
        finally:
            self._calls -= 1

    @asynccontextmanager
    async def edit(self) -> AsyncIterator[None]:
        """Only one stands in line, so edits give way to calls. They lose nothing, since the newest wins."""
        overdue_at = time.monotonic() + EDIT_PATIENCE_SECONDS
        async with self._edits:
            async with self._edit_in_line:
                for _ in range(PASSES_FOR_AN_EDIT if time.monotonic() < overdue_at else 1):
                    await self._pass()
            yield

    async def _pass_in_time(self) -> bool:
        try:
            async with asyncio.timeout(LONGEST_WAIT_SECONDS):
                await self._pass()
        except TimeoutError:
            return False
        return True

    async def _pass(self) -> None:
        async with self._line:
            await asyncio.sleep(0)
