from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from engine.cardopia import CARDOPIA, rules
from engine.cardopia.cards import DECK
from engine.cardopia.computer.judge import best_move, chance, chances, weigh
from engine.cardopia.view import view
from engine.game import without
from tests.engine.cardopia.audit import reshuffle_hidden
from tests.engine.cardopia.positions import after, eager_game, player, table


def opening(hand, edition=2, near=None, far=None):
    position = rules.start({"deck": [*hand.split(), *without(DECK, *hand.split())]}, edition)
    sides = zip(position.players, (near, far), strict=True)
    return replace(position, players=tuple(replace(side, **(fields or {})) for side, fields in sides))


def random_positions(games):
    return (position for seed in range(games) for position, _ in eager_game(seed, edition=1 + seed % 2))


def test_whoever_is_to_move_has_a_chance_that_hidden_cards_do_not_change():
    for position in random_positions(3):
        for seat in position.waiting_on:
            disguised = reshuffle_hidden(position, seat, Random(0))
            assert 0 <= chance(view(position, seat)) == chance(view(disguised, seat)) <= 1


def test_every_legal_move_is_weighed_and_the_best_step_loses_nothing():
    for position in random_positions(2):
        seen = view(position, position.waiting_on[0])
        assert set(chances(seen)) <= set(seen.legal)
        for move in seen.legal:
            verdict = weigh(seen, (move,))
            assert verdict.played <= verdict.best == pytest.approx(chance(seen))
        assert weigh(seen, verdict.best_moves).played == pytest.approx(verdict.best)


def test_a_fresh_deal_is_even_on_average(edition):
    deals = (rules.start(CARDOPIA.shuffle(Random(seed)), edition) for seed in range(100))
    assert fmean(chance(view(position, 0)) for position in deals) == pytest.approx(0.5, abs=0.05)


def test_points_and_high_cards_raise_the_chance(edition):
    hands = ["AS 2H 3C 4D 6S", "2S 5H 8C 9D KS", "JS QH KC KD JOKER"]
    by_hand = [chance(view(opening(hand, edition), 0)) for hand in hands]
    by_lead = [chance(view(opening(hands[1], edition, {"points": lead}), 0)) for lead in (0, 5, 15, 30)]
    assert by_hand == sorted(set(by_hand))
    assert by_lead == sorted(set(by_lead))


def test_a_game_that_is_sure_to_end_is_judged_exactly():
    position = table(player("KS", points=20), player("3C"))
    assert weigh(view(position, 0), ("play KS",)).played == 1
    assert weigh(view(position, 1), ("play 3C",)).best == 0


def test_a_step_that_is_cut_short_is_worth_its_best_completion():
    position = after(rules.start({"deck": ["WHITE", *without(DECK, "WHITE")]}, 2), "0 white")
    taking = f"take {position.players[0].choice[0]}"
    assert weigh(view(position, 0), (taking,)).played == pytest.approx(
        chance(view(after(position, f"0 {taking}"), 0))
    )


def test_throwing_away_a_low_pair_costs(edition):
    verdict = weigh(view(opening("2S 2C 5H 9D KS", edition), 0), ("play 2S",))
    assert verdict.best - verdict.played > 0.03


def test_it_heals_when_behind_and_nearly_out():
    assert best_move(view(opening("2S 5D 8C QH QS", near={"life": 5}, far={"points": 15}), 0)) == "play QH"
