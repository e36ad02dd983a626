"""Waiting on a condition, so that a slow machine makes a test slower and not flaky."""

import asyncio
import inspect
import time
from contextlib import suppress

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


async def what_remains(find_faults, seconds, every=0.5):
    """The faults of the last look, once there are none or the time is up.

    Injected faults go on, so one more look could fall between a deletion and its repost.
    """
    found = []

    async def there_are_none():
        found[:] = await find_faults()
        return not found

    with suppress(TimeoutError):
        await until(there_are_none, seconds, every)
    return found
