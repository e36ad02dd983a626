"""Cardopia positions, written the way they look on the table."""

from engine.cardopia import rules
from engine.cardopia.rules import Player, Position


def player(hand, **fields):
    return Player(hand=tuple(hand.split()), **fields)


def table(near, far, deck="", **fields):
    return Position(tuple(deck.split()), (near, far), **fields)


def after(position, *moves):
    """Each move is a seat and its text, such as `"1 play KS"`."""
    for move in moves:
        seat, text = move.split(maxsplit=1)
        position = rules.apply(position, int(seat), text)
    return position
