"""All the tables: setting them up, keeping them current, and clearing them away."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from deckhand.bot.delivery.courier import Address, Courier
from deckhand.bot.delivery.failures import DeliveryError
from deckhand.bot.delivery.reply import TOKEN_SECONDS
from deckhand.bot.screens.board import result_line
from deckhand.bot.screens.screen import Screen
from deckhand.bot.screens.telling import void
from deckhand.bot.tables.table import Table
from deckhand.engine import referee
from deckhand.engine.match import Match
from deckhand.engine.matches import Matches
from deckhand.engine.refusal import Refusal
from deckhand.engine.result import DAMAGED
from deckhand.engine.store.database import Database, StorageError
from deckhand.engine.store.match_rows import Wreck, channel_slot, occupant
from deckhand.engine.tasks import Tasks
from deckhand.language import speaking

CALLS_A_TICK = 25
"""Half of Discord's 50 a second; the rest is left for play."""


class Room:
    def __init__(
        self,
        matches: Matches,
        courier: Courier,
        tasks: Tasks,
        database: Database,
        language_of: Callable[[int], str],
    ) -> None:
        self.tables: dict[str, Table] = {}
        self._matches = matches
        self._courier = courier
        self._tasks = tasks
        self._database = database
        self._language_of = language_of
        self._being_tidied: set[str] = set()
        matches.listeners.append(self._follow)
        matches.on_set_aside = lambda wreck: tasks.spawn(
            self._mark_void(wreck), "voiding a damaged match's board"
        )

    def table(self, match: Match) -> Table:
        if match.id not in self.tables:
            language = partial(self._language_of, match.guild_id)
            self.tables[match.id] = Table(match, self._courier, self._tasks, self._database, language)
        table = self.tables[match.id]
        table.used_at = self._courier.clock()
        return table

    def _follow(self, match: Match) -> None:
        self.table(match).follow(match)

    async def _mark_void(self, wreck: Wreck) -> None:
        with speaking(self._language_of(wreck.guild_id)), suppress(DeliveryError):
            await self._courier.edit(Address(wreck.channel_id, wreck.board_id), Screen(void(DAMAGED)))

    def redraw_boards(self, guild_id: int) -> None:
        for table in self.tables.values():
            if table.match.guild_id == guild_id and not table.match.is_solo and not table.match.result:
                table.board.refresh_soon()

    def tick(self) -> None:
        now, calls = self._courier.clock(), 0
        for table in list(self.tables.values()):
            if calls < CALLS_A_TICK:
                calls += self._make_due_calls(table, now)
            if table.has_unsaved_posts:
                table.save_posts()
            self._tidy(table, now)

    def _make_due_calls(self, table: Table, now: float) -> int:
        behind = [message for message in table.messages if message.retry_at and message.retry_at <= now]
        for message in behind:
            message.refresh()
        quiet = [] if table.match.is_solo else table.pings.due(now)
        if quiet and not self._matches.uptime.clocks_run(table.match.guild_id, now):
            quiet = []
        for seat in quiet:
            table.pings.send(seat)
        return len(behind) + len(quiet)

    def _tidy(self, table: Table, now: float) -> None:
        match, is_held = table.match, table.match.id in self._matches.in_memory
        if match.is_solo and not match.result:
            if now - table.used_at > TOKEN_SECONDS:
                del self.tables[match.id]
        elif not match.result and table.board.channel_is_closed:
            self._once(match.id, lambda: self._matches.change(match.id, referee.abandon))
        elif not is_held and table.is_settled:
            del self.tables[match.id]
        elif match.result and table.is_settled:
            self._once(match.id, lambda: self._clear_away(table))

    async def _clear_away(self, table: Table) -> None:
        match = table.match
        if not await self._matches.close(match.id) or match.parent_id is None:
            return
        if match.has_started:
            with speaking(self._language_of(match.guild_id)), suppress(DeliveryError):
                await self._courier.post(match.parent_id, result_line(match))
        if not await occupant(self._database, channel_slot(match.channel_id)):
            with suppress(DeliveryError):
                await self._courier.archive_thread(match.channel_id)

    def _once(self, match_id: str, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        async def run() -> None:
            try:
                with suppress(Refusal, StorageError):
                    await work()
            finally:
                self._being_tidied.discard(match_id)

        if match_id not in self._being_tidied:
            self._being_tidied.add(match_id)
            self._tasks.spawn(run(), f"match {match_id}: tidying up")
