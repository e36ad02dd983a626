"""A knockout's bracket: the tree once eight are left, and before that the matches that are being played."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from renderer.colours import CREAM, GOLD, GREY, INK
from renderer.deckdecks.colours import TAR
from renderer.language import _
from renderer.picture import Picture
from renderer.results.podium import and_more
from renderer.stamps import Box, Layer, Sprite, Stroke, Text, on, pill, spread
from renderer.tournament.beach import CROWN, SHORE, SWORDS, beach, name_of

MOST_BOUTS = 8
_TREE_ROUNDS = 3
_HEADINGS, _TOP, _PITCH, _LINE = 134, 170, 136, 56
_WIDTHS = {1: 620, 2: 440, 3: 300}
_GAP = 36


class Entrant(NamedTuple):
    names: tuple[str, ...]
    seed: int
    """From 1."""


class Bout(NamedTuple):
    """A side is `None` while it is not known, and for a bye."""

    first: Entrant | None = None
    second: Entrant | None = None
    winner: int | None = None
    """0 for the first, and 1 for the second."""

    @property
    def is_open(self) -> bool:
        return bool(self.first and self.second) and self.winner is None


def bracket(title: str, rounds: Sequence[Sequence[Bout]]) -> Picture:
    """`rounds` starts with the first, which has a power of two of bouts, byes included.

    Bouts 0 and 1 of a round lead to bout 0 of the next. Rounds that have not been drawn yet may be left out.
    """
    rounds = list(rounds)
    while len(rounds[-1]) > 1:
        rounds.append([Bout()] * (len(rounds[-1]) // 2))
    if any(bout.is_open for bouts in rounds[:-_TREE_ROUNDS] for bout in bouts):
        return _early_rounds(title, rounds)
    return _tree(title, rounds[-_TREE_ROUNDS:])


def round_name(bouts: int) -> str:
    names = {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}
    return names.get(bouts) or _("Last {players}").format(players=2 * bouts)


def _tree(title: str, rounds: Sequence[Sequence[Bout]]) -> Picture:
    width = _WIDTHS[len(rounds)]
    height = max(len(rounds[0]) * _PITCH, SHORE - _TOP - 40)
    layers = []
    for x, bouts in zip(spread(len(rounds), width + _GAP), rounds, strict=True):
        pitch = height // len(bouts)
        layers.append(Layer(pill(round_name(len(bouts)), 32, 290), x, _HEADINGS))
        for at, y in enumerate(spread(len(bouts), pitch, _TOP + height // 2)):
            if len(bouts) > 1:
                turn = pitch // 2 * (-1 if at % 2 else 1)
                path = (0, 0), (_GAP // 2, 0), (_GAP // 2, turn), (_GAP, turn)
                layers.append(Layer(Stroke(path, INK, 6), x + width // 2, y))
            else:
                layers.append(Layer(Sprite(CROWN, 96), x, y - 104))
            layers += _plate(bouts[at], x, y, width)
    # The latest round comes first, in case the alt text is cut short.
    sentences = [sentence for bouts in reversed(rounds) for sentence in _sentences(len(bouts), bouts)]
    return beach(title, _TOP + height + 12, layers, sentences)


def _early_rounds(title: str, rounds: Sequence[Sequence[Bout]]) -> Picture:
    """The earliest round that is not over, since everyone is waiting for it."""
    current = next(bouts for bouts in rounds if any(bout.is_open for bout in bouts))
    real = [bout for bout in current if bout.first and bout.second] if len(current) > MOST_BOUTS else current
    chosen = sorted(range(len(real)), key=lambda at: (not real[at].is_open, _best_seed(real[at])))[
        :MOST_BOUTS
    ]
    shown = [real[at] for at in sorted(chosen)]
    left = _("{round}: {count} to finish").format(
        round=round_name(len(current)), count=sum(bout.is_open for bout in current)
    )
    layers = [Layer(pill(left, 34, 620), 500, _HEADINGS)]
    for at, bout in enumerate(shown):
        x = spread(min(2, len(shown) - at // 2 * 2), 490)[at % 2]
        layers += _plate(bout, x, _TOP + at // 2 * _PITCH + _PITCH // 2, 466)
    bottom = _TOP + (len(shown) + 1) // 2 * _PITCH + 12
    sentences = [*_sentences(len(current), shown)]
    if more := len(real) - len(shown):
        layers.append(Layer(pill(and_more(more), 34, 300), 500, bottom + 16))
        sentences.append(f"({and_more(more)})")
        bottom += 56
    return beach(title, bottom, layers, sentences)


def _best_seed(bout: Bout) -> int:
    return min((side.seed for side in bout[:2] if side), default=0)


def _plate(bout: Bout, x: int, y: int, width: int) -> Iterator[Layer]:
    left = x - width // 2
    seeds = 62 if width > _WIDTHS[_TREE_ROUNDS] else 0
    yield Layer(
        Box(width, 2 * _LINE + 10, 16, TAR, border=4, border_colour=CREAM if bout.is_open else INK), x, y
    )
    for at, side in enumerate((bout.first, bout.second)):
        line, has_won = y + (2 * at - 1) * _LINE // 2, bout.winner == at
        if has_won:
            yield Layer(Box(width - 12, _LINE - 2, 11, GOLD), x, line, TAR)
        colour = INK if has_won else CREAM if side and bout.winner is None else GREY
        name = name_of(side.names) if side else "?" if bout.winner is None else _("bye")
        room = width - seeds - (66 if bout.is_open else 32)
        parts = [Layer(Text(name, 42, colour, width=room, align="left"), left + 16 + seeds, line)]
        if side and seeds:
            parts.append(Layer(Text(str(side.seed), 36, INK if has_won else GREY, width=54), left + 40, line))
        yield from on(GOLD if has_won else TAR, parts)
    if bout.is_open:
        yield Layer(SWORDS, left + width - 32, y, TAR)


def _sentences(size: int, bouts: Sequence[Bout]) -> Iterator[str]:
    if known := [bout for bout in bouts if bout.first or bout.second]:
        yield f"{round_name(size)}:"
    for bout in sorted(known, key=lambda bout: not bout.is_open):
        sides = (bout.second, bout.first) if bout.winner else (bout.first, bout.second)
        name, *rival = (name_of(side.names) for side in sides if side)
        if bout.winner is None:
            text = _("{name} plays {rival}.") if rival else _("{name} awaits an opponent.")
        else:
            text = _("{name} knocked out {rival}.") if rival else _("{name} has a bye.")
        yield text.format(name=name, rival="".join(rival))
