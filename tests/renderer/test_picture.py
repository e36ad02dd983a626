"""Composing, encoding and caching."""

import io
import zlib
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from renderer import png as encoder
from renderer.cache import MEGABYTE, SizedCache
from renderer.cutouts import CUTOUTS
from renderer.painting import SPRITES
from renderer.picture import BANDS
from renderer.png import assemble, compress_band
from tests.renderer.inspection import decoded, pictures

CACHES = (SPRITES, CUTOUTS, BANDS)


@pytest.mark.parametrize("library", [encoder.quick_zlib, zlib], ids=["installed", "fallback"])
@pytest.mark.parametrize("thoroughly", [False, True])
def test_bands_make_a_png_that_decodes_to_their_pixels(monkeypatch, library, thoroughly):
    monkeypatch.setattr(encoder, "quick_zlib", library)
    random = Random(0)
    pixels, palette = random.randbytes(300 * 400), random.randbytes(3 * 256)
    image = Image.frombytes("L", (300, 400), pixels)
    rows = ((0, 1), (1, 290), (290, 400))
    bands = [compress_band(image.crop((0, a, 300, b)), thoroughly=thoroughly) for a, b in rows]
    png = assemble(image.size, palette, bands)

    assert Image.open(io.BytesIO(png)).tobytes() == pixels
    assert bytes(Image.open(io.BytesIO(png)).getpalette()) == palette
    # Pillow stops at the last row, so it would never see a wrong checksum that a browser refuses.
    assert len(zlib.decompress(image_data(png))) == 301 * 400


def image_data(png):
    data, stream = b"", io.BytesIO(png[8:])
    while header := stream.read(8):
        body = stream.read(int.from_bytes(header[:4]))
        assert int.from_bytes(stream.read(4)) == zlib.crc32(header[4:] + body)
        data += body * (header[4:] == b"IDAT")
    return data


def test_seams_and_reused_bands_do_not_show():
    for name in ("deckdecks-controller", "deckdecks-resigned", "cardopia-controller", "cardopia-card-chosen"):
        picture = pictures()[name]
        seamless = replace(picture, seams=(picture.seams[0], picture.seams[-1]))
        assert decoded(picture).tobytes() == decoded(seamless).tobytes()


def test_tiny_caches_draw_the_same_pictures(monkeypatch):
    chosen = [pictures()[name] for name in ("deckdecks-won", "cardopia-public", "podium")] * 2
    expected = [picture.png() for picture in chosen]
    for cache in CACHES:
        cache.clear()
        monkeypatch.setattr(cache, "limit", 60_000)
    assert [picture.png() for picture in chosen] == expected
    assert all(cache.size <= 60_000 for cache in CACHES)


def test_the_caches_leave_room_for_backdrops_fonts_and_the_allocator_within_sixty_megabytes():
    assert sum(cache.limit for cache in CACHES) <= 40 * MEGABYTE


def test_a_full_cache_forgets_what_was_used_longest_ago():
    cache = SizedCache(len, limit=25_000)
    for key in "abac":
        cache.get(key, lambda: bytes(10_000))
    assert cache.get("a", lambda: b"made again") == bytes(10_000)
    assert cache.get("b", lambda: b"made again") == b"made again"
