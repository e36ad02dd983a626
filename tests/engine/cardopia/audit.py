"""What the shared contract tests need to know about Cardopia."""

from collections import Counter
from dataclasses import replace

from engine.cardopia.cards import DECK, WHITE
from engine.cardopia.events import Confrontation, Drew, Made, Took, UsedWhite


def cards_are_conserved(position):
    entered, found = list(DECK), list(position.deck)
    for player in position.players:
        found += filter(None, (*player.hand, *player.choice, player.laid))
    for event in position.log:
        match event:
            case Confrontation(showings):
                found += [showing.card for showing in showings]
            case UsedWhite():
                found.append(WHITE)
            case Made(_, first, second, result):
                found += [first, second]
                entered.append(result)
    return Counter(found) == Counter(entered)


def reshuffle_hidden(position, viewer, random):
    """The position with other cards wherever the viewer may not look, its log included."""

    def others(cards):
        return tuple(random.sample(DECK, len(cards)))

    def disguised(player):
        laid = player.laid and random.choice(DECK)
        return replace(player, hand=others(player.hand), choice=others(player.choice), laid=laid)

    def retold(event):
        match event:
            case Drew(seat, cards) if seat != viewer:
                return Drew(seat, others(cards))
            case Made(seat) if seat != viewer:
                return Made(seat, *random.sample(DECK, 3))
            case Took(seat, _, put_under) if seat != viewer:
                return Took(seat, random.choice(DECK), others(put_under))
        return event

    players = tuple(side if seat == viewer else disguised(side) for seat, side in enumerate(position.players))
    return replace(
        position, deck=others(position.deck), players=players, log=tuple(map(retold, position.log))
    )
