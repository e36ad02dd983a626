"""Keeping tournaments. A pairing is committed first, and its match is started afterwards."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from engine.games import GAMES
from engine.matches import referee
from engine.matches.match import Match
from engine.matches.plan import Plan
from engine.matches.service import Matches
from engine.matches.terms import TOURNAMENT
from engine.matches.venue import Stage, Venue
from engine.refusal import Reason, Refusal
from engine.servers import Servers
from engine.store import tournament_rows
from engine.store.database import Database
from engine.tournaments import director, knockout
from engine.tournaments.director import Report
from engine.tournaments.tournament import MOST_IN_A_SERVER, SOURCE, Pairing, Presence, Tournament

P = ParamSpec("P")

SECONDS_BETWEEN_LOOKS = 10
"""At one of which there is no news. A bar and a deletion of data are noticed this way."""


class Tournaments:
    """Changes are judged by the store, which another process may share. Memory is a copy for drawing."""

    def __init__(
        self, database: Database, matches: Matches, servers: Servers, clock: Callable[[], float]
    ) -> None:
        self.in_memory: dict[str, Tournament] = {}
        """Those of this process's servers, until their ending has been shown."""
        self._database = database
        self._matches = matches
        self._servers = servers
        self._clock = clock
        self._look_at: dict[str, float] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        matches.listeners.append(self._hear)

    async def load(self, serves: Callable[[int], bool]) -> None:
        for tournament_id, guild_id in await tournament_rows.needing_attention(self._database):
            if serves(guild_id) and (found := await tournament_rows.load(self._database, tournament_id)):
                self.in_memory[tournament_id] = found

    def unfinished(self, guild_id: int) -> list[Tournament]:
        return [each for each in self.in_memory.values() if each.guild_id == guild_id and not each.has_ended]

    async def get(self, tournament_id: str) -> Tournament:
        return self.in_memory.get(tournament_id) or await self._stored(tournament_id)

    async def post(self, tournament: Tournament) -> None:
        async with self._lock(tournament.guild_id):
            if len(self.unfinished(tournament.guild_id)) >= MOST_IN_A_SERVER:
                raise Refusal(Reason.TOO_MANY_TOURNAMENTS)
            await tournament_rows.insert(self._database, tournament)
            self.in_memory[tournament.id] = tournament

    async def change(
        self,
        known: Tournament,
        rule: Callable[Concatenate[Tournament, float, P], Tournament],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Tournament:
        """Apply one of the director's rules and commit it. The next `advance` does what follows."""
        async with self._lock(known.guild_id):
            stored = None
            while stored is None:
                before = await self._stored(known.id)
                stored = await self._commit(before, rule(before, self._clock(), *args, **kwargs))
        self._look_at.pop(known.id, None)
        return stored

    async def lose_place(self, known: Tournament) -> None:
        """Its matches are void, or their players would lose on time with nowhere to be called."""
        tournament = await self.change(known, director.lose_place)
        for match_id, report in (await tournament_rows.reports(self._database, tournament)).items():
            if not report.result:
                with suppress(Refusal):
                    await self._matches.change(match_id, referee.abandon)

    def is_due(self, tournament: Tournament) -> bool:
        return self._clock() >= self._look_at.get(tournament.id, 0)

    async def advance(self, known: Tournament) -> Tournament:
        """Take in results, pair, and bring the matches into line. Also finishes whatever a kill cut short."""
        async with self._lock(known.guild_id):
            now, tournament = self._clock(), None
            moments = (each for each in (known.starts_at, known.last_call_at) if each and each > now)
            self._look_at[known.id] = min((now + SECONDS_BETWEEN_LOOKS, *moments))
            while tournament is None:
                before = await self._stored(known.id)
                reports = await tournament_rows.reports(self._database, before)
                by_number = {
                    pairing.number: reports[match_id]
                    for pairing in before.under_way
                    if (match_id := before.match_id(pairing)) in reports
                }
                barred = self._servers.settings(known.guild_id).barred
                tournament = await self._commit(before, director.advance(before, now, by_number, barred))
        await self._end_strays(tournament, reports)
        for pairing in tournament.under_way if not tournament.has_ended else ():
            if tournament.match_id(pairing) not in reports:
                await self.match_of(tournament, pairing)
        return tournament

    async def match_of(self, tournament: Tournament, pairing: Pairing) -> Match:
        """It is started if it has not been yet."""
        match_id = tournament.match_id(pairing)
        if match_id in self._matches.in_memory:
            return await self._matches.get(match_id)
        first, second = (tournament.by_number[number].player for number in pairing.seats)
        stage = Stage.SHARED if pairing.bout == knockout.FINAL else Stage.CONTROLLERS
        venue = Venue(tournament.guild_id, tournament.channel_id, stage)
        game, origin = GAMES[tournament.game], tournament.origin
        plan = Plan(game, first, second, TOURNAMENT, venue, origin, tournament.turn_seconds, seat=0)
        return await self._matches.start(plan, match_id=match_id)

    async def close(self, tournament: Tournament) -> None:
        """Let go of one whose ending has been shown."""
        await tournament_rows.close(self._database, tournament.id)
        self._forget(tournament.id)

    async def _end_strays(self, tournament: Tournament, reports: dict[str, Report]) -> None:
        """Matches that it no longer waits for. A cancelled one leaves those that both players have begun."""
        awaited = {tournament.match_id(pairing) for pairing in tournament.under_way}
        leavers = {each.player.id for each in tournament.entrants if each.presence is Presence.LEFT}
        for match_id, report in reports.items():
            is_kept = match_id in awaited and (all(report.moved) or not tournament.has_ended)
            if not (report.result or is_kept):
                with suppress(Refusal):
                    match = await self._matches.get(match_id)
                    if leaver := next((each for each in match.players if each.id in leavers), None):
                        await self._matches.change(match_id, referee.leave, leaver.id)
                    else:
                        await self._matches.change(match_id, referee.annul)

    async def _commit(self, before: Tournament, after: Tournament) -> Tournament | None:
        """`None` if another process has changed it first."""
        stored: Tournament | None = before
        if after != before:
            after = replace(after, revision=before.revision + 1)
            stored = await tournament_rows.update(self._database, before, after)
        if stored and (stored.id in self.in_memory or not stored.has_ended):
            self.in_memory[stored.id] = stored
            if (following := director.successor(stored)) and following.id not in self.in_memory:
                self.in_memory[following.id] = await self._stored(following.id)
        return stored

    async def _stored(self, tournament_id: str) -> Tournament:
        if found := await tournament_rows.load(self._database, tournament_id):
            return found
        self._forget(tournament_id)
        raise Refusal(Reason.TOURNAMENT_OVER)

    def _forget(self, tournament_id: str) -> None:
        self.in_memory.pop(tournament_id, None)
        self._look_at.pop(tournament_id, None)

    def _hear(self, match: Match) -> None:
        """Only a reason to look sooner: the result itself is read from the store."""
        if match.result and match.origin.source == SOURCE:
            self._look_at.pop(match.origin.key, None)

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())
