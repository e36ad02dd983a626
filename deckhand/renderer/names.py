"""Choose a name for a player that the font can draw."""

import unicodedata
from functools import lru_cache

from deckhand.renderer.lettering import can_draw

LONGEST_NAME = 32


@lru_cache(maxsize=4096)
def drawable_name(candidates: tuple[str, ...]) -> str | None:
    """The first of `candidates` that can be drawn, once its emoji and other ornaments are left out."""
    return next(filter(None, map(_plain, candidates)), None)


def _plain(name: str) -> str | None:
    # NFKC turns the "fancy fonts" of nicknames back into the letters that they imitate.
    name = unicodedata.normalize("NFKC", name)[:LONGEST_NAME]
    if not all(can_draw(character) for character in name if character.isalpha()):
        return None
    plain = " ".join("".join(filter(_is_kept, name)).split())
    return plain if any(character.isalnum() for character in plain) else None


def _is_kept(character: str) -> bool:
    is_mark_or_control = unicodedata.category(character)[0] in "MC"
    return character.isspace() or (not is_mark_or_control and can_draw(character))
