"""Choose a name for a player that the font can draw."""

import unicodedata
from functools import lru_cache

from renderer.lettering import can_draw

LONGEST_NAME = 32


@lru_cache(maxsize=4096)
def drawable_name(candidates: tuple[str, ...]) -> str | None:
    name = next(filter(None, map(drawable, candidates)), None)
    return name and name[:LONGEST_NAME]


def drawable(words: str) -> str | None:
    """`words` without emoji and other ornaments, or `None` if that loses a letter or leaves nothing."""
    # NFKC turns the "fancy fonts" of nicknames back into the letters that they imitate.
    words = unicodedata.normalize("NFKC", words)
    if not all(can_draw(character) for character in words if character.isalpha()):
        return None
    plain = " ".join("".join(filter(_is_kept, words)).split())
    return plain if any(character.isalnum() for character in plain) else None


def _is_kept(character: str) -> bool:
    is_mark_or_control = unicodedata.category(character)[0] in "MC"
    return character.isspace() or (not is_mark_or_control and can_draw(character))
