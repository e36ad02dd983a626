"""Card counting: the cards that one seat has yet to see."""

from collections import Counter

from engine.cardopia.cards import DECK, WHITE
from engine.cardopia.events import Confrontation, Drew, Took, UsedWhite
from engine.cardopia.view import View
from engine.game import other


def unseen(view: View) -> Counter[str]:
    """The deck, less what this seat has held and what the rival has shown."""
    assert view.seat is not None
    rival = other(view.seat)
    seen = list(view.choice)
    for event in view.log:
        if isinstance(event, Drew):
            seen += event.cards
        elif isinstance(event, Confrontation):
            seen.append(event.showings[rival].card)
        elif isinstance(event, Took):
            seen.append(event.card)
        elif isinstance(event, UsedWhite) and event.seat == rival:
            seen.append(WHITE)
    return Counter(DECK) - Counter(seen)
