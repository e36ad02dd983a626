"""Fits hard's weights in Cardopia by self-play: `python -m tests.benchmarks.tune_cardopia`.

Simultaneous perturbation (SPSA). For each deal, every weight is nudged up for one player and down
for the other at random; they play it from both seats, and the weights move towards the better one's.

In a real game one extra fusion changes every later draw, and that luck drowns what a weight is worth.
So these players draw from opposite ends of the deck, and play for points alone.
"""

from random import Random
from statistics import fmean

import click
from tqdm import trange

from engine.cardopia.cards import DECK, WHITE, fusion
from engine.cardopia.computer.hands import POINTS, highest
from engine.cardopia.computer.pricing import Prices, Weights
from engine.cardopia.rules import HAND_SIZE, WHITE_CARD_CHOICE
from engine.game import without

FIRST_GUESS = Weights(
    draw=0, haste=0.02, patience=1, low=0.05, pair=0.4, chain=0.3, ladder=0.15, neighbour=1.5
)
NUDGES = Weights(draw=0.7, haste=0.05, patience=0.7, low=0.1, pair=0.15, chain=0.2, ladder=0.1, neighbour=1)
LEARNING_RATE = 0.004


def take_turn(hand: tuple[str, ...], deck: list[str], weights: Weights) -> tuple[str, tuple[str, ...]]:
    """Draws from the end of the deck and fuses. Gives the card laid and the hand that is left."""
    while True:
        while deck and len(hand) < HAND_SIZE:
            hand += (deck.pop(),)
        if not deck:
            return highest(hand), without(hand, highest(hand))
        prices = Prices([(card, 1) for card in deck], weights)
        if WHITE in hand:
            hand, choice = without(hand, WHITE), tuple(deck[-WHITE_CARD_CHOICE:])
            del deck[-WHITE_CARD_CHOICE:]
            hand += (prices.best_choice(hand, choice, len(deck)),)
            deck[len(deck) // 2 : len(deck) // 2] = without(choice, hand[-1])
            continue
        match prices.best_line(hand, len(deck))[1].split():
            case ["fuse", first, second]:
                hand = (*without(hand, first, second), fusion(first, second))
            case ["play", card]:
                return card, without(hand, card)


def margin(first: Weights, second: Weights, deck: list[str]) -> float:
    """The first player's lead at the end of the deck."""
    hands, lead = [(), ()], 0
    while deck:
        for seat, (weights, sign) in enumerate([(first, 1), (second, -1)]):
            card, hands[seat] = take_turn(hands[seat], deck, weights)
            lead += sign * POINTS[card]
            deck.reverse()
    return lead + sum(map(POINTS.get, hands[0])) - sum(map(POINTS.get, hands[1]))


def advantage(first: Weights, second: Weights, seed: int) -> float:
    deck = Random(seed).sample(DECK, len(DECK))
    return (margin(first, second, deck.copy()) - margin(second, first, deck)) / 2


def shifted(weights: Weights, nudges: list[float], by: float) -> Weights:
    return Weights(*(weight + by * nudge for weight, nudge in zip(weights, nudges, strict=True)))


@click.command()
@click.option("--deals", default=12_000, show_default=True, type=click.IntRange(min=2))
def main(deals: int) -> None:
    """Start from a guess, and print the weights averaged over the second half of the run."""
    random = Random(0)
    path = [FIRST_GUESS]
    for seed in trange(deals, unit="deal", disable=None):
        nudges = [random.choice((-size, size)) for size in NUDGES]
        up, down = (shifted(path[-1], nudges, by) for by in (1, -1))
        path.append(shifted(path[-1], nudges, LEARNING_RATE * advantage(up, down, seed)))
    click.echo(Weights(*(round(fmean(values), 2) for values in zip(*path[deals // 2 :], strict=True))))


if __name__ == "__main__":
    main()
