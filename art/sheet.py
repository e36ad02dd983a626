"""Draw the telling positions, to judge them by eye: `python -m art.sheet FOLDER`."""

import io
import sys
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from art.positions import telling_pictures

PHONE_WIDTH = 350
DISCORD_DARK, DISCORD_LIGHT = "#313338", "#ffffff"
_COLUMNS, _CELL = 4, 366
# Viénot, Brettel and Mollon's deuteranopia, which applies to linear light.
_DEUTERANOPIA = (0.293, 0.707, 0, 0, 0.293, 0.707, 0, 0, -0.022, 0.022, 1, 0)
_GAMMA = 2.2


def phone_sheet(images: Sequence[Image.Image], background: str) -> Image.Image:
    sheet = Image.new("RGB", (_COLUMNS * _CELL, -(-len(images) // _COLUMNS) * _CELL), background)
    for place, image in enumerate(images):
        size = (PHONE_WIDTH, image.height * PHONE_WIDTH // image.width)
        row, column = divmod(place, _COLUMNS)
        sheet.paste(image.resize(size, Image.Resampling.LANCZOS), (column * _CELL + 8, row * _CELL + 8))
    return sheet


def colour_blind(image: Image.Image) -> Image.Image:
    linear = image.point(lambda value: round(255 * (value / 255) ** _GAMMA))
    return linear.convert("RGB", _DEUTERANOPIA).point(
        lambda value: round(255 * (value / 255) ** (1 / _GAMMA))
    )


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    by_theme: dict[str, list[Image.Image]] = {}
    for name, picture in telling_pictures().items():
        png = picture.png()
        (folder / f"{name}.png").write_bytes(png)
        print(f"{name}: {len(png) / 1000:.0f} kB, {len(picture.alt)} characters of alt text")
        by_theme.setdefault(picture.theme, []).append(Image.open(io.BytesIO(png)).convert("RGB"))
    for theme, images in by_theme.items():
        dark = phone_sheet(images, DISCORD_DARK)
        dark.save(folder / f"sheet-{theme}-dark.png")
        colour_blind(dark).save(folder / f"sheet-{theme}-colour-blind.png")
        phone_sheet(images, DISCORD_LIGHT).save(folder / f"sheet-{theme}-light.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
