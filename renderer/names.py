"""Choose a name for a player that the font can draw."""

import re
import unicodedata
from functools import lru_cache

from renderer.lettering import can_draw

LONGEST_NAME = 32

# Letters in black circles and black squares, which Unicode counts as symbols.
_ENCLOSED = {first + at: ord("A") + at for first in (0x1F150, 0x1F170) for at in range(26)}
# A flag is two of these. One that stands alone is meant as its letter.
_LONE_FLAG_LETTER = re.compile("(?<![🇦-🇿])[🇦-🇿](?![🇦-🇿])")


@lru_cache(maxsize=4096)
def drawable_name(candidates: tuple[str, ...]) -> str | None:
    name = next(filter(None, map(drawable, candidates)), None)
    return name and name[:LONGEST_NAME]


def drawable(words: str) -> str | None:
    """`words` without emoji and other ornaments, or `None` if that loses a letter or leaves no word."""
    # NFKC turns the "fancy fonts" of nicknames back into the letters that they imitate.
    words = unicodedata.normalize("NFKC", words).translate(_ENCLOSED)
    words = _LONE_FLAG_LETTER.sub(lambda found: chr(ord(found[0]) - ord("🇦") + ord("A")), words)
    if not all(can_draw(character) for character in words if character.isalpha()):
        return None
    plain = " ".join("".join(filter(_is_kept, words)).split())
    # Digits that are left over from a name in symbols are not that name.
    counts = str.isalnum if all(map(_is_kept, words)) else str.isalpha
    return plain if any(map(counts, plain)) else None


def _is_kept(character: str) -> bool:
    is_mark_or_control = unicodedata.category(character)[0] in "MC"
    return character.isspace() or (not is_mark_or_control and can_draw(character))
