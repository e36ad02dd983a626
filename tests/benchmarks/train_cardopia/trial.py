"""Many games against `normal`'s recipe, in the simulator: `python -m tests.benchmarks.train_cardopia.trial`.

Unlike in the arena, neither side looks for a sure win, and the network alone judges the last cards.
"""

from pathlib import Path

import click
import numpy as np

from engine.cardopia.computer.network import UNITS
from tests.benchmarks.arena import describe_scores
from tests.benchmarks.train_cardopia import simulator as sim
from tests.benchmarks.train_cardopia.__main__ import WEIGHTS
from tests.benchmarks.train_cardopia.compiling import compiled
from tests.benchmarks.train_cardopia.learning import SECOND_LIFE, best_of, make, options, result
from tests.benchmarks.train_cardopia.recipe import follow_recipe


def scores(weights, deals, seed):
    """The network's share of each deal, played once from each seat."""
    np.random.seed(seed)
    shares = np.zeros(deals)
    for deal in range(deals):
        deck = np.random.permutation(sim.DECK_CODES)
        for own in range(2):
            state, is_over = sim.start(deck, SECOND_LIFE), False
            while not is_over:
                for seat in range(2):
                    if seat != own:
                        follow_recipe(state, seat)
                    while state.sides[seat, sim.LAID] < 0:
                        moves, _ = options(weights, state, seat)
                        make(weights, state, seat, moves[best_of(moves)])
                is_over = sim.confront(state, sim.NOTHING)
            shares[deal] += result(state, own) / 2
    return shares


@click.command()
@click.option("--games", default=100_000, show_default=True, type=click.IntRange(min=4))
@click.option("--seed", default=500_000, show_default=True, help="Training uses lower seeds.")
@click.option("--weights", default=WEIGHTS, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(games: int, seed: int, weights: Path) -> None:
    """Score a file of weights on edition 2."""
    rows = np.fromfile(weights, "<f2").astype(np.float32).reshape(-1, UNITS)
    shares = compiled(scores)(rows, games // 2, seed).tolist()
    click.echo(f"the network against the recipe, {2 * len(shares)} games: {describe_scores(shares)}")


if __name__ == "__main__":
    main()
