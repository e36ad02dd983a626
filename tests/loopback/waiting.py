"""Waiting on a condition, so that a slow machine makes a test slower and not flaky."""

import asyncio
import inspect
import time

PATIENCE_SECONDS = 60


async def until(condition, seconds=PATIENCE_SECONDS, every=0.02):
    """The condition's first true value. It may be a coroutine function."""
    give_up_at = time.monotonic() + seconds
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        if time.monotonic() > give_up_at:
            raise TimeoutError(f"still false after {seconds} s: {inspect.getsource(condition).strip()}")
        await asyncio.sleep(every)
