"""How true Cardopia's chances are, and how easy `easy` is: `python -m tests.benchmarks.judge_cardopia`."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean

import click

from engine.cardopia.computer.hands import highest
from engine.cardopia.computer.judge import chance
from engine.game import EDITIONS, NEWEST_EDITION, Game, Level
from engine.games import edition_of
from engine.think import think
from tests.benchmarks.arena import describe_scores, scores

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


@click.group()
def main() -> None:
    """Measure on seeds that no training uses."""


@main.command()
@click.option("--games", default=1500, show_default=True, type=click.IntRange(min=1))
@click.option("--level", default="hard", type=click.Choice([level.value for level in Level]))
@click.option("--edition", type=click.IntRange(1, len(EDITIONS)), default=NEWEST_EDITION, show_default=True)
def chances(games: int, level: str, edition: int) -> None:
    """Compare each tenth of the chances with the results, in a level's games against itself."""
    tenths = defaultdict(list)
    for seed in range(FIRST_SEED, FIRST_SEED + games):
        for said, result in forecasts(edition_of("cardopia", edition), Level(level), seed):
            tenths[min(int(10 * said), 9)].append((said, result))
    for _, pairs in sorted(tenths.items()):
        said, won = map(fmean, zip(*pairs, strict=True))
        click.echo(
            f"said {said:5.1%}, won {won:5.1%}, off by {100 * (won - said):+.1f} in {len(pairs)} views"
        )


@main.command()
@click.option("--games", default=1000, show_default=True, type=click.IntRange(min=4))
def easy(games: int) -> None:
    """Play someone who only lays their highest card against `easy`."""
    shares = scores(
        edition_of("cardopia"),
        lambda view, seed: f"play {highest(view.hand)}",
        lambda view, seed: think("cardopia", view, Level.EASY, seed),
        range(FIRST_SEED, FIRST_SEED + games // 2),
    )
    click.echo(f"the highest card against easy, {2 * len(shares)} games: {describe_scores(shares)}")


if __name__ == "__main__":
    main()
