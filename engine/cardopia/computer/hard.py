"""Edition 1's `hard`: counts cards, prices fusions by the expected draw, and watches for the knockout."""

from math import sqrt, tanh
from random import Random

from engine.cardopia.computer import endgame
from engine.cardopia.computer.counting import Count, count
from engine.cardopia.computer.pricing import TUNED, Prices
from engine.cardopia.computer.showdown import aftermath, knockout_is_near
from engine.cardopia.rules import HAND_SIZE
from engine.cardopia.view import View
from engine.game import without

ENDGAME_DECK = 4
"""With this few cards left to draw, it plays the game out instead of pricing its hand."""
RIVAL_KEEPS = 18
"""What the four cards that a rival holds back are usually worth."""
SWING = 6
"""How far the lead usually moves in one confrontation."""
LIFE_PER_CONFRONTATION = 2
"""How fast a player's life usually runs down."""


def choose(view: View, random: Random) -> str:
    if "white" in view.legal:
        return "white"
    counted = count(view)
    if view.deck_size <= ENDGAME_DECK and not view.choice:
        return endgame.choose(view, counted, random)

    prices = Prices(counted.deck_chances(), TUNED)
    if view.choice:
        return f"take {prices.best_choice(view.hand, view.choice, view.deck_size)}"
    _, move = prices.best_line(view.hand, view.deck_size)
    if move.startswith("play") and knockout_is_near(view):
        return f"play {max(reversed(view.hand), key=lambda card: _prospects(view, card, counted, prices))}"
    return move


def _prospects(view: View, card: str, counted: Count, prices: Prices) -> float:
    """The result to expect from laying this card, added up over the cards that the rival may show.

    A knockout ends the game for whoever leads, and low life shortens it, which also suits the leader.
    """
    in_hand = prices.kept(without(view.hand, card)) - RIVAL_KEEPS
    total = 0.0
    for against in counted.unplaced:
        after = aftermath(view, card, against)
        if after.is_knockout:
            total += after.result
        else:
            by_life = 1 + min(after.life, after.rival_life) / LIFE_PER_CONFRONTATION
            confrontations = min(view.deck_size / 2 + HAND_SIZE, by_life)
            total += tanh((after.lead + in_hand) / (SWING * sqrt(confrontations)))
    return total
