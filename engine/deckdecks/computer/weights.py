"""What each level cares about. A score is the sum of these things, each times its weight.

A card's *reach* is the share of a deck's gold that it can sink. Its *frailty* is the chance that a
card from the enemy's hand can sink it, and its *gold at risk* is its gold value times its frailty.
"""

from typing import NamedTuple


class GangWeights(NamedTuple):
    gold: float = 0
    home_stretch: float = 0
    """Grows steeply as the gold nears 50."""
    crewmate: float = 0
    attack: float = 0
    defence: float = 0
    reach: float = 0
    gold_at_risk: float = 0
    deserted: float = 0
    """The gang has no crewmate."""
    strongest_rival: float = 0
    """The highest attack in the other gang."""
    outgunned: float = 0
    """Each crewmate whom that attack beats, in whatever lane."""
    outgunned_gold: float = 0
    plunder_risk: float = 0
    """The gold that could be plundered, times the chance of losing the whole crew."""
    peril: float = 0
    """The highest frailty of a crewmate whose loss would lose the game."""


class LaneWeights(NamedTuple):
    threatened: float = 0
    """The crewmate faces an enemy that beats it."""
    threatened_gold: float = 0
    exposed_gold: float = 0
    """Its gold at risk, if it faces an empty lane."""
    sheltered_gold: float = 0
    """Its gold at risk, if it faces an enemy that cannot beat it."""
    prize: float = 0
    """That enemy's gold value, if the crewmate beats it."""


class HandWeights(NamedTuple):
    card: float = 0
    attack: float = 0
    defence: float = 0
    gold: float = 0
    reach: float = 0
    gold_at_risk: float = 0
    best_reach: float = 0
    second_reach: float = 0


class Weights(NamedTuple):
    ours: GangWeights
    theirs: GangWeights
    lane: LaneWeights
    hand: HandWeights
    tempo: float = 0
    """A constant, for the enemy's having the move."""


# A sensible player's rules of thumb, counted in gold.
COMMON_SENSE = Weights(
    ours=GangWeights(gold=1, attack=0.4, defence=0.4, plunder_risk=-1),
    theirs=GangWeights(gold=-1, attack=-0.4, defence=-0.4),
    lane=LaneWeights(threatened_gold=-1, exposed_gold=-0.6, sheltered_gold=-0.3, prize=0.3),
    hand=HandWeights(attack=0.2, defence=0.2),
)

# Counted in log-odds of winning, and fitted by `python -m tests.benchmarks.tune_deckdecks`.
TUNED = Weights(
    ours=GangWeights(
        gold=0.17,
        home_stretch=2.089,
        crewmate=0.134,
        attack=0.063,
        defence=0.102,
        reach=-0.188,
        gold_at_risk=0.04,
        deserted=-0.053,
        strongest_rival=0.001,
        outgunned=0.029,
        outgunned_gold=-0.043,
        plunder_risk=-0.124,
        peril=-4.086,
    ),
    theirs=GangWeights(
        gold=-0.166,
        home_stretch=-2.828,
        crewmate=0.029,
        attack=0.074,
        defence=-0.108,
        reach=-0.741,
        gold_at_risk=0.091,
        deserted=0.411,
        strongest_rival=-0.081,
        outgunned=-0.066,
        outgunned_gold=0.019,
        plunder_risk=-0.008,
        peril=1.72,
    ),
    lane=LaneWeights(
        threatened=-0.349, threatened_gold=-0.189, exposed_gold=-0.13, sheltered_gold=-0.201, prize=0.057
    ),
    hand=HandWeights(
        card=-0.14,
        attack=0.006,
        defence=0.032,
        gold=0.033,
        reach=0.451,
        gold_at_risk=-0.068,
        best_reach=1.174,
        second_reach=0.402,
    ),
    tempo=-0.446,
)
