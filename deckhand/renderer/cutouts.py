"""Stamps reduced to a theme's palette, ready to be pasted: a byte a pixel, and no blending."""

from typing import NamedTuple

from PIL import Image

from deckhand.renderer.assets import load_sprite, palette
from deckhand.renderer.cache import MEGABYTE, SizedCache
from deckhand.renderer.painting import paint
from deckhand.renderer.stamps import Stamp

_MIDDLE_TONE = "#8a6a58"
_FAINTEST_ON_KNOWN_GROUND, _FAINTEST_ON_ANY_GROUND = 16, 90
"""The least opacity that is kept. Where the ground is a guess, a faint edge would show as a halo."""


class Cutout(NamedTuple):
    pixels: Image.Image
    mask: Image.Image
    left: int
    top: int


def _cut_out(key: tuple[str, Stamp, str | None]) -> Cutout:
    theme, stamp, ground = key
    image, left, top = paint(stamp)
    faintest = _FAINTEST_ON_KNOWN_GROUND if ground else _FAINTEST_ON_ANY_GROUND
    mask = image.getchannel("A").point([0] * faintest + [255] * (256 - faintest), "1")
    box = mask.getbbox() or (0, 0, 1, 1)

    blended = Image.new("RGB", image.size, ground or _MIDDLE_TONE)
    blended.paste(image, mask=image)
    return Cutout(_indexed(blended.crop(box), theme), mask.crop(box), left + box[0], top + box[1])


def _backdrop(name: str) -> Image.Image:
    return _indexed(load_sprite(name).convert("RGB"), theme_of(name))


def _indexed(image: Image.Image, theme: str) -> Image.Image:
    """The palette indexes as a grey image, which spares every paste and crop a copy of the palette."""
    indexed = image.quantize(palette=palette(theme), dither=Image.Dither.NONE)
    return Image.frombytes("L", image.size, indexed.tobytes())


def theme_of(backdrop: str) -> str:
    return backdrop.partition("/")[0]


CUTOUTS = SizedCache(_cut_out, lambda cut: 2 * cut.mask.width * cut.mask.height, limit=34 * MEGABYTE)
BACKDROPS = SizedCache(_backdrop, lambda image: image.width * image.height, limit=5 * MEGABYTE)
