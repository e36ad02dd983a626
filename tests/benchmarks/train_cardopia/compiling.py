"""The one module that needs Numba, so that tests can run the others without it."""

from inspect import getmembers, isfunction

from numba import njit
from numba.extending import register_jitable

from engine.cardopia.computer import features
from tests.benchmarks.train_cardopia import learning, recipe, simulator


def compiled(entry):
    for module in (features, simulator, recipe, learning):
        for _, function in getmembers(module, isfunction):
            if function.__module__ == module.__name__:
                register_jitable(fastmath=True, error_model="numpy")(function)
    return njit(entry)
