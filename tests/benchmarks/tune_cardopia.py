"""Fits hard's weights in Cardopia by self-play: `python -m tests.benchmarks.tune_cardopia`.

Simultaneous perturbation (SPSA). For each deal, every weight is nudged up for one player and down
for the other at random; they play it from both seats, and the weights move towards the better one's.
"""

from random import Random
from statistics import fmean

import click
from tqdm import trange

from deckhand.engine.cardopia import CARDOPIA
from deckhand.engine.cardopia.computer import hard, normal
from deckhand.engine.cardopia.computer.pricing import DRAWN_WORTH, Weights
from deckhand.engine.cardopia.events import Drew, UsedWhite
from deckhand.engine.cardopia.rules import WHITE_CARD_CHOICE, Position
from deckhand.engine.game import SEATS, by_seat, other
from tests.benchmarks.arena import Player, play

FIRST_GUESS = Weights(
    draw=0, haste=0.02, patience=1, low=0.05, pair=0.4, chain=0.3, ladder=0.15, neighbour=1.5
)
NUDGES = Weights(draw=0.7, haste=0.05, patience=0.7, low=0.1, pair=0.15, chain=0.2, ladder=0.1, neighbour=1)
LEARNING_RATE = 0.012
LUCK_THAT_TELLS = 0.8
"""Less than all of it, since fusion makes up for some low draws."""


def player(weights: Weights) -> Player:
    def choose(view, seed):
        # The weights have no part in hard's endgame, which takes most of its time.
        if view.deck_size <= hard.ENDGAME_DECK:
            return normal.choose(view)
        return hard.choose(view, Random(seed), weights)

    return choose


def shifted(weights: Weights, nudges: list[float], by: float) -> Weights:
    return Weights(*(weight + by * nudge for weight, nudge in zip(weights, nudges, strict=True)))


def earned_scores(final: Position, seed: int) -> list[float]:
    """Each seat's points less the luck of its draws, which averages zero and is most of the noise."""
    deck = [DRAWN_WORTH[card] for card in CARDOPIA.shuffle(Random(seed))["deck"]]
    scores = list(final.scores)
    for event in final.log:
        if isinstance(event, UsedWhite):
            del deck[:WHITE_CARD_CHOICE]
        elif isinstance(event, Drew):
            for _ in event.cards[: len(deck)]:
                expected = fmean(deck)
                scores[event.seat] -= LUCK_THAT_TELLS * (deck.pop(0) - expected)
    return scores


def advantage(first: Player, second: Player, seed: int) -> float:
    """By how many points the first player outplayed the second with this deal."""
    games = [earned_scores(play(CARDOPIA, by_seat(seat, first, second), seed), seed) for seat in SEATS]
    return fmean(games[seat][seat] - games[seat][other(seat)] for seat in SEATS)


@click.command()
@click.option("--deals", default=8000, show_default=True, type=click.IntRange(min=2))
def main(deals: int) -> None:
    """Start from a guess, and print the weights averaged over the second half of the run."""
    random = Random(0)
    path = [FIRST_GUESS]
    for seed in trange(deals, unit="deal", disable=None):
        nudges = [random.choice((-size, size)) for size in NUDGES]
        up, down = (player(shifted(path[-1], nudges, by)) for by in (1, -1))
        path.append(shifted(path[-1], nudges, LEARNING_RATE * advantage(up, down, seed)))
    click.echo(Weights(*(round(fmean(values), 2) for values in zip(*path[deals // 2 :], strict=True))))


if __name__ == "__main__":
    main()
