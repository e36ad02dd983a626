"""Seeded tournaments in which anything may happen, and what must hold throughout."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random

import pytest

from engine.matches import result as endings
from engine.matches.match import Player
from engine.matches.result import Result
from engine.refusal import Reason, Refusal
from engine.tournaments import arena, director, knockout
from engine.tournaments.director import Report
from engine.tournaments.tournament import MOST_PLAYERS, Entrant, Format, Phase, Presence, Tournament

BOTH = True, True
FIRST, SECOND, TIE = (Report(Result("cards", winner), BOTH) for winner in (0, 1, None))
NO_SHOW = Report(Result(endings.TIMED_OUT, 1), (False, False))
NOBODY_CAME = Report(Result(endings.NEVER_STARTED), (False, False))
DAMAGED = Report(Result(endings.DAMAGED), BOTH)
ANYTHING = FIRST, FIRST, SECOND, SECOND, TIE, TIE, NO_SHOW, NOBODY_CAME, DAMAGED
ORGANISER = 999


def started(format, players):
    """The later a player joined, the lower their rating."""
    entrants = tuple(Entrant(n, Player(n, f"P{n}"), rating=2000 - n) for n in range(1, players + 1))
    posted = Tournament("t", 1, 1, ORGANISER, "cardopia", format, 60, 0, entrants=entrants)
    return director.advance(director.start(posted, 0), 0, {})


def after(tournament, report, now=1):
    return director.advance(tournament, now, {each.number: report for each in tournament.under_way})


def seats(tournament):
    return [pairing.seats for pairing in tournament.under_way]


def something_happens(tournament, now, random):
    player = random.choice(tournament.entrants).player
    with suppress(Refusal):
        match random.randrange(12):
            case 0:
                tournament = director.leave(tournament, now, player.id)
            case 1:
                tournament = director.remove(tournament, now, player.id, ORGANISER)
            case 2:
                tournament = director.replay(
                    tournament, now, random.choice(tournament.pairings).number, ORGANISER
                )
            case 3 | 4 | 5:
                tournament = director.join(tournament, now, player)
    reports = {each.number: random.choice(ANYTHING) for each in tournament.under_way if random.random() < 0.5}
    return director.advance(tournament, now, reports)


@pytest.mark.parametrize("format", Format)
def test_whatever_happens_nobody_is_in_two_matches_and_it_ends(format):
    for seed, players in enumerate([*range(2, 20), 33, MOST_PLAYERS]):
        random, tournament = Random(seed), started(format, players)
        for now in range(0, 20_000, 100):
            tournament = something_happens(tournament, now, random)
            playing = Counter(number for pair in seats(tournament) for number in pair)
            assert set(playing.values()) <= {1}
            assert not any(tournament.by_number[number].is_gone for number in playing)
            assert director.advance(tournament, now, {}) == tournament
            if tournament.has_ended:
                break
        assert tournament.phase is Phase.OVER and not tournament.under_way
        assert sum(entrant.prize for entrant in tournament.entrants) <= 200


@pytest.mark.parametrize("players", [3, 4, 5, 8, 21])
def test_an_arena_pairs_everyone_again_and_again_but_never_twice_running(players):
    random, tournament = Random(players), started(Format.ARENA, players)
    for _ in range(12 * players):
        finished = random.sample(tournament.under_way, min(random.randint(1, 2), len(tournament.under_way)))
        tournament = director.advance(tournament, 1, {each.number: FIRST for each in finished})
        assert players - 2 * len(tournament.under_way) <= 2
    for number in tournament.by_number:
        rivals = [sum(each.seats) - number for each in tournament.pairings if number in each.seats]
        assert len(rivals) >= 8
        assert all(one != another for one, another in pairwise(rivals))


def test_an_arena_pairs_by_score_and_two_alone_meet_again_in_the_other_seats():
    assert [set(each) for each in seats(after(started(Format.ARENA, 4), FIRST))] == [{1, 3}, {2, 4}]
    assert seats(after(started(Format.ARENA, 2), FIRST)) == [(2, 1)]


def test_an_arena_scores_two_and_one_and_pauses_a_no_show():
    tournament = after(after(after(started(Format.ARENA, 2), FIRST), TIE), NO_SHOW)
    assert [
        (each.entrant.number, each.points, each.entrant.presence) for each in arena.table(tournament)
    ] == [
        (1, 3, Presence.PAUSED),
        (2, 3, Presence.IN),
    ]
    assert not tournament.under_way


def test_nobody_wins_an_arena_on_no_shows_alone():
    tournament = started(Format.ARENA, 4)
    ended = director.advance(director.end(tournament, 1), 1, {0: NO_SHOW, 1: FIRST})
    assert director.places(ended) == {3: 1}
    going_on = director.advance(tournament, 1, {0: NO_SHOW, 1: FIRST})
    assert seats(going_on) == [(2, 3)]


def test_an_arenas_replay_strikes_the_result_and_waits_for_both():
    tournament = director.replay(after(started(Format.ARENA, 4), FIRST), 1, 0, ORGANISER)
    assert {each.entrant.number for each in arena.table(tournament) if each.points} == {3}
    assert (1, 2) in seats(after(tournament, FIRST))


def test_a_knockout_gives_the_best_their_byes_and_keeps_them_apart():
    tournament = started(Format.KNOCKOUT, 6)
    assert seats(tournament) == [(4, 5), (3, 6)]
    assert seats(tournament := after(tournament, FIRST)) == [(1, 4), (2, 3)]
    assert knockout.places(after(after(tournament, FIRST), SECOND)) == {2: 1, 1: 2, 3: 3, 4: 3, 5: 5, 6: 5}


def test_a_tie_is_replayed_in_the_other_seats_and_two_send_the_higher_seed_on():
    tournament = after(started(Format.KNOCKOUT, 2), TIE)
    assert seats(tournament) == [(2, 1)]
    assert knockout.places(after(tournament, TIE)) == {1: 1, 2: 2}


def test_someone_who_never_came_does_not_win_a_final_by_going_second():
    final = director.advance(started(Format.KNOCKOUT, 4), 1, {0: FIRST, 1: NO_SHOW})
    assert seats(final) == [(3, 1)]
    assert seats(after(final, TIE)) == [(1, 3)]
    assert director.places(after(final, NO_SHOW)) == {1: 1, 4: 3}


def test_trophies_take_four_who_made_a_move():
    for opening, trophies in ((FIRST, [1, 2, 3, 3]), (NO_SHOW, [None] * 4)):
        tournament = after(after(started(Format.KNOCKOUT, 4), opening), FIRST)
        assert [entrant.trophy for entrant in tournament.entrants] == trophies


def test_a_full_field_and_an_organisers_own_match_are_refused():
    full = started(Format.ARENA, MOST_PLAYERS)
    for reason, rule, *values in (
        (Reason.TOURNAMENT_FULL, director.join, Player(500, "Late")),
        (Reason.OWN_PAIRING, director.replay, 0, 1),
        (Reason.OWN_PAIRING, director.remove, 2, 1),
    ):
        with pytest.raises(Refusal, match=reason.name):
            rule(full, 1, *values)
