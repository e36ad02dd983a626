"""The things that a picture is made of, as plain values. Each is centred on the point where it is put.

They are tuples because every frame hashes all of its stamps, and tuples hash at C speed.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from renderer.colours import CREAM, INK

Align: TypeAlias = Literal["left", "centre", "right"]


class Sprite(NamedTuple):
    name: str
    width: int


class Text(NamedTuple):
    """Words that shrink to fit `width`, and are cut short if that is not enough."""

    text: str
    size: int
    colour: str = CREAM
    width: int = 1000
    align: Align = "centre"
    outline: int = 0
    lines: int = 1


class Box(NamedTuple):
    width: int
    height: int
    radius: int
    fill: str
    border: int = 0
    border_colour: str = INK


class Stroke(NamedTuple):
    """A line through points, which count from where the stamp is put."""

    points: tuple[tuple[int, int], ...]
    colour: str
    width: int


class Group(NamedTuple):
    """Layers that are painted together and cached as one, so they blend smoothly into each other."""

    layers: tuple["Layer", ...]
    scale: float = 1
    tilt: int = 0
    """Degrees anticlockwise."""
    faded: bool = False
    crop: tuple[int, int, int, int] | None = None


Stamp: TypeAlias = Sprite | Text | Box | Stroke | Group


class Layer(NamedTuple):
    stamp: Stamp
    x: int = 0
    y: int = 0
    ground: str | None = None
    """The colour under the stamp, which its soft edge is blended into. By default, a middle tone."""


def group(*layers: Layer) -> Group:
    return Group(layers)


def altered(stamp: Stamp, scale: float = 1, tilt: int = 0, *, faded: bool = False) -> Group:
    return Group((Layer(stamp),), scale, tilt, faded)


def spread(count: int, pitch: int, middle: int = 500) -> range:
    """Evenly spaced coordinates for a row of things, centred on `middle`."""
    first = middle - pitch * (count - 1) // 2
    return range(first, first + pitch * count, pitch)


def on(ground: str, layers: Iterable[Layer]) -> list[Layer]:
    return [Layer(stamp, x, y, ground) for stamp, x, y, _ground in layers]


def badge(sprite: Sprite, number: object, size: int, colour: str = INK) -> Group:
    """A number on a shape."""
    return group(Layer(sprite), Layer(Text(str(number), size, colour, width=sprite.width * 3 // 4)))


def pill(words: str, size: int, width: int, fill: str = CREAM, colour: str = INK) -> Group:
    height = size + 14
    return group(
        Layer(Box(width, height, height // 2, fill, border=4)),
        Layer(Text(words, size, colour, width=width - 22)),
    )
