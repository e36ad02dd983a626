"""Work that goes on after the request that began it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from engine.refusal import Refusal, StorageError

log = logging.getLogger(__name__)


class Tasks:
    """Unlike a `TaskGroup`, one task's failure is logged and leaves the others running."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._under_way: set[str] = set()

    def spawn(self, work: Coroutine[Any, Any, object], name: str) -> None:
        self.adopt(asyncio.create_task(work, name=name))

    def once(self, name: str, work: Callable[[], Awaitable[object]]) -> None:
        """Unless it is under way already. If it is refused or fails, a later tick finds the need again."""

        async def run() -> None:
            try:
                with suppress(Refusal, StorageError):
                    await work()
            finally:
                self._under_way.discard(name)

        if name not in self._under_way:
            self._under_way.add(name)
            self.spawn(run(), name)

    def is_under_way(self, name: str) -> bool:
        return name in self._under_way

    def adopt(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("%s failed", task.get_name(), exc_info=error)

    async def finished(self) -> None:
        while self._running:
            await asyncio.wait(self._running)

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await self.finished()
