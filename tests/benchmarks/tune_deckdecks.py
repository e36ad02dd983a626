"""Fits hard's weights in Deck Decks by self-play: `python -m tests.benchmarks.tune_deckdecks`.

Temporal-difference learning in batches. The current weights play themselves; each position is
labelled with a blend of how the game ended and how the positions after it were judged; and a
logistic regression on those labels gives the next weights.
"""

from collections.abc import Iterable
from itertools import chain, islice
from math import tanh
from operator import mul
from random import Random
from typing import NamedTuple

import click
from tqdm import trange

from engine.deckdecks import rules
from engine.deckdecks.computer.board import NOBODY, Board, board_of, handed_over, verdict
from engine.deckdecks.computer.judge import Judge
from engine.deckdecks.computer.planning import ranked_plans
from engine.deckdecks.computer.weights import COMMON_SENSE, Weights
from engine.deckdecks.view import view
from engine.game import without

EXPLORATION = 0.15
"""The share of turns played at random, without which it would never learn what a blunder costs."""
FORESIGHT = 0.6
"""How much of a label comes from later than the next turn: the lambda of TD(lambda)."""
GOLD_PER_LOG_ODDS = 8


def flattened(weights: Weights) -> list[float]:
    *groups, tempo = weights
    return [*chain(*groups), tempo]


def grouped(vector: Iterable[float]) -> Weights:
    values = iter(vector)
    groups = [type(group)(*islice(values, len(group))) for group in COMMON_SENSE[:-1]]
    return Weights(*groups, tempo=next(values))


# A score is linear in the weights, so a judge with a single weight of 1 measures that one feature.
FEATURES = range(len(flattened(COMMON_SENSE)))
GAUGES = [Judge(grouped(at == measured for at in FEATURES)) for measured in FEATURES]


class Example(NamedTuple):
    features: list[float]
    chance: float


def chance_of(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def self_play(judge: Judge, random: Random) -> list[Example]:
    """One game's positions at the end of each turn, with the chance that the gang who moved wins."""
    position = rules.start(rules.shuffle(random))
    board = board_of(view(position, 0))
    (hand, deck), (enemy_hand, enemy_deck) = ((gang.hand, gang.deck) for gang in position.gangs)
    turns = []
    while True:
        ranked = ranked_plans(board, hand, tuple(dict.fromkeys(hand)), judge)
        explores = verdict(ranked[0].board) is None and random.random() < EXPLORATION
        end = (random.choice(ranked) if explores else ranked[0]).board
        if end.played != NOBODY:
            hand = without(hand, end.played)
        enemy_hand, enemy_deck = enemy_hand + enemy_deck[:1], enemy_deck[1:]
        best = chance_of(ranked[0].score - judge.hand(enemy_hand))
        turns.append((features(end, hand, enemy_hand), best, explores))
        if verdict(end) is not None:
            break
        board, hand, deck, enemy_hand, enemy_deck = handed_over(end), enemy_hand, enemy_deck, hand, deck

    examples = []
    chance = 1 - turns.pop()[1]
    for measured, best, explores in reversed(turns):
        examples.append(Example(measured, chance))
        # What followed a random turn says nothing about the position before it.
        chance = 1 - (best if explores else FORESIGHT * chance + (1 - FORESIGHT) * best)
    return examples


def features(board: Board, hand: tuple[str, ...], enemy_hand: tuple[str, ...]) -> list[float]:
    return [g.material(board) + g.formation(board) + g.hand(hand) - g.hand(enemy_hand) for g in GAUGES]


def refit(weights: list[float], examples: list[Example]) -> list[float]:
    """One Newton step of logistic regression."""
    chances = [chance_of(sum(map(mul, weights, example.features))) for example in examples]
    errors = [example.chance - chance for example, chance in zip(examples, chances, strict=True)]
    spreads = [chance * (1 - chance) for chance in chances]
    columns = list(zip(*(example.features for example in examples), strict=True))
    equations = []
    for at, column in enumerate(columns):
        weighted = list(map(mul, column, spreads))
        row = [sum(map(mul, weighted, other)) for other in columns]
        row[at] += 1  # Damping, for features that almost repeat each other.
        equations.append([*row, sum(map(mul, column, errors))])
    return [weight + step for weight, step in zip(weights, solve(equations), strict=True)]


def solve(rows: list[list[float]]) -> list[float]:
    """Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting."""
    for at in range(len(rows)):
        pivot = [value / rows[at][at] for value in rows[at]]
        rows = [[value - row[at] * by for value, by in zip(row, pivot, strict=True)] for row in rows]
        rows[at] = pivot
    return [row[-1] for row in rows]


@click.command()
@click.option("--rounds", default=8, show_default=True)
@click.option("--games", default=500, show_default=True, help="Games in each round.")
def main(rounds: int, games: int) -> None:
    """Start from normal's weights, and print the fitted ones."""
    weights = [weight / GOLD_PER_LOG_ODDS for weight in flattened(COMMON_SENSE)]
    previous: list[Example] = []
    for number in range(rounds):
        judge = Judge(grouped(weights))
        seeds = trange(number * games, (number + 1) * games, desc=f"round {number + 1}", disable=None)
        examples = [example for seed in seeds for example in self_play(judge, Random(seed))]
        weights = refit(refit(weights, previous + examples), previous + examples)
        previous = examples
    click.echo(grouped(round(weight, 3) for weight in weights))


if __name__ == "__main__":
    main()
