"""What the shared contract tests need to know about Deck Decks."""

from collections import Counter
from dataclasses import replace

from engine.deckdecks.cards import DECK
from engine.deckdecks.events import Sank


def cards_are_conserved(position):
    for seat, gang in enumerate(position.gangs):
        sunk = [event.victim for event in position.log if isinstance(event, Sank) and event.seat != seat]
        aboard = [crewmate.card for crewmate in gang.crew if crewmate]
        if Counter([*gang.deck, *gang.hand, *aboard, *sunk]) != Counter(DECK):
            return False
    return True


def reshuffle_hidden(position, viewer, random):
    """The position with everything that the viewer may not know dealt again."""
    gangs = []
    for seat, gang in enumerate(position.gangs):
        known = gang.hand if seat == viewer else ()
        hidden = [*gang.hand[len(known) :], *gang.deck]
        random.shuffle(hidden)
        cards = (*known, *hidden)
        gangs.append(replace(gang, hand=cards[: len(gang.hand)], deck=cards[len(gang.hand) :]))
    return replace(position, gangs=tuple(gangs))
