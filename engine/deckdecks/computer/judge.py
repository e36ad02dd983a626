"""What a board is worth to the gang that has just ended its turn on it."""

from collections.abc import Sequence
from itertools import product

from engine.deckdecks.cards import CARDS, DECK, beats
from engine.deckdecks.computer.board import NOBODY, Board, Lanes
from engine.deckdecks.computer.weights import GangWeights, Weights
from engine.deckdecks.rules import GOLD_TO_WIN

_TYPICAL_ATTACK = 5
_DECK_GOLD = sum(CARDS[card].gold for card in DECK)
_REACH = {card: sum(CARDS[prey].gold for prey in DECK if beats(card, prey)) / _DECK_GOLD for card in CARDS}
# Three cards rather than a whole hand, because a hand's best cards go early.
_FRAILTY = {card: 1 - (sum(not beats(rival, card) for rival in DECK) / len(DECK)) ** 3 for card in CARDS}


class Judge:
    """Scores in three parts, so that a search can work out each one only when it changes."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._lanes = {pair: self._lane(*pair) for pair in product((NOBODY, *CARDS), repeat=2)}
        self._held = {NOBODY: 0.0} | {
            name: weights.hand.card
            + weights.hand.attack * card.attack
            + weights.hand.defence * card.defence
            + weights.hand.gold * card.gold
            + weights.hand.reach * _REACH[name]
            + weights.hand.gold_at_risk * _FRAILTY[name] * card.gold
            for name, card in CARDS.items()
        }

    def material(self, board: Board) -> float:
        """The part that moving between lanes cannot change."""
        ours = _gang(self.weights.ours, board.crew, board.gold, board.enemies, board.enemy_gold)
        theirs = _gang(self.weights.theirs, board.enemies, board.enemy_gold, board.crew, board.gold)
        return self.weights.tempo + ours + theirs

    def formation(self, board: Board) -> float:
        """The part that depends on who faces whom."""
        return sum(map(self._lanes.__getitem__, zip(board.crew, board.enemies, strict=True)))

    def hand(self, hand: Sequence[str]) -> float:
        *_, second, best = sorted([0, 0, *map(_REACH.__getitem__, hand)])
        best_two = self.weights.hand.best_reach * best + self.weights.hand.second_reach * second
        return sum(map(self._held.__getitem__, hand)) + best_two

    def card(self, card: str) -> float:
        """A card's worth in the hand, whatever else is there."""
        return self._held[card]

    def _lane(self, card: str, enemy: str) -> float:
        if not card:
            return 0
        weights, gold = self.weights.lane, CARDS[card].gold
        if not enemy:
            return weights.exposed_gold * _FRAILTY[card] * gold
        if beats(enemy, card):
            return weights.threatened + weights.threatened_gold * gold
        prize = CARDS[enemy].gold if beats(card, enemy) else 0
        return weights.sheltered_gold * _FRAILTY[card] * gold + weights.prize * prize


def _gang(weights: GangWeights, lanes: Lanes, gold: int, rival_lanes: Lanes, rival_gold: int) -> float:
    crew = [name for name in lanes if name]
    rival_attacks = [CARDS[name].attack for name in rival_lanes if name]
    strongest_rival = max(rival_attacks, default=0)

    worth = weights.gold * gold + weights.home_stretch * (gold / GOLD_TO_WIN) ** 4
    worth += weights.strongest_rival * strongest_rival + weights.deserted * (not crew)
    peril, chance_of_losing_all = 0.0, 1.0
    for name in crew:
        card, frailty = CARDS[name], _FRAILTY[name]
        worth += weights.crewmate + weights.attack * card.attack + weights.defence * card.defence
        worth += weights.reach * _REACH[name] + weights.gold_at_risk * frailty * card.gold
        if card.defence < strongest_rival:
            worth += weights.outgunned + weights.outgunned_gold * card.gold
        else:
            chance_of_losing_all *= frailty
        if rival_gold + card.gold >= GOLD_TO_WIN:
            peril = max(peril, frailty)

    # The rivals will have one more crewmate, and those not needed to sink this crew can plunder.
    plunderers = max(0, 1 - len(crew) / (len(rival_attacks) + 1))
    loot = min(gold, plunderers * (sum(rival_attacks) + _TYPICAL_ATTACK))
    return worth + weights.peril * peril + weights.plunder_risk * chance_of_losing_all * loot
