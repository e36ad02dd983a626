"""Write a palette PNG from bands of rows that are compressed apart, so that each can be used again.

Pillow can only compress a whole image, and compressing is most of what a frame costs.
"""

import struct
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

try:
    # Several times as quick as zlib on these pictures, at much the same size.
    from isal import isal_zlib as quick_zlib
except ImportError:
    # It is not built for every processor.
    import zlib as quick_zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BIT_DEPTH, _INDEXED_COLOUR = 8, 3
_ZLIB_HEADER, _LAST_DEFLATE_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_MODULUS = 65521
_QUICK_LEVEL, _THOROUGH_LEVEL = 2, 6


class Band(NamedTuple):
    chunk: bytes
    length: int
    """Of the rows before they were compressed, as is the checksum."""
    checksum: int


def compress_band(indexes: Image.Image, *, thoroughly: bool) -> Band:
    # Cropping past the edge puts a zero before each row, which is how PNG says "not filtered".
    rows = indexes.crop((-1, 0, *indexes.size)).tobytes()
    library, level = (zlib, _THOROUGH_LEVEL) if thoroughly else (quick_zlib, _QUICK_LEVEL)
    deflater = library.compressobj(level, wbits=-zlib.MAX_WBITS)
    # This flush ends on a whole byte and leaves the stream open, so any other band can follow.
    deflated = deflater.compress(rows) + deflater.flush(zlib.Z_SYNC_FLUSH)
    return Band(_chunk(b"IDAT", deflated), len(rows), quick_zlib.adler32(rows))


def assemble(size: tuple[int, int], palette: bytes, bands: Sequence[Band]) -> bytes:
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBB3x", *size, _BIT_DEPTH, _INDEXED_COLOUR)),
            _chunk(b"PLTE", palette),
            _chunk(b"IDAT", _ZLIB_HEADER),
            *(band.chunk for band in bands),
            _chunk(b"IDAT", _LAST_DEFLATE_BLOCK + _joint_checksum(bands)),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", quick_zlib.crc32(kind + data))


def _joint_checksum(bands: Sequence[Band]) -> bytes:
    """The Adler-32 of all the rows, from that of each band: zlib's `adler32_combine`, which Python lacks."""
    high, low = 0, 1
    for band in bands:
        band_high, band_low = divmod(band.checksum, 1 << 16)
        high = (high + band_high + band.length * (low - 1)) % _ADLER_MODULUS
        low = (low + band_low - 1) % _ADLER_MODULUS
    return struct.pack(">HH", high, low)
