"""How true Cardopia's chances are, and how easy `easy` is: `python -m tests.benchmarks.judge_cardopia`."""

from collections.abc import Iterator
from random import Random

import click

from engine.cardopia.computer.hands import highest
from engine.cardopia.computer.judge import chance
from engine.game import EDITIONS, NEWEST_EDITION, Game, Level
from engine.games import edition_of
from engine.think import think
from tests.benchmarks.arena import Timed, describe_scores, describe_tenths, scores

FIRST_SEED = 2_000_000
ASKED = 0.15
"""The share of moves after which a chance is asked. A game's chances all share one result."""


def forecasts(game: Game, level: Level, seed: int) -> Iterator[tuple[float, float]]:
    """Chances from either seat's view, before and after it lays, each with how the game ended for it."""
    random = Random(seed)
    position, asked = game.start(game.shuffle(random)), []
    while position.waiting_on:
        if random.random() < ASKED:
            asked.append(game.view(position, random.randrange(2)))
        seat = random.choice(position.waiting_on)
        position = game.apply(position, seat, think(game.name, game.view(position, seat), level, seed))
    return ((chance(view), chance(game.view(position, view.seat))) for view in asked)


@click.command()
@click.option("--games", default=1000, show_default=True, type=click.IntRange(min=4))
@click.option(
    "--level", default="hard", type=click.Choice([level.value for level in Level]), help="For the chances."
)
@click.option("--edition", type=click.IntRange(1, len(EDITIONS)), default=NEWEST_EDITION, show_default=True)
def main(games: int, level: str, edition: int) -> None:
    """Compare chances with results as a level plays itself, and lay the highest card against easy."""
    game, seeds = edition_of("cardopia", edition), range(FIRST_SEED, FIRST_SEED + games)
    click.echo(describe_tenths(pair for seed in seeds for pair in forecasts(game, Level(level), seed)))
    shares = scores(
        game, lambda view, seed: f"play {highest(view.hand)}", Timed(game, Level.EASY), seeds[: games // 2]
    )
    click.echo(f"the highest card against easy, {2 * len(shares)} games: {describe_scores(shares)}")


if __name__ == "__main__":
    main()
