"""Training's stand-in for the rules must tell the network what a real game would."""

from random import Random

import numpy as np
import pytest

from engine.cardopia import rules
from engine.cardopia.cards import DECK
from engine.cardopia.computer import normal
from engine.cardopia.computer.features import CODE_OF, VALUES, expect
from engine.cardopia.computer.judge import chances
from engine.cardopia.computer.network import _rows, odds_of, table_of
from engine.cardopia.view import view
from engine.game import SEATS, without
from tests.benchmarks.train_cardopia import simulator as sim
from tests.benchmarks.train_cardopia.learning import options
from tests.benchmarks.train_cardopia.recipe import follow_recipe


def mirror(state, seat, move, taken):
    verb, *cards = move.split()
    codes = [CODE_OF[card] for card in cards]
    if verb == "white":
        sim.take(state, seat, sim.use_white(state, seat), taken)
    elif verb == "fuse":
        sim.fuse(state, seat, *sorted(codes, key=lambda code: code < CODE_OF["AH"]))
    else:
        sim.lay(state, seat, *codes)
    return min(state.sides[:, sim.LAID]) >= 0 and sim.confront(state, sim.NOTHING)


@pytest.mark.parametrize("seed", range(6))
def test_it_follows_a_real_game(seed, edition):
    random = Random(seed)
    deal = rules.shuffle(random)
    position = rules.start(deal, edition)
    state = sim.start(np.array([CODE_OF[card] for card in deal["deck"]]), position.full_life)
    while position.waiting_on:
        seat = random.choice(position.waiting_on)
        legal = rules.legal_moves(position, seat)
        move = random.choices(legal, [1 if move.startswith("play") else 5 for move in legal])[0]
        position, taken = rules.apply(position, seat, move), None
        if choice := position.players[seat].choice:
            taken = random.randrange(len(choice))
            position = rules.apply(position, seat, f"take {choice[taken]}")
        assert mirror(state, seat, move, taken) == bool(position.outcome)
        for side in SEATS:
            seen = view(position, side)
            assert sorted(sim.hand_of(state, side)) == sorted(CODE_OF[card] for card in seen.hand)
            assert sim.table_of(state, side) == table_of(seen)
            assert list(sim.odds_of(state, side)) == pytest.approx(odds_of(seen), abs=1e-6)
            shown = expect(table_of(seen), odds_of(seen), [0.0] * VALUES).shown
            assert sum(shown) == pytest.approx(1)
            assert min(shown) > -1e-6


@pytest.mark.parametrize("seed", range(12))
def test_the_recipe_plays_as_normal_does(seed):
    deal = rules.shuffle(Random(seed))
    position = rules.start(deal, 2)
    state = sim.start(np.array([CODE_OF[card] for card in deal["deck"]]), position.full_life)
    while position.waiting_on:
        for seat in SEATS:
            move = ""
            while not move.startswith("play"):
                move = normal.choose(view(position, seat))
                position = rules.apply(position, seat, move)
            follow_recipe(state, seat)
            assert move == f"play {sim.CARDS[state.sides[seat, sim.LAID]]}"
        assert sim.confront(state, sim.NOTHING) == bool(position.outcome)


def test_training_and_play_read_the_weights_alike():
    cards = ["WHITE", "?R", "3H", "4D", "KS"]
    deck = [*cards, *without(DECK, *cards)]
    state = sim.start(np.array([CODE_OF[card] for card in deck]), rules.FULL_LIFE_IN[2])
    moves, _ = options(np.array(_rows(), np.float32), state, 0)
    expected = chances(view(rules.start({"deck": deck}, 2), 0)).values()
    assert sorted(move.chance for move in moves) == pytest.approx(sorted(expected), abs=1e-4)
