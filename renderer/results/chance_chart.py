"""A player's chance of winning turn by turn, on the same sea chart as their ratings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from renderer.alt import alt_text
from renderer.colours import CREAM, GOLD, INK
from renderer.deckdecks.colours import BLUE, RED, SAND, TIMBER
from renderer.language import _
from renderer.picture import Picture
from renderer.stamps import Box, Layer, Stroke, Text, group, on


class Point(NamedTuple):
    turn: int
    chance: float


class Slip(NamedTuple):
    point: Point
    loss: float


_LEFT, _RIGHT, _TOP, _BOTTOM = 150, 950, 124, 450
_MOST_LABELS, _MOST_TOLD = 8, 40


def percent(chance: float) -> str:
    return _("{number}%").format(number=round(100 * chance))


def chance_chart(points: Sequence[Point], slips: Sequence[Slip], result: float | None) -> Picture:
    """At least one point. Each slip is numbered, under a line up to where the better turn would have led."""
    line = [*points, *([] if result is None else [Point(points[-1].turn + 1, result)])]
    first, last = line[0].turn, line[-1].turn

    def place(turn: int, chance: float) -> tuple[int, int]:
        share = (turn - first) / (last - first) if last > first else 0.5
        return round(_LEFT + 30 + share * (_RIGHT - _LEFT - 60)), _y(chance)

    layers = [Layer(Text(_("Chance of winning, by turn"), 42, INK, width=880), 500, 60), *_rules()]
    for point in points[:: -(-len(points) // _MOST_LABELS)]:
        layers.append(Layer(Text(str(point.turn), 33, TIMBER), place(*point)[0], _BOTTOM + 48))
    if len(line) > 1:
        layers.append(Layer(Stroke(tuple(place(*point) for point in line), BLUE, 8)))
    layers.append(Layer(Box(26, 26, 13, BLUE, border=4), *place(*line[-1])))
    # The costliest comes last, so that nothing covers it.
    for number, (point, loss) in reversed(list(enumerate(slips, start=1))):
        actual, better = place(*point), place(point.turn, min(1, point.chance + loss))
        badge = group(Layer(Box(46, 46, 23, RED, border=4)), Layer(Text(str(number), 32)))
        layers += Layer(Stroke((actual, better), RED, 5)), Layer(Box(20, 20, 10, GOLD, border=4), *better)
        layers.append(Layer(badge, actual[0], actual[1] + 14))
    told = ", ".join(
        f"{turn}: {percent(chance)}" for turn, chance in points[:: -(-len(points) // _MOST_TOLD)]
    )
    alt = alt_text([_("A chart of the chance of winning after each turn."), f"{told}."])
    return Picture("deckdecks/chart", (0, 540), tuple(on(CREAM, layers)), alt)


def _y(chance: float) -> int:
    return round(_BOTTOM - chance * (_BOTTOM - _TOP))


def _rules() -> Iterator[Layer]:
    for chance in (0, 0.25, 0.5, 0.75, 1):
        rule = Box(_RIGHT - _LEFT, 3, 0, TIMBER if chance == 0.5 else SAND)
        yield Layer(rule, (_LEFT + _RIGHT) // 2, _y(chance))
        yield Layer(Text(percent(chance), 33, TIMBER, width=100, align="right"), _LEFT - 12, _y(chance))
