"""A player's ratings over time, on a sea chart."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import count, cycle
from typing import NamedTuple

from babel.dates import format_date

from renderer.alt import alt_text
from renderer.colours import CREAM, INK
from renderer.deckdecks.colours import BLUE, RED, SAND, TIMBER
from renderer.language import _, current_locale
from renderer.lettering import can_draw
from renderer.picture import Picture
from renderer.stamps import Box, Layer, Stamp, Stroke, Text, altered, on


class Line(NamedTuple):
    label: str
    points: tuple[tuple[float, int], ...]
    """Each rating with its Unix time, oldest first."""


class _Style(NamedTuple):
    colour: str
    width: int
    marker: Stamp


class _Axes(NamedTuple):
    start: float
    end: float
    ratings: range
    """The ratings that get a rule across the chart."""
    right: int

    def x(self, time: float) -> int:
        share = (time - self.start) / (self.end - self.start) if self.end > self.start else 0.5
        return round(_LEFT + 20 + share * (self.right - _LEFT - 40))

    def y(self, rating: int) -> int:
        lowest, highest = self.ratings[0], self.ratings[-1]
        return _BOTTOM - (rating - lowest) * (_BOTTOM - _TOP) // (highest - lowest)


_LEFT, _RIGHT, _TOP, _BOTTOM = 140, 950, 124, 450
_MOST_GAPS = 5
_MARKER_SPACING = 56
_STYLES = (
    _Style(RED, 9, Box(26, 26, 13, RED, border=4)),
    _Style(BLUE, 5, altered(Box(24, 24, 2, CREAM, border=6, border_colour=BLUE), tilt=45)),
    _Style(INK, 3, Box(20, 20, 0, INK)),
)


def rating_chart(lines: Sequence[Line], right: int = _RIGHT) -> Picture:
    """At least one line, each with at least one point. The plot ends at `right`."""
    axes = _axes([point for line in lines for point in line.points], right)
    layers = list(_grid(axes))
    column = 900 // len(lines)
    for place, (line, style) in enumerate(zip(lines, cycle(_STYLES))):
        layers += _plot(line, style, axes)
        key = Text(f"{line.label}  {line.points[-1][1]}", 42, INK, width=column - 70, align="left")
        layers += (Layer(style.marker, 76 + place * column, 64), Layer(key, 104 + place * column, 64))
    alt = alt_text([_("A chart of ratings over time."), *map(_summary, lines)])
    return Picture("deckdecks/chart", (0, 540), tuple(on(CREAM, layers)), alt)


def _axes(points: list[tuple[float, int]], right: int) -> _Axes:
    times, ratings = zip(*points, strict=True)
    round_steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    rulings = (
        range((min(ratings) - 1) // step * step, max(ratings) + step + 1, step) for step in round_steps
    )
    return _Axes(
        min(times), max(times), next(ruling for ruling in rulings if len(ruling) <= _MOST_GAPS + 1), right
    )


def _grid(axes: _Axes) -> Iterator[Layer]:
    for rating in axes.ratings:
        yield Layer(Box(axes.right - _LEFT, 3, 0, SAND), (_LEFT + axes.right) // 2, axes.y(rating))
        yield Layer(Text(str(rating), 33, TIMBER, width=96, align="right"), _LEFT - 12, axes.y(rating))
    first, last = _date(axes.start), _date(axes.end)
    if first == last:
        yield Layer(Text(first, 33, TIMBER), (_LEFT + axes.right) // 2, _BOTTOM + 40)
    else:
        yield Layer(Text(first, 33, TIMBER, align="left"), _LEFT, _BOTTOM + 40)
        yield Layer(Text(last, 33, TIMBER, align="right"), axes.right, _BOTTOM + 40)


def _plot(line: Line, style: _Style, axes: _Axes) -> Iterator[Layer]:
    points = tuple((axes.x(time), axes.y(rating)) for time, rating in line.points)
    yield Layer(Stroke(points, style.colour, style.width))
    # From the newest back, so that the present rating always has its marker.
    marked = _RIGHT + _MARKER_SPACING
    for x, y in reversed(points):
        if marked - x >= _MARKER_SPACING:
            marked = x
            yield Layer(style.marker, x, y)


def _date(time: float) -> str:
    day = datetime.fromtimestamp(time, UTC).date()
    written = " ".join(format_date(day, locale=current_locale()).split())
    return written if all(map(can_draw, written)) else day.isoformat()


def _summary(line: Line) -> str:
    ratings = [rating for _time, rating in line.points]
    return _("{game}: from {first} on {date} to {last} now; lowest {lowest}, highest {highest}.").format(
        game=line.label,
        first=ratings[0],
        date=_date(line.points[0][0]),
        last=ratings[-1],
        lowest=min(ratings),
        highest=max(ratings),
    )
