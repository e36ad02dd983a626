"""The rules of both formats: each function gives the next `Tournament`, or refuses."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from engine.matches import result as endings
from engine.matches.match import Player
from engine.matches.result import Result
from engine.refusal import Reason, Refusal
from engine.tournaments import arena, knockout
from engine.tournaments.schedule import next_week
from engine.tournaments.tournament import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Entrant,
    Format,
    Outcome,
    Pairing,
    Phase,
    Presence,
    Tournament,
)

PRIZES = {1: 100, 2: 50, 3: 25}
FEWEST_FOR_PRIZES = 4
DAYS_TO_START = 7
"""For one that has no time of its own. Then it lapses."""


class Report(NamedTuple):
    """How a pairing's match stands."""

    result: Result | None
    moved: tuple[bool, bool]


def join(tournament: Tournament, now: float, player: Player) -> Tournament:
    """Also how a paused player returns."""
    _check_not_ended(tournament)
    entrant = tournament.entrant(player.id)
    if entrant and entrant.presence is Presence.IN:
        return tournament
    if entrant and entrant.presence is Presence.REMOVED:
        raise Refusal(Reason.REMOVED)
    if tournament.phase is Phase.RUNNING and not (
        tournament.format is Format.ARENA and tournament.is_pairing(now)
    ):
        raise Refusal(Reason.TOO_LATE_TO_JOIN)
    if entrant:
        return tournament.with_presence(entrant.number, Presence.IN)
    if len(tournament.field) >= MOST_PLAYERS:
        raise Refusal(Reason.TOURNAMENT_FULL)
    number = max(tournament.by_number, default=0) + 1
    return replace(tournament, entrants=(*tournament.entrants, Entrant(number, player)))


def leave(tournament: Tournament, now: float, user_id: int) -> Tournament:
    _check_not_ended(tournament)
    entrant = tournament.entrant(user_id)
    if entrant is None or entrant.is_gone:
        return tournament
    if tournament.phase is Phase.OPEN:
        return replace(tournament, entrants=tuple(e for e in tournament.entrants if e != entrant))
    if tournament.format is Format.ARENA:
        return tournament.with_presence(entrant.number, Presence.PAUSED)
    if entrant.number in knockout.knocked_out(tournament):
        return tournament
    return tournament.with_presence(entrant.number, Presence.LEFT)


def remove(tournament: Tournament, now: float, user_id: int, by: int) -> Tournament:
    _check_not_ended(tournament)
    if (entrant := tournament.entrant(user_id)) is None:
        raise Refusal(Reason.NOT_AN_ENTRANT)
    if pairing := tournament.pairing_of(entrant):
        _check_is_not_own(tournament, pairing, by)
    return tournament.with_presence(entrant.number, Presence.REMOVED)


def start(tournament: Tournament, now: float) -> Tournament:
    _check_not_ended(tournament)
    if tournament.phase is Phase.RUNNING:
        return tournament
    if len(tournament.field) < FEWEST_PLAYERS:
        raise Refusal(Reason.TOO_FEW_PLAYERS)
    return _begin(tournament, now)


def _begin(tournament: Tournament, now: float) -> Tournament:
    if tournament.format is Format.ARENA:
        return replace(tournament, phase=Phase.RUNNING, last_call_at=now + 60 * tournament.minutes)
    best_first = sorted(tournament.field, key=lambda entrant: -entrant.rating)
    seeds = {entrant.number: seed for seed, entrant in enumerate(best_first, 1)}
    seeded = tuple(replace(each, seed=seeds.get(each.number, 0)) for each in tournament.entrants)
    return replace(tournament, phase=Phase.RUNNING, entrants=seeded)


def end(tournament: Tournament, now: float) -> Tournament:
    """An arena pairs nobody more, and is over once its matches are."""
    _check_not_ended(tournament)
    return replace(tournament, last_call_at=tournament.last_call_at and min(now, tournament.last_call_at))


def cancel(tournament: Tournament, now: float) -> Tournament:
    """This also ends a weekly series."""
    _check_not_ended(tournament)
    return replace(tournament, phase=Phase.CANCELLED, ended_at=now, weekly=None)


def lose_place(tournament: Tournament, now: float) -> Tournament:
    """Its channel or its server is gone. An arena under way still gets its result."""
    if tournament.has_ended:
        return tournament
    return replace(end(tournament, now), weekly=None) if tournament.last_call_at else cancel(tournament, now)


def replayable(tournament: Tournament, now: float) -> list[Pairing]:
    """The latest first. In a knockout, those on which no later result rests."""
    if not tournament.is_pairing(now):
        return []
    counted = [each for each in reversed(tournament.pairings) if not each.is_annulled]
    present = {entrant.number for entrant in tournament.field}
    possible = [each for each in counted if present.issuperset(each.seats)]
    if tournament.format is Format.ARENA:
        return possible
    latest = {each.bout: each for each in reversed(counted)}
    decided = {each.bout for each in counted if each.outcome}
    return [each for each in possible if latest[each.bout] == each and each.bout // 2 not in decided]


def replay(tournament: Tournament, now: float, number: int, by: int) -> Tournament:
    _check_not_ended(tournament)
    pairing = next((each for each in replayable(tournament, now) if each.number == number), None)
    if pairing is None:
        raise Refusal(Reason.NOT_REPLAYABLE)
    if tournament.format is Format.ARENA:
        _check_is_not_own(tournament, pairing, by)
        return tournament.with_pairing(pairing._replace(outcome=Outcome.TO_REPLAY))
    for each in (pairing, *(each for each in tournament.under_way if each.bout == pairing.bout // 2)):
        _check_is_not_own(tournament, each, by)
        tournament = tournament.with_pairing(each._replace(outcome=Outcome.ANNULLED))
    return tournament


def _check_is_not_own(tournament: Tournament, pairing: Pairing, user_id: int) -> None:
    if (entrant := tournament.entrant(user_id)) and entrant.number in pairing.seats:
        raise Refusal(Reason.OWN_PAIRING)


def _check_not_ended(tournament: Tournament) -> None:
    if tournament.has_ended:
        raise Refusal(Reason.TOURNAMENT_OVER)


def advance(
    tournament: Tournament, now: float, reports: Mapping[int, Report], barred: Collection[int] = ()
) -> Tournament:
    """All that happens by itself. `reports` are by pairing's number."""
    if tournament.has_ended:
        return tournament
    for entrant in tournament.field:
        # Deleting one's data takes the name first.
        if not entrant.player.name:
            tournament = tournament.with_presence(entrant.number, Presence.LEFT)
        elif entrant.player.id in barred:
            tournament = tournament.with_presence(entrant.number, Presence.REMOVED)
    if tournament.phase is Phase.OPEN:
        tournament = _start_if_due(tournament, now)
    for pairing in tournament.under_way:
        if (report := reports.get(pairing.number)) and report.result:
            tournament = _record(tournament, now, pairing._replace(moved=report.moved), report.result)
    if tournament.phase is not Phase.RUNNING:
        return tournament
    tournament = _walk_over(tournament, reports)
    if tournament.format is Format.KNOCKOUT:
        while (paired := knockout.pair(tournament)) != tournament:
            tournament = _walk_over(paired, reports)
        return _finish(tournament, now) if knockout.is_decided(tournament) else tournament
    if tournament.is_pairing(now):
        return arena.pair(tournament)
    return tournament if tournament.under_way else _finish(tournament, now)


def _start_if_due(tournament: Tournament, now: float) -> Tournament:
    if now < (tournament.starts_at or tournament.posted_at + DAYS_TO_START * 24 * 60 * 60):
        return tournament
    # An arena can still fill after it has begun.
    can_begin = tournament.format is Format.ARENA or len(tournament.field) >= FEWEST_PLAYERS
    if tournament.starts_at and can_begin:
        return _begin(tournament, now)
    return replace(tournament, phase=Phase.UNFILLED, ended_at=now)


def _record(tournament: Tournament, now: float, pairing: Pairing, result: Result) -> Tournament:
    away: Collection[int] = ()
    if result.winner is not None:
        outcome = (Outcome.FIRST, Outcome.SECOND)[result.winner]
        away = [pairing.seats[1 - result.winner]] if result.ending == endings.TIMED_OUT else ()
    elif result.ending in (endings.NEVER_STARTED, endings.BOTH_TIMED_OUT):
        outcome, away = Outcome.NEITHER, pairing.seats
    else:
        outcome = Outcome.ANNULLED if result.is_void else Outcome.DRAW
    for number in away if tournament.format is Format.ARENA else ():
        if not tournament.by_number[number].is_gone:
            tournament = tournament.with_presence(number, Presence.PAUSED)
    tournament = tournament.with_pairing(pairing._replace(outcome=outcome))
    return lose_place(tournament, now) if result.ending == endings.ABANDONED else tournament


def _walk_over(tournament: Tournament, reports: Mapping[int, Report]) -> Tournament:
    """Whoever is gone loses the pairing that they are in."""
    entrants = tournament.by_number
    for pairing in tournament.under_way:
        first, second = (entrants[number].is_gone for number in pairing.seats)
        if first or second:
            outcome = Outcome.NEITHER if first and second else Outcome.SECOND if first else Outcome.FIRST
            moved = reports[pairing.number].moved if pairing.number in reports else pairing.moved
            tournament = tournament.with_pairing(pairing._replace(outcome=outcome, moved=moved))
    return tournament


def places(tournament: Tournament) -> dict[int, int]:
    """By entrant's number, once it has started. It takes a move to have one."""
    placed = (arena.places if tournament.format is Format.ARENA else knockout.places)(tournament)
    played = tournament.really_played
    return {number: place for number, place in placed.items() if number in played}


def _finish(tournament: Tournament, now: float) -> Tournament:
    tournament = replace(tournament, phase=Phase.OVER, ended_at=now)
    placed = places(tournament) if len(tournament.really_played) >= FEWEST_FOR_PRIZES else {}
    won = {number: place for number, place in placed.items() if place in PRIZES}
    entrants = tuple(
        replace(each, trophy=won[each.number], prize=PRIZES[won[each.number]]) if each.number in won else each
        for each in tournament.entrants
    )
    return replace(tournament, entrants=entrants)


def successor(tournament: Tournament) -> Tournament | None:
    """Next week's, once this one has ended."""
    if not (tournament.weekly and tournament.ended_at and tournament.starts_at):
        return None
    return replace(
        tournament,
        id=tournament.origin.match_id(-1),
        posted_at=tournament.ended_at,
        starts_at=next_week(*tournament.weekly, after=max(tournament.ended_at, tournament.starts_at)),
        phase=Phase.OPEN,
        last_call_at=None,
        ended_at=None,
        entrants=(),
        pairings=(),
        revision=0,
    )
