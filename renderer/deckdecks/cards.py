"""A crewmate's card: attack bottom left, defence bottom right, gold value top right."""

from functools import lru_cache

from engine.deckdecks.cards import CARDS_IN
from engine.game import FIRST_EDITION, Seat
from renderer.colours import CREAM, INK, WHITE
from renderer.deckdecks.gangs import LIVERIES
from renderer.deckdecks.words import card_name
from renderer.stamps import Box, Group, Layer, Sprite, Text, badge, group

ATTACK = Sprite("deckdecks/attack", 64)
DEFENCE = Sprite("deckdecks/defence", 53)
COIN = Sprite("deckdecks/coin", 54)


def portrait(card: str, seat: Seat, width: int) -> Sprite:
    return Sprite(f"deckdecks/{card}-{LIVERIES[seat].variant}", width)


def full_card(card: str, seat: Seat, *, spent: bool = False, edition: int = FIRST_EDITION) -> Group:
    """A spent crewmate fades, but not its numbers: the enemy still needs them."""
    return _full_card(card, seat, card_name(card), spent, edition)


@lru_cache(maxsize=256)
def _full_card(card: str, seat: Seat, name: str, spent: bool, edition: int) -> Group:
    livery = LIVERIES[seat]
    face = (
        Layer(Sprite(f"deckdecks/frame-{livery.variant}", 172)),
        Layer(Sprite(livery.pattern, 152), -1, -12),
        Layer(portrait(card, seat, 164), -2, -12),
        Layer(Box(170, 38, 12, CREAM, border=4), -1, 85),
        Layer(Text(name, 25, INK, width=152), -1, 84),
    )
    return group(Layer(Group(face, faded=spent)), *_numbers(card, edition, side=61, top=-86, bottom=44))


@lru_cache(maxsize=64)
def small_card(card: str, seat: Seat, edition: int = FIRST_EDITION) -> Group:
    """Head and numbers only, for a hand with too many kinds to show in one row."""
    livery = LIVERIES[seat]
    head = Group((Layer(portrait(card, seat, 128), -5, 6),), crop=(-69, -43, 69, 43))
    return group(
        Layer(Box(152, 100, 12, livery.bright, border=3)),
        Layer(Box(138, 86, 6, livery.pale)),
        Layer(head),
        Layer(Group(_numbers(card, edition, side=71, top=-34, bottom=33), scale=0.78)),
    )


def _numbers(card: str, edition: int, side: int, top: int, bottom: int) -> tuple[Layer, ...]:
    figures = CARDS_IN[edition][card]
    return (
        Layer(badge(ATTACK, figures.attack, 43, WHITE), -side, bottom),
        Layer(badge(DEFENCE, figures.defence, 43, WHITE), side, bottom),
        Layer(badge(COIN, figures.gold, 40), side, top),
    )
