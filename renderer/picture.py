"""A picture as a list of what goes where. No pixel is touched until its PNG is asked for."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from renderer.assets import palette
from renderer.cache import MEGABYTE, SizedCache
from renderer.cutouts import ZOOM, Cutout, backdrop_pixels, cutout
from renderer.png import Band, assemble, compress_band
from renderer.stamps import Layer, Stamp

LARGEST_PNG = 90_000
"""Only a picture that would be larger is compressed thoroughly, which takes over ten times as long."""

BANDS: SizedCache[Hashable, Band] = SizedCache(lambda band: len(band.chunk), limit=8 * MEGABYTE)


class _Placed(NamedTuple):
    cutout: Cutout
    left: int
    top: int
    bottom: int


def _place(theme: str, stamp: Stamp, x: int, y: int, ground: str | None) -> _Placed:
    cut = cutout(theme, stamp, ground)
    top = round(y * ZOOM) + cut.top
    return _Placed(cut, round(x * ZOOM) + cut.left, top, top + cut.mask.height)


@dataclass(frozen=True, slots=True)
class Picture:
    """Equal pictures look the same, so one that has not changed need not be drawn or sent again."""

    backdrop: str
    seams: tuple[int, ...]
    """From the first row of the backdrop that shows to the last, the rows that part one band from the next.

    A band is drawn again only when something in it changes, so seams belong where few layers cross.
    """
    layers: tuple[Layer, ...]
    """Back to front, in the backdrop's coordinates, which run to 1000 across."""
    alt: str = field(compare=False)

    @property
    def theme(self) -> str:
        return self.backdrop.partition("/")[0]

    def png(self) -> bytes:
        theme = self.theme
        placed = [_place(theme, *layer) for layer in self.layers]
        png = self._encode(placed, thoroughly=False)
        return png if len(png) <= LARGEST_PNG else self._encode(placed, thoroughly=True)

    def _encode(self, placed: list[_Placed], *, thoroughly: bool) -> bytes:
        rows = [round(seam * ZOOM) for seam in self.seams]
        bands = [self._band(placed, top, bottom, thoroughly) for top, bottom in pairwise(rows)]
        size = (backdrop_pixels(self.theme, self.backdrop).width, rows[-1] - rows[0])
        return assemble(size, bytes(palette(self.theme).getpalette() or ()), bands)

    def _band(self, placed: list[_Placed], top: int, bottom: int, thoroughly: bool) -> Band:
        crossing = [each for each in placed if each.top < bottom and each.bottom > top]

        def draw() -> Band:
            backdrop = backdrop_pixels(self.theme, self.backdrop)
            canvas = backdrop.crop((0, top, backdrop.width, bottom))
            for each in crossing:
                canvas.paste(each.cutout.pixels, (each.left, each.top - top), each.cutout.mask)
            return compress_band(canvas, thoroughly=thoroughly)

        contents = tuple((each.cutout.serial, each.left, each.top) for each in crossing)
        return BANDS.get((self.backdrop, top, bottom, thoroughly, contents), draw)
