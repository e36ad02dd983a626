"""A picture as a list of what goes where. No pixel is touched until its PNG is asked for."""

import io
from dataclasses import dataclass, field

from deckhand.renderer.assets import palette
from deckhand.renderer.cutouts import BACKDROPS, CUTOUTS, theme_of
from deckhand.renderer.stamps import Layer

WIDTH = 1000


@dataclass(frozen=True, slots=True)
class Picture:
    """Equal pictures look the same, so one that has not changed need not be drawn or sent again."""

    backdrop: str
    rows: range
    """The rows of the backdrop that show. Layers are placed in the backdrop's coordinates."""
    layers: tuple[Layer, ...]
    alt: str = field(compare=False)

    def png(self) -> bytes:
        """Safe to call from any thread."""
        theme = theme_of(self.backdrop)
        canvas = BACKDROPS[self.backdrop].crop((0, self.rows.start, WIDTH, self.rows.stop))
        for stamp, x, y, ground in self.layers:
            pixels, mask, left, top = CUTOUTS[theme, stamp, ground]
            canvas.paste(pixels, (x + left, y + top - self.rows.start), mask)
        canvas.putpalette(palette(theme).getpalette())
        out = io.BytesIO()
        canvas.save(out, "PNG", compress_level=3)
        return out.getvalue()
