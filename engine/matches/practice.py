"""A match at a prepared position that counts for nothing. It is a value alone: no store ever hears of it."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.game import Level, Seat
from engine.matches import referee
from engine.matches.match import Match, Player
from engine.matches.plan import against_the_computer, deal
from engine.matches.terms import PRACTICE
from engine.record import Record

SEAT = 0
"""The player's."""


def prepared(record: Record, player: Player) -> Match:
    plan = against_the_computer(record.game, player, Level.EASY, guild_id=0, channel_id=0)
    return deal(replace(plan, terms=PRACTICE), Random(0), 0, PRACTICE.kind, record)


def after(match: Match, seat: Seat, moves: Sequence[str]) -> Match:
    """One press of either side, under the real referee."""
    return referee.play(match, 0, match.players[seat].id, moves, len(match.record.moves))
