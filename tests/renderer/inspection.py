"""Ways to look into a picture."""

import io
from collections.abc import Iterator
from functools import cache

from PIL import Image

from art.positions import telling_pictures
from renderer.lettering import fit
from renderer.stamps import Group, Sprite, Text

LONG_NAMES = (("W" * 32,), ("Ж" * 32,))

pictures = cache(telling_pictures)


def decoded(picture):
    return Image.open(io.BytesIO(picture.png())).convert("RGB")


def leaves(layers, scale=1) -> Iterator[tuple]:
    """Every stamp that is not a group, with the scale that it is drawn at."""
    for layer in layers:
        if isinstance(layer.stamp, Group):
            yield from leaves(layer.stamp.layers, scale * layer.stamp.scale)
        else:
            yield layer.stamp, scale


def lettering(picture) -> Iterator[tuple[str, float]]:
    """Each text as it is drawn, with its size."""
    for stamp, scale in leaves(picture.layers):
        if isinstance(stamp, Text):
            lines, size = fit(stamp.text, stamp.size, stamp.width, stamp.lines)
            yield " ".join(lines), size * scale


def words(picture):
    return [text for text, _size in lettering(picture)]


def sprites(picture):
    return [stamp.name.partition("/")[2] for stamp, _ in leaves(picture.layers) if isinstance(stamp, Sprite)]


def places(picture, sprite):
    """Where the layers that hold a sprite are put."""
    return [
        (layer.x, layer.y)
        for layer in picture.layers
        if any(isinstance(stamp, Sprite) and stamp.name.endswith(sprite) for stamp, _ in leaves([layer]))
    ]
