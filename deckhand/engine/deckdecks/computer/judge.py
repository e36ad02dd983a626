"""What a board is worth to the gang that has just ended its turn on it."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from deckhand.engine.deckdecks.cards import CARDS, DECK, beats
from deckhand.engine.deckdecks.computer.board import NOBODY, Board
from deckhand.engine.deckdecks.rules import GOLD_TO_WIN

# The chance that at least one of three fresh cards beats this one: a hand's best cards go early.
_FRAILTY = {card: 1 - (sum(not beats(rival, card) for rival in DECK) / len(DECK)) ** 3 for card in CARDS}
_TYPICAL_ATTACK = 5


class Weights(NamedTuple):
    """What one unit of each thing is worth. A score is the sum of them all, each times its weight."""

    tempo: float = 0
    """A constant, for the enemy's having the move."""
    gold: float = 0
    enemy_gold: float = 0
    home_stretch: float = 0
    """Grows steeply as the gold nears 50."""
    enemy_home_stretch: float = 0

    crewmate: float = 0
    attack: float = 0
    defence: float = 0
    bounty: float = 0
    """The crew's gold values."""
    best_attack: float = 0
    enemy: float = 0
    enemy_attack: float = 0
    enemy_defence: float = 0
    enemy_bounty: float = 0
    enemy_best_attack: float = 0

    outgunned: float = 0
    """The gold values of crewmates whom an enemy in any lane beats."""
    enemy_outgunned: float = 0
    plunder_risk: float = 0
    """The gold that could be plundered, times the chance of losing the whole crew."""
    enemy_plunder_risk: float = 0

    threatened: float = 0
    """The gold values of crewmates who face an enemy that beats them."""
    exposed: float = 0
    """The same for those who face an empty lane, times the chance that a new card beats them."""
    sheltered: float = 0
    """The same for those who face an enemy that cannot beat them."""
    threatening: float = 0
    """The gold values of those enemies, where the crewmate beats them."""

    held: float = 0
    """Cards in the hand."""
    held_attack: float = 0
    held_defence: float = 0
    held_bounty: float = 0
    held_best_attack: float = 0


class Judge:
    """Scores in three parts, so that a search can work out each one only when it changes."""

    def __init__(self, weights: Weights) -> None:
        self.per_gold = weights.gold
        self._weights = weights
        self._lane = {pair: self._facing(*pair) for pair in product((NOBODY, *CARDS), repeat=2)}
        self._held = {
            name: weights.held
            + weights.held_attack * card.attack
            + weights.held_defence * card.defence
            + weights.held_bounty * card.gold
            for name, card in CARDS.items()
        }

    def hand(self, hand: Sequence[str]) -> float:
        best_attack = max([CARDS[card].attack for card in hand], default=0)
        return sum(map(self._held.__getitem__, hand)) + self._weights.held_best_attack * best_attack

    def formation(self, board: Board) -> float:
        """The part that depends on who faces whom."""
        return sum(map(self._lane.__getitem__, zip(board.crew, board.enemies, strict=True)))

    def material(self, board: Board) -> float:
        """The part that moving between lanes cannot change."""
        weights = self._weights
        ours, theirs = _muster(board.crew), _muster(board.enemies)
        return (
            weights.tempo
            + weights.gold * board.gold
            + weights.enemy_gold * board.enemy_gold
            + weights.home_stretch * (board.gold / GOLD_TO_WIN) ** 4
            + weights.enemy_home_stretch * (board.enemy_gold / GOLD_TO_WIN) ** 4
            + weights.crewmate * len(ours.cards)
            + weights.attack * ours.attack
            + weights.defence * ours.defence
            + weights.bounty * ours.bounty
            + weights.best_attack * ours.best_attack
            + weights.enemy * len(theirs.cards)
            + weights.enemy_attack * theirs.attack
            + weights.enemy_defence * theirs.defence
            + weights.enemy_bounty * theirs.bounty
            + weights.enemy_best_attack * theirs.best_attack
            + weights.outgunned * _outgunned(ours, theirs)
            + weights.enemy_outgunned * _outgunned(theirs, ours)
            + weights.plunder_risk * _plunder_risk(ours, theirs, board.gold)
            + weights.enemy_plunder_risk * _plunder_risk(theirs, ours, board.enemy_gold)
        )

    def _facing(self, card: str, enemy: str) -> float:
        if not card:
            return 0
        weights, gold = self._weights, CARDS[card].gold
        if not enemy:
            return weights.exposed * gold * _FRAILTY[card]
        if beats(enemy, card):
            return weights.threatened * gold
        prize = CARDS[enemy].gold if beats(card, enemy) else 0
        return weights.sheltered * gold * _FRAILTY[card] + weights.threatening * prize


class _Muster(NamedTuple):
    cards: list[str]
    attack: int
    defence: int
    bounty: int
    best_attack: int


def _muster(lanes: Sequence[str]) -> _Muster:
    cards = [card for card in lanes if card]
    attack = defence = bounty = best_attack = 0
    for name in cards:
        card = CARDS[name]
        attack += card.attack
        defence += card.defence
        bounty += card.gold
        best_attack = max(best_attack, card.attack)
    return _Muster(cards, attack, defence, bounty, best_attack)


def _outgunned(crew: _Muster, rivals: _Muster) -> int:
    return sum([CARDS[card].gold for card in crew.cards if CARDS[card].defence < rivals.best_attack])


def _plunder_risk(crew: _Muster, rivals: _Muster, gold: int) -> float:
    # The rivals gain a recruit, and each crewmate takes one of them to remove.
    spare_rivals = len(rivals.cards) + 1 - len(crew.cards)
    if spare_rivals <= 0:
        return 0
    loot = (rivals.attack + _TYPICAL_ATTACK) * spare_rivals / (len(rivals.cards) + 1)
    chance = prod([_FRAILTY[card] for card in crew.cards if CARDS[card].defence >= rivals.best_attack])
    return chance * min(gold, loot)
