"""Measures how far reviews can be trusted: `python -m tests.benchmarks.reviews --help`."""

import time
from collections.abc import Sequence
from random import Random
from statistics import fmean, median
from typing import Any

import click

from engine.cardopia.cards import VALUE_OF, WHITE
from engine.game import Game, Level, Move
from engine.games import GAMES, edition_of
from engine.record import Record
from engine.review.review import Review, review
from engine.think import think

BIG_LOSS = 0.15
RICH_TURN, HIGH_CARD = 8, 11
"""Gold in Deck Decks, and a value in Cardopia."""


def play(game: Game[Any, Any], level: Level, seed: int, moves: Sequence[Move] = ()) -> Record:
    """The game dealt from this seed, played out from these moves."""
    deal, made = game.shuffle(Random(seed)), list(moves)
    position = Record(game, deal, tuple(made)).final_position()
    while position.waiting_on:
        seat = position.waiting_on[0]
        made.append(Move(seat, think(game.name, game.view(position, seat), level, seed)))
        position = game.apply(position, *made[-1])
    return Record(game, deal, tuple(made))


def blunders(record: Record) -> list[tuple[int, Move]]:
    """Where one could be planted, and its move. They go by the rules alone, and never ask the judge.

    In Deck Decks it is passing a turn that took much gold. In Cardopia it is fusing a high pair, which is
    two good cards for one, or laying a white card instead of using it.
    """
    positions, found = list(record.positions()), []
    for at, (position, move) in enumerate(zip(positions, record.moves, strict=False)):
        legal = record.game.legal_moves(position, move.seat)
        if record.game.name == "deckdecks":
            end = next((later for later in positions[at:] if later.turn > position.turn), positions[-1])
            is_first = not at or positions[at - 1].turn < position.turn
            if is_first and end.scores[move.seat] - position.scores[move.seat] >= RICH_TURN:
                found.append((at, Move(move.seat, "end")))
        elif move.text == "white":
            found.append((at, Move(move.seat, f"play {WHITE}")))
        else:
            fusions = (each for each in legal if each.startswith("fuse") and each != move.text)
            wasteful = (each for each in fusions if min(map(VALUE_OF.get, each.split()[1:])) >= HIGH_CARD)
            found += [(at, Move(move.seat, each)) for each in wasteful][:1]
    return found


def describe_calibration(reviewed: Sequence[tuple[Record, Review]]) -> list[str]:
    tenths: list[list[tuple[float, float]]] = [[] for _ in range(10)]
    for record, found in reviewed:
        winner = record.final_position().outcome.winner
        for turn in found.turns:
            result = 0.5 if winner is None else float(winner == turn.seat)
            tenths[min(9, int(turn.chance * 10))].append((turn.chance, result))
    rows = []
    for tenth, pairs in enumerate(tenths):
        if pairs:
            said, won = map(fmean, zip(*pairs, strict=True))
            rows.append(
                f"  {tenth}0s: {len(pairs)} turns, said {said:.1%}, won {won:.1%}, {100 * (won - said):+.1f}"
            )
    return rows


@click.command()
@click.argument("name", type=click.Choice(list(GAMES)))
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True)
@click.option(
    "--planted", default=40, show_default=True, help="How many of them are replayed with a blunder."
)
@click.option(
    "--level", type=click.Choice([level.value for level in Level]), default="hard", show_default=True
)
@click.option("--first-seed", default=2_000_000, show_default=True, help="Training uses lower seeds.")
def main(name: str, games: int, planted: int, level: str, first_seed: int) -> None:
    """Review games of the computer against itself, and the same games with a blunder planted in each."""
    game, seconds = edition_of(name), []

    def timed(record: Record) -> Review:
        began = time.process_time()
        found = review(record)
        seconds.append(time.process_time() - began)
        return found

    reviewed, caught = [], []
    for seed in range(first_seed, first_seed + games):
        record = play(game, Level(level), seed)
        reviewed.append((record, timed(record)))
        if len(caught) < planted and (places := blunders(record)):
            at, blunder = Random(seed).choice(places)
            found = timed(play(game, Level(level), seed, (*record.moves[:at], blunder)))
            own = found.turns_by(blunder.seat)
            guilty = [turn for turn in own if turn.at <= at][-1]
            caught.append(guilty.loss > 0 and guilty.loss == max(turn.loss for turn in own))

    losses = [turn.loss for _, found in reviewed for turn in found.turns]
    click.echo("\n".join(["Chances, by tenth:", *describe_calibration(reviewed)]))
    click.echo(f"A planted blunder was its player's costliest turn in {sum(caught)} of {len(caught)} games")
    click.echo(
        f"{fmean(loss >= BIG_LOSS for loss in losses):.2%} of {len(losses)} turns lost {BIG_LOSS} or more"
    )
    click.echo(f"CPU for a review: median {median(seconds):.2f} s, most {max(seconds):.2f} s")
    click.echo(f"CPU in all: {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
