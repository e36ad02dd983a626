"""Finding the challenges that a caller could accept instead of making one."""

from collections.abc import Collection

from bot.call import Call
from bot.matchmaking import admission
from bot.matchmaking.offering import Offer
from bot.matchmaking.visibility import caller_sees
from engine.game import other
from engine.matches.match import NOBODY, Match


def is_own(call: Call, challenge: Match) -> bool:
    return challenge.players[challenge.challenger].id == call.player.id


def may_take_up(call: Call, challenge: Match) -> bool:
    """Away from its board, where Discord has not already decided who sees it."""
    pair = {call.player.id, challenge.players[challenge.challenger].id}
    return (
        pair.isdisjoint(call.settings.barred)
        and caller_sees(call, challenge.venue)
        and admission.allows_matches_at(call, challenge.venue)
    )


def waiting_for(call: Call, offer: Offer, lying_here: Collection[Match], *, any_pace: bool) -> list[Match]:
    """Those made to the caller, and then the open ones that are like their offer, the oldest first.

    `lying_here` has this chat's matches with tokens only, where stakes and pace cannot be chosen.
    """
    turn_seconds = offer.pace.turn_seconds(normal=call.app.turn_seconds)

    def is_to_caller(match: Match) -> bool:
        return match.players[other(match.challenger)].id == call.player.id

    def is_alike(match: Match) -> bool:
        return (
            match.players[other(match.challenger)] == NOBODY
            and offer.opponent_id in (None, match.players[match.challenger].id)
            and match.game.name == offer.game.name
            and (match in lying_here or has_same_terms(match))
        )

    def has_same_terms(match: Match) -> bool:
        return (
            match.is_timed
            and match.terms.has_stakes != offer.is_casual
            and (any_pace or match.turn_seconds == turn_seconds)
        )

    found = [
        match
        for match in (call.app.matches.in_memory | {each.id: each for each in lying_here}).values()
        if match.guild_id == call.guild_id
        and not (match.has_started or match.result or is_own(call, match))
        and (is_to_caller(match) or is_alike(match))
        and may_take_up(call, match)
    ]
    return sorted(found, key=lambda match: (not is_to_caller(match), match.updated_at))
