"""The cards that only their owner sees: the hand, and the choice that a white card opens."""

from collections.abc import Iterator

from deckhand.engine.cardopia.cards import JOKER, SUIT_OF, fusion
from deckhand.engine.cardopia.view import View
from deckhand.engine.game import without
from deckhand.language import _
from deckhand.renderer.cardopia.cards import face, resized, suit_sign
from deckhand.renderer.cardopia.colours import DUSK, MINT, NIGHT, VIOLET
from deckhand.renderer.cardopia.table import MIDDLE
from deckhand.renderer.colours import GOLD, INK, WHITE
from deckhand.renderer.stamps import Box, Group, Layer, Sprite, Text, group, on

_ROW = 830
_LIFT = 20
_PITCH = 184


def hand(view: View, chosen: str | None, *, can_act: bool) -> Iterator[Layer]:
    lifted = view.hand.index(chosen) if chosen in view.hand else None
    for place, (x, card) in enumerate(zip(_spread(len(view.hand)), view.hand, strict=True)):
        if not can_act:
            yield Layer(resized(face(card), 0.9), x, _ROW + 10, NIGHT)
        elif place == lifted:
            yield Layer(Box(174, 234, 22, GOLD, border=4), x, _ROW - _LIFT, NIGHT)
            yield Layer(face(card), x, _ROW - _LIFT, GOLD)
        else:
            yield Layer(face(card), x, _ROW, NIGHT)
            if chosen and (result := fusion(chosen, card)):
                yield Layer(_fuses_into(result), x, _ROW + 68)
            elif not chosen and any(fusion(card, partner) for partner in without(view.hand, card)):
                yield Layer(Sprite("cardopia/fuse", 68), x - 44, _ROW + 80)


def open_choice(cards: tuple[str, ...]) -> Iterator[Layer]:
    yield Layer(Box(968, 332, 28, DUSK, border=5, border_colour=WHITE), 500, MIDDLE, VIOLET)
    title = Layer(Text(_("Take one of these cards."), 42, WHITE, width=900), 500, MIDDLE - 120)
    faces = (Layer(face(card), x, MIDDLE + 34) for x, card in zip(_spread(len(cards)), cards, strict=True))
    yield from on(DUSK, (title, *faces))


def _spread(count: int) -> range:
    first = 500 - _PITCH * (count - 1) // 2
    return range(first, first + _PITCH * count, _PITCH)


def _fuses_into(result: str) -> Group:
    tag = (Layer(Box(172, 62, 31, MINT, border=4)), Layer(Sprite("cardopia/fuse", 58), -52))
    if result == JOKER:
        return group(*tag, Layer(Sprite("cardopia/joker", 62), 28, -4))
    rank = Layer(Text(result[:-1], 44, INK, align="right"), 26)
    return group(*tag, rank, Layer(suit_sign(SUIT_OF[result], 36), 50))
