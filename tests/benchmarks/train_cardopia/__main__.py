"""Teaches Cardopia's judgement by self-play: `python -m tests.benchmarks.train_cardopia`."""

from pathlib import Path

import click
import numpy as np
from tqdm import trange

from engine.cardopia.computer import features, network
from tests.benchmarks.train_cardopia import learning
from tests.benchmarks.train_cardopia.compiling import compiled

WEIGHTS = Path(network.__file__).with_name(network.WEIGHTS)
BATCH = 2000
FIRST_RATE = 0.0035


@click.command()
@click.option("--games", default=400_000, show_default=True, type=click.IntRange(min=BATCH))
@click.option("--output", default=WEIGHTS, type=click.Path(dir_okay=False, path_type=Path))
def main(games: int, output: Path) -> None:
    """Start from random weights, and write the learned ones where the computer reads them."""
    train, batches = compiled(learning.train), games // BATCH
    weights = np.random.default_rng(0).normal(0, 0.05, (features.SIZE + 1, network.UNITS)).astype(np.float32)
    weights[-1] = np.resize([0.2, -0.2], network.UNITS)
    paces = np.ones(features.SIZE, np.float32)
    for batch in trange(batches, unit_scale=BATCH, unit="game", disable=None):
        squares = train(weights, paces, BATCH, FIRST_RATE * (1 - batch / batches) ** 2, batch)
        # Rare inputs learn faster, to keep up with common ones.
        paces = (0.5 / np.sqrt(squares + 0.005)).astype(np.float32)
    output.write_bytes(weights.astype("<f2").tobytes())


if __name__ == "__main__":
    main()
