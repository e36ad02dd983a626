"""The cards that only their owner sees: the hand, and the choice that a white card opens."""

from collections.abc import Iterator

from engine.cardopia.cards import JOKER, SUIT_OF, fusion
from engine.cardopia.view import View
from engine.game import without
from renderer.cardopia.cards import face, suit_sign
from renderer.cardopia.colours import DUSK, MINT, NIGHT, VIOLET
from renderer.cardopia.table import MIDDLE
from renderer.colours import GOLD, INK, WHITE
from renderer.language import _
from renderer.stamps import Box, Group, Layer, Sprite, Text, altered, group, on, spread

_ROW = 832
_LIFT = 14
_SCALE = 0.94
_PITCH = 184


def hand(view: View, chosen: str | None, *, can_act: bool) -> Iterator[Layer]:
    lifted = view.hand.index(chosen) if chosen in view.hand else None
    for place, (x, card) in enumerate(zip(spread(len(view.hand), _PITCH), view.hand, strict=True)):
        if place == lifted:
            yield Layer(Box(172, 230, 22, GOLD, border=4), x, _ROW - _LIFT, NIGHT)
            yield Layer(face(card), x, _ROW - _LIFT, GOLD)
        else:
            yield Layer(altered(face(card), _SCALE), x, _ROW, NIGHT)
            if chosen and (result := fusion(chosen, card)):
                yield Layer(_fuses_into(result), x, _ROW + 68)
            elif (
                can_act and not chosen and any(fusion(card, partner) for partner in without(view.hand, card))
            ):
                yield Layer(Sprite("cardopia/fuse", 64), x, _ROW - 100)


def open_choice(cards: tuple[str, ...]) -> Iterator[Layer]:
    yield Layer(Box(968, 332, 28, DUSK, border=5, border_colour=WHITE), 500, MIDDLE, VIOLET)
    title = Layer(Text(_("Take one of these cards."), 42, WHITE, width=900), 500, MIDDLE - 120)
    faces = (
        Layer(face(card), x, MIDDLE + 34) for x, card in zip(spread(len(cards), _PITCH), cards, strict=True)
    )
    yield from on(DUSK, (title, *faces))


def _fuses_into(result: str) -> Group:
    tag = (Layer(Box(172, 62, 31, MINT, border=4)), Layer(Sprite("cardopia/fuse", 50), -55))
    if result == JOKER:
        return group(*tag, Layer(Sprite("cardopia/joker", 62), 28, -4))
    rank = Layer(Text(result[:-1], 44, INK, align="right"), 28)
    return group(*tag, rank, Layer(suit_sign(SUIT_OF[result], 36), 52))
