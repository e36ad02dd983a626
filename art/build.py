"""Turn the SVG sources into the sprites and palettes that the wheel ships: `python -m art.build`."""

import io
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import product
from math import dist
from pathlib import Path
from xml.etree import ElementTree

import resvg_py
from PIL import Image, ImageColor

from renderer import colours
from renderer.assets import sprite_path

SOURCES = Path(__file__).parent
THEMES = sorted({source.parent.name for source in SOURCES.glob("*/*.svg")})

PALETTE_SIZE = 96
"""More colours would only grade the edges more finely, which nobody sees and which compresses badly."""
LETTERING_WEIGHT = 200
"""How many pixels a blend at the edge of a letter counts for, since no sprite shows it."""
_OPAQUE = 255

Colour = tuple[int, ...]


def sprites(theme: str) -> Iterator[tuple[str, Image.Image]]:
    """Each sprite of a theme, by name. A source with `data-variants` gives one for each colour there."""
    for source in sorted((SOURCES / theme).glob("*.svg")):
        name = f"{theme}/{source.stem}"
        variants = ElementTree.parse(source).getroot().get("data-variants", "").split()
        if not variants:
            yield name, _render(source)
        for variant in variants:
            suffix, colour = variant.split(":")
            yield f"{name}-{suffix}", _render(source, f"svg {{ color: {colour} }}")


def _render(source: Path, style: str | None = None) -> Image.Image:
    png = resvg_py.svg_to_bytes(svg_path=str(source), style_sheet=style, skip_system_fonts=True)
    return Image.open(io.BytesIO(png)).convert("RGBA")


def named_colours(theme: str) -> list[Colour]:
    """The colours that the theme's code draws with."""
    modules = (colours, import_module(f"renderer.{theme}.colours"))
    return [ImageColor.getrgb(value) for m in modules for name, value in vars(m).items() if name.isupper()]


def palette(named: list[Colour], images: Iterable[Image.Image]) -> Image.Image:
    """The named colours, then again and again whichever colour the art would miss most."""
    weights = _lettering_blends(named)
    for image in images:
        pixels = Counter(zip(*(band.tobytes() for band in image.split()), strict=True))
        weights.update({pixel[:3]: count for pixel, count in pixels.items() if pixel[3] == _OPAQUE})

    chosen = list(named)
    gaps = {colour: min(dist(colour, other) for other in chosen) for colour in sorted(weights)}
    while len(chosen) < PALETTE_SIZE:
        missed = max(gaps, key=lambda colour: weights[colour] * gaps[colour] ** 2)
        chosen.append(missed)
        gaps = {colour: min(gap, dist(colour, missed)) for colour, gap in gaps.items()}

    swatches = Image.frombytes("P", (PALETTE_SIZE, 1), bytes(range(PALETTE_SIZE)))
    swatches.putpalette([channel for colour in chosen for channel in colour])
    return swatches


def _lettering_blends(named: list[Colour]) -> Counter[Colour]:
    inks = map(ImageColor.getrgb, (colours.INK, colours.CREAM, colours.GOLD))
    return Counter(
        {
            tuple(a + (b - a) * eighths // 8 for a, b in zip(ink, ground, strict=True)): LETTERING_WEIGHT
            for ink, ground, eighths in product(inks, named, range(1, 8))
        }
    )


def main() -> None:
    for theme in THEMES:
        palette_path = sprite_path(f"{theme}/palette")
        images = dict(sprites(theme))
        shutil.rmtree(palette_path.parent, ignore_errors=True)
        palette_path.parent.mkdir()
        for name, image in images.items():
            image.save(sprite_path(name))
        palette(named_colours(theme), images.values()).save(palette_path)
        print(f"{theme}: {len(images)} sprites")


if __name__ == "__main__":
    main()
