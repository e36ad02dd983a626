"""Notices that are owed: the result line of a match in its own thread, and a daily match's pings."""

import re
from collections import defaultdict
from itertools import pairwise

from bot.press import Action
from engine.matches.pace import Pace
from tests.loopback import stored
from tests.loopback.players import is_board, move_of, presses_on
from tests.loopback.waiting import PATIENCE_SECONDS, what_remains

SECONDS_ON_ITS_WAY = 5
"""A ping may arrive this long after the move that made it needless."""

_DEADLINE = re.compile(r"<t:\d+:\w>")


class Notices:
    """Watches from the moment that it is made, and counts a notice even if it is later deleted."""

    def __init__(self, host):
        self.result_lines = defaultdict(list)
        """By match and channel."""
        self.pings = defaultdict(list)
        """By match and user: when it came, and its words."""
        self._host = host
        self._seen = set()
        host.discord.rest.on_write.append(self._note)

    def _note(self, message, _uploads):
        if message.reader or message.id in self._seen:
            return
        self._seen.add(message.id)
        subjects = {press.action: press.subject for press in presses_on(message)}
        if (
            match_id := subjects.get(Action.REPLAY) or subjects.get(Action.REMATCH)
        ) and message.channel.threads:
            self.result_lines[match_id, message.channel.id].append(message)
        elif Action.PLAY in subjects and not is_board(message):
            for called in (each for each in message.channel.notifications if each.message is message):
                words = _DEADLINE.sub("", message.text)
                self.pings[subjects[Action.PLAY], called.user_id].append((message.made_at, words))

    async def faults(self, patience=PATIENCE_SECONDS):
        """Once nobody is pressing. A ping is due only after a silence, which the patience must cover."""
        repeated = []

        async def find_missing():
            missing, repeated[:] = self._check(await stored.matches(self._host.database))
            return missing

        return await what_remains(find_missing, patience, every=1) + repeated

    def _check(self, matches):
        moves, missing, repeated = defaultdict(list), [], []
        for made in self._host.discord.interactions.values():
            if press := move_of(made):
                moves[press.subject, made.user.id].append((made.made_at, press))
        for match in (each for each in matches if each.has_started):
            if match.result and match.venue.parent_id:
                lines = len(self.result_lines.get((match.id, match.venue.parent_id), ()))
                if lines != 1:
                    (repeated if lines else missing).append(f"match {match.id}: {lines} result lines")
            if match.pace is not Pace.DAILY or match.terms.is_arranged:
                continue
            for seat, player in enumerate(match.players):
                pings = self.pings.get((match.id, player.id), [])
                if _has_repeats(pings, moves[match.id, player.id]):
                    repeated.append(f"match {match.id}: seat {seat} was pinged twice in one turn")
                is_owed = not match.result and seat in match.waiting_on
                if is_owed and not (pings and pings[-1][0] >= _turn_began(match, moves)):
                    missing.append(f"match {match.id}: seat {seat} was not pinged in this turn")
        return missing, repeated


def _has_repeats(pings, moves):
    return any(
        words == same and not any(first - SECONDS_ON_ITS_WAY < at < second for at, _ in moves)
        for (first, words), (second, same) in pairwise(pings)
    )


def _turn_began(match, moves):
    """At the earliest: the first press that can have made the last move of the turn before."""
    turns = [position.turn for position in match.record.positions()]
    earlier = match.record.moves[: turns.index(match.position.turn)]
    if not earlier:
        return 0
    # An `end` that was the one legal move may have come with the press before it.
    positions = list(match.record.positions())
    while len(earlier) > 1 and match.game.forced_move(positions[len(earlier) - 1]):
        earlier = earlier[:-1]
    last = earlier[-1]
    made_before = max((index for index, move in enumerate(earlier[:-1]) if move == last), default=-1)
    presses = moves[match.id, match.players[last.seat].id]
    return min(at for at, press in presses if press.moves[-1] == last.text and press.number > made_before)
