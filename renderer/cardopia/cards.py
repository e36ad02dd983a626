"""The faces of the cards. Rank and suit are large, since a phone shows a card 55 pixels wide."""

from functools import cache

from engine.cardopia.cards import (
    CLUBS,
    DIAMONDS,
    HEARTS,
    JOKER,
    QUESTIONS,
    RED,
    SPADES,
    SUIT_OF,
    SUITS,
    VALUE_OF,
    WHITE,
)
from renderer.cardopia.colours import CRIMSON, PLUM, VIOLET
from renderer.colours import CREAM, INK
from renderer.stamps import Box, Group, Layer, Sprite, Text, group, spread

_WIDTH = 152
BACK = Sprite("cardopia/back", _WIDTH)
PLAIN_BACK = group(Layer(Box(60, 84, 8, CREAM, border=3)), Layer(Box(46, 70, 3, PLUM)))
"""For where a card is too small for its pattern."""

_SUIT_SPRITES = {HEARTS: "hearts", SPADES: "spades", DIAMONDS: "diamonds", CLUBS: "clubs"}
_COURT = {"J": "jack", "Q": "queen", "K": "king"}
_QUESTION_PAPER = {"?R": "red", "?B": "black", "?W": "white"}
_PIPS_IN_COLUMNS = {
    2: (0, 2, 0),
    3: (0, 3, 0),
    4: (2, 0, 2),
    5: (2, 1, 2),
    6: (3, 0, 3),
    7: (3, 1, 3),
    8: (3, 2, 3),
    9: (3, 3, 3),
    10: (3, 4, 3),
}


def suit_sign(suit: str, width: int, *, on_dark: bool = False) -> Sprite:
    return Sprite(f"cardopia/{_SUIT_SPRITES[suit]}-{'bright' if on_dark else 'ink'}", width)


@cache
def face(card: str) -> Group:
    if card == JOKER:
        return _joker()
    if card == WHITE:
        return group(_paper("white"), _corner("0", VIOLET), Layer(Sprite("cardopia/five", 130), 0, 22))
    if card in QUESTIONS:
        return _question(card)
    rank, suit = card[:-1], SUIT_OF[card]
    index = (_corner(rank, CRIMSON if suit in RED else INK), Layer(suit_sign(suit, 46), 39, -69))
    return group(_paper("paper"), *index, *_middle(rank, suit, VALUE_OF[card]))


def _paper(kind: str) -> Layer:
    return Layer(Sprite(f"cardopia/face-{kind}", _WIDTH))


def _corner(rank: str, colour: str) -> Layer:
    return Layer(Text(rank, 66, colour, width=72, align="left"), -64, -69)


def _middle(rank: str, suit: str, value: int) -> list[Layer]:
    if rank in _COURT:
        figure = Sprite(f"cardopia/{_COURT[rank]}-{'red' if suit in RED else 'black'}", 128)
        return [Layer(figure, -1, 31), _value(value)]
    if rank == "A":
        return [Layer(Sprite("cardopia/wreath", 126), -1, 26), Layer(suit_sign(suit, 66), -1, 26), _value(1)]
    pip = suit_sign(suit, 38 if value < 6 else 31)
    return [
        Layer(pip, x, y)
        for x, count in zip((-41, -1, 39), _PIPS_IN_COLUMNS[value], strict=True)
        for y in spread(count, 33 if count == 4 else 68 if count == 2 and value < 6 else 43, middle=30)
    ]


def _value(value: int) -> Layer:
    """What a letter is worth, since the margin is counted from it."""
    return Layer(group(Layer(Box(52, 42, 12, INK)), Layer(Text(str(value), 35, CREAM))), 47, 80)


def _joker() -> Group:
    stars = [Layer(Sprite("cardopia/star", 26), x, -80) for x in (-52, 50)]
    return group(
        _paper("black"), *stars, Layer(Sprite("cardopia/joker", 142), -1, -6), _value(VALUE_OF[JOKER])
    )


def _question(card: str) -> Group:
    """It shows the suits that it fuses with, so that its colour is not all that tells it."""
    suits = [suit for suit in SUITS if suit in QUESTIONS[card]]
    pitch = 124 // len(suits)
    columns = spread(len(suits), pitch, middle=-1)
    signs = [
        Layer(suit_sign(suit, min(pitch - 2, 42)), x, 66) for suit, x in zip(suits, columns, strict=True)
    ]
    mark = Layer(Text("?", 150, VIOLET if card == "?W" else CREAM), -1, -24)
    return group(_paper(_QUESTION_PAPER[card]), mark, Layer(Box(132, 56, 10, CREAM), -1, 66), *signs)
