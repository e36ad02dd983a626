"""All the tables: setting them up, keeping them current, and clearing them away."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from bot.delivery.courier import Address, Courier
from bot.delivery.failures import DeliveryError
from bot.delivery.reply import TOKEN_SECONDS
from bot.screens.board import result_line
from bot.screens.match_parts import void
from bot.screens.screen import Screen
from bot.tables.table import Table
from engine.game import Seat
from engine.matches import referee
from engine.matches.match import Match
from engine.matches.result import DAMAGED
from engine.matches.service import Matches
from engine.refusal import Refusal
from engine.store.database import Database, StorageError
from engine.store.match_rows import Wreck, channel_slot, occupant, save_posts
from engine.store.personal import not_to_be_pinged
from engine.tasks import Tasks
from renderer.language import speaking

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
        self._under_way: set[str] = set()
        self._unsaved: set[str] = set()
        matches.listeners.append(self._follow)
        matches.on_set_aside = lambda wreck: tasks.spawn(
            self._mark_void(wreck), "voiding a damaged match's board"
        )

    def table(self, match: Match) -> Table:
        if match.id not in self.tables:
            language = partial(self._language_of, match.guild_id)
            self.tables[match.id] = Table(
                match, self._courier, self._tasks, language, partial(self._save_posts, match.id)
            )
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
        quiet: list[tuple[Table, Seat]] = []
        for table in list(self.tables.values()):
            if calls + len(quiet) < CALLS_A_TICK:
                calls += _retry_edits(table, now)
                seats = [] if table.match.is_solo else table.pings.due(now)
                if seats and self._matches.uptime.clocks_run(table.match.guild_id, now):
                    quiet += [(table, seat) for seat in seats]
            if table.posts != table.saved_posts:
                self._save_posts(table.match.id)
            self._tidy(table, now)
        if quiet:
            self._once("sending pings", lambda: self._ping(quiet))

    async def _ping(self, quiet: list[tuple[Table, Seat]]) -> None:
        unwilling = await not_to_be_pinged(self._database, [t.match.players[seat].id for t, seat in quiet])
        for table, seat in quiet:
            if seat in table.pings.due(self._courier.clock()):
                table.pings.send(seat, is_wanted=table.match.players[seat].id not in unwilling)

    def _save_posts(self, match_id: str) -> None:
        """Many tables share one commit, which leaves the database to the moves."""
        self._unsaved.add(match_id)
        self._once("saving the ids of messages", self._write_posts)

    async def _write_posts(self) -> None:
        while self._unsaved:
            posts = {
                self.tables[each]: self.tables[each].posts for each in self._unsaved if each in self.tables
            }
            self._unsaved.clear()
            await save_posts(self._database, {table.match.id: new for table, new in posts.items()})
            for table, new in posts.items():
                table.saved_posts = new

    def _tidy(self, table: Table, now: float) -> None:
        match, is_held = table.match, table.match.id in self._matches.in_memory
        if match.is_solo and not match.result:
            if now - table.used_at > TOKEN_SECONDS:
                del self.tables[match.id]
        elif not match.result and table.board.channel_is_closed:
            self._once(
                f"match {match.id}: tidying up", lambda: self._matches.change(match.id, referee.abandon)
            )
        elif not is_held and table.is_settled:
            del self.tables[match.id]
        elif match.result and table.is_settled:
            self._once(f"match {match.id}: tidying up", lambda: self._clear_away(table))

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

    def _once(self, name: str, work: Callable[[], Coroutine[Any, Any, object]]) -> None:
        """Unless it is under way already. If it fails, a later tick finds the need again."""

        async def run() -> None:
            try:
                with suppress(Refusal, StorageError):
                    await work()
            finally:
                self._under_way.discard(name)

        if name not in self._under_way:
            self._under_way.add(name)
            self._tasks.spawn(run(), name)


def _retry_edits(table: Table, now: float) -> int:
    behind = [message for message in table.messages if message.retry_at and message.retry_at <= now]
    for message in behind:
        message.refresh()
    return len(behind)
