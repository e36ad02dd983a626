import os
import pickle
import subprocess
import sys
from random import Random

import pytest

from engine.game import Level
from engine.games import GAMES
from engine.think import think

WORKER = """
import pickle, sys
think, questions = pickle.load(sys.stdin.buffer)
pickle.dump(([think(*question) for question in questions], list(sys.modules)), sys.stdout.buffer)
"""


def views_of_a_game(game):
    position, views = game.start(game.shuffle(Random(3))), []
    while position.waiting_on:
        seat = position.waiting_on[-1]
        views.append(game.view(position, seat))
        position = game.apply(position, seat, think(game.name, views[-1], Level.NORMAL, seed=0))
    return views


@pytest.fixture(scope="module")
def questions():
    """The arguments for `think` at every level, from the last move of each game back to its start."""
    views = [(name, view) for name, game in GAMES.items() for view in views_of_a_game(game)[::-7]]
    return [(name, view, level, 11) for name, view in views for level in Level]


@pytest.fixture(scope="module")
def answers(questions):
    return [think(*question) for question in questions]


def ask_a_new_process(questions, hash_seed):
    """Its answers, and the modules that it imported."""
    worker = subprocess.run(
        [sys.executable, "-c", WORKER],
        input=pickle.dumps((think, questions)),
        env=os.environ | {"PYTHONHASHSEED": str(hash_seed)},
        capture_output=True,
        check=True,
    )
    return pickle.loads(worker.stdout)


def test_asking_again_gives_the_same_answers(questions, answers):
    assert [think(*question) for question in questions] == answers


@pytest.mark.parametrize("hash_seed", [1, 2])
def test_another_process_gives_the_same_answers_in_any_order(questions, answers, hash_seed):
    order = Random(hash_seed).sample(range(len(questions)), len(questions))
    theirs, _ = ask_a_new_process([questions[at] for at in order], hash_seed)
    assert theirs == [answers[at] for at in order]


def test_a_worker_imports_nothing_heavy():
    _, modules = ask_a_new_process([], hash_seed=0)
    assert "engine.think" in modules
    assert not {"sqlalchemy", "numpy", "discord", "PIL", "babel", "asyncio"} & set(modules)


@pytest.mark.parametrize("name", GAMES)
def test_the_seed_varies_easys_play(name):
    opening = views_of_a_game(GAMES[name])[0]
    assert len({think(name, opening, Level.EASY, seed) for seed in range(30)}) > 1


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_view_with_no_move_is_refused(game):
    spectator = game.view(game.start(game.shuffle(Random(0))), None)
    with pytest.raises(ValueError, match="no move"):
        think(game.name, spectator, Level.NORMAL, seed=0)
