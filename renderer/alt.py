"""Alt text within Discord's limit."""

from collections.abc import Iterable

LONGEST_ALT = 1024


def alt_text(sentences: Iterable[str]) -> str:
    """As many whole sentences as fit, so those that a player cannot do without must come first."""
    text = ""
    for sentence in filter(None, sentences):
        longer = f"{text} {sentence}" if text else sentence[:LONGEST_ALT]
        if len(longer) > LONGEST_ALT:
            break
        text = longer
    return text
