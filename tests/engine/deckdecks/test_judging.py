from dataclasses import replace
from itertools import pairwise
from math import exp
from random import Random
from statistics import fmean
from struct import iter_unpack

import pytest

from engine.deckdecks import rules
from engine.deckdecks.computer import network
from engine.deckdecks.computer.board import board_of
from engine.deckdecks.computer.features import FEATURES
from engine.deckdecks.computer.hard import Outlook
from engine.deckdecks.computer.network import ONE, UNITS
from engine.deckdecks.judging import weigh
from engine.deckdecks.set_up import shuffle
from engine.deckdecks.view import view
from engine.game import RuleError, Verdict
from engine.games import edition_of
from tests.engine.deckdecks.positions import after, gang, random_positions, table


def test_the_packed_network_agrees_with_plain_arithmetic():
    rows = list(iter_unpack(f"<{UNITS}h", network.WEIGHTS.read_bytes()))
    assert len(rows) == FEATURES
    random = Random(0)
    for size in (0, 1, 5, 40, 80):
        found = random.choices(range(FEATURES), k=size)
        units = [max(0, sum(rows[feature][unit] for feature in found)) for unit in range(UNITS)]
        expected = (sum(units[: UNITS // 2]) - sum(units[UNITS // 2 :])) / ONE
        assert network.log_odds(sum(network.signals()[feature] for feature in found)) == expected


@pytest.mark.parametrize("score", [-1000, -6, -0.3, 0, 1, 4, 1000])
def test_log_odds_become_a_chance(score):
    assert network.chance_of(score) == pytest.approx(1 / (1 + exp(min(-score, 100))), abs=1e-5)


def chance(position):
    return weigh(view(position, position.to_move), (), 0.1).best


def test_every_moment_has_a_chance_and_a_sure_end_is_certain(edition):
    for position in random_positions(1, edition):
        assert position.outcome or 0 <= chance(position) <= 1
    winning = table(gang("mate", gold=49), gang("swab"), edition=edition)
    drawing = table(turn=9, last_eventful_turn=1, edition=edition)
    assert weigh(view(winning, 0), ("attack 1",), 1).played == 1
    assert weigh(view(drawing, 0), ("end",), 1).played == 0.5


@pytest.mark.parametrize("moves", [(), ("play cook 1",), ("play cook 1", "end")])
def test_the_opening_is_open_and_gold_in_hand_is_worth_having(edition, moves):
    position = rules.start(shuffle(Random(2)), edition)
    red, blue = position.gangs
    red = replace(red, hand=("cook", "gunner", "bosun", "lookout", "cutthroat"))
    level = after(replace(position, gangs=(red, blue)), *moves)
    ahead = after(replace(position, gangs=(replace(red, gold=30), blue)), *moves)
    assert 0.2 < chance(level) < 0.8
    assert chance(ahead) < 0.2 if ahead.to_move else chance(ahead) > 0.8


def test_chances_foretell_results_and_do_not_flatter_whoever_moved(edition):
    game, errors, sums = edition_of("deckdecks", edition), [], []
    for seed in range(1_000_000, 1_000_012):
        position, said = game.start(game.shuffle(Random(seed))), []
        while not position.outcome:
            seen = view(position, position.to_move)
            turn = (*Outlook(seen, Random(0)).ranked(board_of(seen))[0].moves, "end")
            said.append((seen.seat, weigh(seen, turn, 0.01).played))
            for move in turn:
                position = position if position.outcome else after(position, move)
        winner = position.outcome.winner
        errors += [chance - (0.5 if winner is None else seat == winner) for seat, chance in said]
        sums += [first + reply for (_, first), (_, reply) in pairwise(said)]
    # Always saying a half scores 0.25.
    assert fmean(error**2 for error in errors) < 0.2
    assert fmean(sums) == pytest.approx(1, abs=0.025)


def test_passing_up_a_prize_is_costly_and_the_better_turn_takes_it(edition):
    red, blue = gang("bomber", hand="cook swab", gold=20), gang("mate", hand="cook swab cook swab", gold=20)
    position = table(red, blue, turn=9, last_eventful_turn=8, edition=edition)
    verdict = weigh(view(position, 0), ("end",), 1)
    assert verdict.best - verdict.played > 0.15
    assert after(position, *verdict.best_moves).scores[0] >= 30
    again = weigh(view(position, 0), verdict.best_moves, 1)
    assert again == Verdict(verdict.best, verdict.best_moves, verdict.best)


def test_a_missed_win_is_shown_and_a_turn_cut_short_may_still_win(edition):
    position = table(gang("- mate", hand="swab", gold=41), gang("mate"), edition=edition)
    seen = view(position, 0)
    verdict = weigh(seen, ("end",), 0.1)
    assert verdict.played < verdict.best == 1
    assert after(position, *verdict.best_moves).outcome.winner == 0
    for moves in verdict.best_moves, verdict.best_moves[:1]:
        assert weigh(seen, moves, 0.1) == Verdict(1, moves, 1)
    with pytest.raises(RuleError):
        weigh(seen, ("attack 5", "end"), 1)
