"""Plays the computer's levels against each other: `python -m tests.benchmarks.arena --help`."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from random import Random
from statistics import fmean, median, quantiles, stdev
from typing import Any

import click
from tqdm import tqdm

from engine.game import EDITIONS, NEWEST_EDITION, SEATS, Game, Level, Seat, by_seat
from engine.games import VARIANTS, edition_of
from engine.think import think
from tests.benchmarks import cardopia_habits, deckdecks_habits
from training.deckdecks.deals import crews

Player = Callable[[Any, int], str]
"""Chooses a move from a view and a seed."""

HABITS = cardopia_habits.HABITS | deckdecks_habits.HABITS
KINDS = VARIANTS | {"crews": replace(VARIANTS["deckdecks"], shuffle=crews)}
FULL_COUNTS = {"crews": 400, "deckdecks": 400, "cardopia": 2000, "skirmish": 400, "showdown": 600}
PAIRINGS = [(Level.NORMAL, Level.EASY), (Level.HARD, Level.NORMAL)]


@dataclass
class Timed:
    """A level of the computer, or a habit, that notes the CPU time of each move, turn and game."""

    game: Game
    level: str
    moves: list[float] = field(default_factory=list)
    turns: Counter[tuple[int, Seat, int]] = field(default_factory=Counter)
    games: Counter[tuple[int, Seat]] = field(default_factory=Counter)

    def __call__(self, view: Any, seed: int) -> str:
        began = time.process_time()
        habit = HABITS.get(self.level)
        move = habit(view, seed) if habit else think(self.game.name, view, Level(self.level), seed)
        self.moves.append(time.process_time() - began)
        self.turns[seed, view.seat, view.turn] += self.moves[-1]
        self.games[seed, view.seat] += self.moves[-1]
        return move


def play(game: Game, players: Sequence[Player], seed: int) -> Any:
    """The final position of the game dealt from this seed. When both may move, seat 0 goes first."""
    position = game.start(game.shuffle(Random(seed)))
    while position.waiting_on:
        seat = position.waiting_on[0]
        position = game.apply(position, seat, players[seat](game.view(position, seat), seed))
    return position


def scores(
    game: Game, player: Player, rival: Player, seeds: Iterable[int], endings: Counter[str] | None = None
) -> list[float]:
    """The player's share of each deal, played once from each seat, with a draw counting half."""

    def share(seat: Seat, seed: int) -> float:
        outcome = play(game, by_seat(seat, player, rival), seed).outcome
        if endings is not None:
            endings[outcome.ending] += 1
        return 0.5 if outcome.winner is None else float(outcome.winner == seat)

    return [fmean(share(seat, seed) for seat in SEATS) for seed in seeds]


def describe_scores(shares: Sequence[float]) -> str:
    # The two games of a deal are not independent, so the interval is taken over deals.
    mean, margin = fmean(shares), 1.96 * stdev(shares) / sqrt(len(shares))
    return f"{mean:.1%} (95% interval {max(0, mean - margin):.1%} to {min(1, mean + margin):.1%})"


def describe_times(seconds: Sequence[float]) -> str:
    usual, slow, worst = median(seconds), quantiles(seconds, n=100, method="inclusive")[-1], max(seconds)
    return f"median {usual * 1000:.2f} ms, 99th percentile {slow * 1000:.1f} ms, most {worst * 1000:.1f} ms"


@click.command()
@click.argument("name", type=click.Choice(list(KINDS)))
@click.option("--levels", nargs=2, type=click.Choice([*map(str, Level), *HABITS]), help="One pairing.")
@click.option("--games", type=click.IntRange(min=4), help="Games for each pairing; two for each deal.")
@click.option("--first-seed", default=1_000_000, show_default=True, help="The seed of the first deal.")
@click.option("--edition", type=click.IntRange(1, len(EDITIONS)), default=NEWEST_EDITION, show_default=True)
def main(name: str, levels: tuple[str, str] | None, games: int | None, first_seed: int, edition: int) -> None:
    """Play normal against easy and hard against normal, and report on the first level of each pair."""
    game = KINDS[name] if edition == NEWEST_EDITION else edition_of(name, edition)
    seeds = range(first_seed, first_seed + (games or FULL_COUNTS[name]) // 2)
    for pairing in [levels] if levels else PAIRINGS:
        player, rival = (Timed(game, level) for level in pairing)
        title = f"{player.level} against {rival.level}"
        deals, endings = tqdm(seeds, desc=title, unit="deal", leave=False, disable=None), Counter()
        shares = scores(game, player, rival, deals, endings)
        click.echo(f"{title}, {2 * len(seeds)} games: {describe_scores(shares)}")
        click.echo(
            "  endings: "
            + ", ".join(f"{end} {count / endings.total():.1%}" for end, count in endings.items())
        )
        click.echo(f"  CPU for a move: {describe_times(player.moves)}")
        click.echo(f"  CPU for a turn: {describe_times(list(player.turns.values()))}")
        click.echo(f"  CPU for a game: {describe_times(list(player.games.values()))}")


if __name__ == "__main__":
    main()
