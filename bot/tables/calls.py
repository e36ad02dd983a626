"""Calling a tournament's players, many to a message.

Each player's own summons or ping is owed as unwanted, which only marks it as made. The message that
stands for them lists them in its name, and is taken down once it waits for nobody.
"""

from dataclasses import replace
from typing import NamedTuple

from bot.app import App
from bot.screens.screen import Screen
from bot.screens.tournament import card as screens
from bot.tables.hall import Hall
from bot.tables.pings import SUMMONS, summons_name
from bot.tables.table import Table
from engine.game import SEATS, Seat
from engine.matches.plan import IDLE_SECONDS
from engine.store.notice_rows import Notice
from engine.store.personal import not_to_be_pinged
from engine.tournaments.tournament import Tournament
from renderer.language import speaking

CALL = "call"
MOST_IN_A_CALL = 64
"""Their mentions must fit in 2,000 characters."""
SECONDS_BETWEEN_CALLS = 5
SECONDS_STILL_LOOKING = 60
"""At the result of the match before. Whoever has waited for longer is called as well."""


class Turn(NamedTuple):
    pairing: int
    seat: Seat
    number: int


def call_players(app: App, hall: Hall) -> None:
    tournament, now = hall.tournament, app.clock()
    subject, called = str(tournament.origin), set()
    for notice in [each for each in app.outbox.about(subject).values() if each.kind == CALL]:
        if _awaited(app, tournament, notice):
            called.update(_turns(notice))
        else:
            app.outbox.withdraw(notice, forget=True)
    due: dict[Turn, Notice] = {}
    for pairing in tournament.under_way if not tournament.has_ended else ():
        table = app.tables.by_match.get(tournament.match_id(pairing))
        for mark in (_summonses(app, hall, table) or table.pings.due(now)) if table else ():
            assert table and mark.user_id
            due[Turn(pairing.number, table.match.seat_of(mark.user_id), table.match.position.turn)] = mark
    turns = [turn for turn in due if turn not in called]
    if turns and now - hall.called_at >= SECONDS_BETWEEN_CALLS:
        hall.called_at, place = now, (tournament.guild_id, tournament.channel_id)
        for turn in turns:
            app.outbox.owe(replace(due[turn], is_wanted=False))
        for first in range(0, len(turns), MOST_IN_A_CALL):
            listed = ",".join(".".join(map(str, turn)) for turn in turns[first : first + MOST_IN_A_CALL])
            app.outbox.owe(Notice(f"{CALL}:{subject}:{listed}", CALL, subject, *place, now + IDLE_SECONDS))


def _summonses(app: App, hall: Hall, table: Table) -> list[Notice]:
    """For those who know nothing of this match yet. Where they can, their last screens offer it."""
    match, now, needed = table.match, app.clock(), []
    for seat in SEATS if not match.result else ():
        user_id, controller = match.players[seat].id, table.controllers[seat]
        earlier, hall.controllers[user_id] = hall.controllers.get(user_id), controller
        is_looking = controller.is_open or match.has_moved[seat]
        if earlier and earlier is not controller and earlier.has_token and not is_looking:
            hall.finished_screens[user_id] = earlier
            earlier.lead_on_to(match)
            is_looking = earlier.was_seen_since(now - SECONDS_STILL_LOOKING)
        if (name := summons_name(match, seat)) not in app.outbox.about(match.id):
            mark = Notice(
                name, SUMMONS, match.id, match.guild_id, match.channel_id, now + IDLE_SECONDS, user_id
            )
            if is_looking:
                app.outbox.owe(replace(mark, is_wanted=False))
            else:
                needed.append(mark)
    return needed


def _turns(notice: Notice) -> list[Turn]:
    return [Turn(*map(int, each.split("."))) for each in notice.name.rpartition(":")[2].split(",")]


def _awaited(app: App, tournament: Tournament, notice: Notice) -> list[int]:
    """The users whom this call still waits for."""
    awaited = []
    for turn in _turns(notice) if not tournament.has_ended else ():
        match = app.matches.in_memory.get(tournament.origin.match_id(turn.pairing))
        if match and not match.result:
            is_their_move = match.position.turn == turn.number and turn.seat in match.waiting_on
            if is_their_move or not match.has_moved[turn.seat]:
                awaited.append(match.players[turn.seat].id)
    return awaited


async def compose(app: App, notice: Notice) -> Screen | None:
    # Stored before it is sent, or a kill would have them called again under another name.
    await app.outbox.save()
    tournament = app.tournaments.in_memory.get(notice.subject.partition(":")[2])
    if not tournament or not (awaited := _awaited(app, tournament, notice)):
        return None
    unwilling = await not_to_be_pinged(app.database, awaited)
    with speaking(app.public_language(notice.guild_id)):
        return screens.call(tournament, awaited, [each for each in awaited if each not in unwilling])
