"""A picture, as a value that is cheap to build and to compare."""

import io
from dataclasses import dataclass, field

from PIL import Image, ImageDraw


@dataclass(frozen=True, slots=True)
class Picture:
    lines: tuple[str, ...]
    alt: str = field(compare=False)

    def png(self) -> bytes:
        image = Image.new("L", (1000, 720))
        ImageDraw.Draw(image).multiline_text((10, 10), "\n".join(self.lines), fill=255)
        encoded = io.BytesIO()
        image.save(encoded, "PNG", compress_level=1)
        return encoded.getvalue()
