"""The module names that f46029c released, each tried in a fresh interpreter."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "fixtures" / "f46029c" / "modules.txt"

EVERY_NAME = """
import sys
from functools import reduce
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import deckhand

root = Path(deckhand.__file__).parents[1]
for name in sys.argv[1:]:
    # Only Alembic can run this one.
    if name == "deckhand.migrations.env":
        assert find_spec(name)
        continue
    module = import_module(name)
    path = Path(module.__file__).relative_to(root).with_suffix("")
    today = ".".join(path.parts).removesuffix(".__init__")
    assert module is import_module(today), name
    assert module.__name__ == module.__spec__.name == today, name
    assert reduce(getattr, name.split(".")[1:], deckhand) is module, name
    print(name)
"""

IN_A_WORKER = """
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor
from random import Random

from deckhand.engine.games import GAMES
from deckhand.engine.think import think

# A pickle names the module of its time.
OLD_PICKLE = b"cdeckhand.engine.think\\nthink\\n."

if __name__ == "__main__":
    assert pickle.loads(OLD_PICKLE) is think
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(pickle.loads, OLD_PICKLE).result() is think
        for name, game in GAMES.items():
            view = game.view(game.start(game.shuffle(Random(0))), 0)
            assert pool.submit(think, name, view, "easy", 0).result() == think(name, view, "easy", 0)
            print(name)
"""


@pytest.fixture
def python(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def run(*arguments):
        done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_every_released_name_is_a_module_of_today(python):
    names = RELEASED.read_text().split()
    imported = python("-c", EVERY_NAME, *names).split()
    assert set(names) - set(imported) == {"deckhand.migrations.env"}


@pytest.mark.parametrize(
    ("old", "today"),
    [
        ("deckhand.bot import cli", "deckhand import cli"),
        ("deckhand import language", "renderer import language"),
        ("deckhand.engine import referee", "engine.matches import referee"),
        ("deckhand.engine.matches import Matches", "engine.matches.service import Matches"),
    ],
)
def test_a_released_from_import_works_as_a_scripts_first_line(python, old, today):
    assert python("-c", f"from {old} as old; from {today} as today; print(old is today)") == "True\n"


def test_a_name_that_never_was_is_not_found(python):
    script = "from importlib.util import find_spec; print(find_spec('deckhand.engine.nothing'))"
    assert python("-c", script) == "None\n"


def test_the_package_runs_as_a_program(python):
    assert python("-m", "deckhand", "--help").startswith("Usage: deckhand")


def test_what_an_old_name_gives_can_be_sent_to_a_spawned_worker(python, tmp_path):
    (tmp_path / "script.py").write_text(IN_A_WORKER)
    assert {"deckdecks", "cardopia"} <= set(python("script.py").split())
