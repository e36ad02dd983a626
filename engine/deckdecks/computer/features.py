"""What the network is told of a turn's end, as the numbers of the features that hold.

The trainer compiles these very functions, so they keep to numbers and sequences. A card is its place
in the card table, counted from 1, and 0 is nobody. "Ours" is the gang whose turn has just ended.
A change here needs new weights.
"""

from collections.abc import Sequence
from itertools import accumulate

from engine.deckdecks.cards import CARDS, CARDS_IN
from engine.deckdecks.rules import BECALMED_AFTER, GOLD_TO_WIN, LANES

NUMBERS = {name: number for number, name in enumerate(("", *CARDS))}
KINDS, WIDTH = len(NUMBERS), len(LANES)
OURS, THEIRS = 0, 1
FEARED_ATTACKS = (5, 6, 7, 8, 9)

_SIZES = {
    "place": KINDS * 3,
    "facing": KINDS * KINDS,
    "threat": KINDS * 4 * 3,
    "prey": KINDS * 3,
    "peril": KINDS * 4,
    "enemy": KINDS * 3,
    "shape": 2 << WIDTH,
    "quiet": BECALMED_AFTER * 3,
    "unplayed": 2 * len(FEARED_ATTACKS) * 8,
    "held": 2 * KINDS,
    "strongest": 2 * 2 * 10,
    "gold": 2 * GOLD_TO_WIN,
}
PLACE, FACING, THREAT, PREY, PERIL, ENEMY, SHAPE, QUIET, UNPLAYED, HELD, STRONGEST, GOLD, FEATURES = (
    accumulate(_SIZES.values(), initial=0)
)


def figures(edition: int) -> list[tuple[int, ...]]:
    """Attack, defence, gold and copies, each by a card's number."""
    return list(zip((0, 0, 0, 0), *CARDS_IN[edition].values(), strict=True))


def of_crewmate(
    card: int,
    lane: int,
    enemies: Sequence[int],
    enemy_gold: int,
    attack: Sequence[int],
    defence: Sequence[int],
    gold: Sequence[int],
) -> tuple[int, int, int, int, int]:
    """Where one of ours stands, whom it faces, how near its threat and its prey are, and what is at stake."""
    threat, prey, prey_distance, has_gap = 3, 0, 2, False
    for at in range(WIDTH):
        enemy, distance = enemies[at], abs(at - lane)
        if not enemy:
            has_gap = has_gap or distance == 1
            continue
        if attack[enemy] > defence[card]:
            threat = min(threat, distance, 2)
        if attack[card] > defence[enemy] and (gold[enemy], enemy, -distance) > (
            gold[prey],
            prey,
            -prey_distance,
        ):
            prey, prey_distance = enemy, min(distance, 2)
    # A new card reaches an empty lane at once, and a held lane by a swap from beside it.
    shelter = 0 if not enemies[lane] else 1 if has_gap else 2
    short = GOLD_TO_WIN - enemy_gold - gold[card]
    peril = 3 if short > 6 else 2 if short > 0 else 1 if threat > 1 else 0
    return (
        PLACE + card * 3 + min(lane, WIDTH - 1 - lane),
        FACING + card * KINDS + enemies[lane],
        THREAT + (card * 4 + threat) * 3 + shelter,
        PREY + prey * 3 + prey_distance,
        PERIL + card * 4 + peril,
    )


def of_enemy(card: int, lane: int) -> int:
    return ENEMY + card * 3 + min(lane, WIDTH - 1 - lane)


def of_shape(side: int, lanes: Sequence[int]) -> int:
    """Which lanes a gang holds. A shape and its mirror image are one."""
    shape = mirrored = 0
    for at in range(WIDTH):
        if lanes[at]:
            shape, mirrored = shape | 1 << at, mirrored | 1 << (WIDTH - 1 - at)
    return SHAPE + (side << WIDTH) + min(shape, mirrored)


def of_purses(gold: int, enemy_gold: int, quiet_turns: int) -> tuple[int, int, int]:
    standing = 0 if gold < enemy_gold else 1 if gold == enemy_gold else 2
    return GOLD + gold, GOLD + GOLD_TO_WIN + enemy_gold, QUIET + quiet_turns * 3 + standing


def of_unplayed(side: int, copies: Sequence[int], attack: Sequence[int]) -> list[int]:
    """How thick the strong attackers lie in a gang's hand and deck together."""
    found = []
    for at, feared in enumerate(FEARED_ATTACKS):
        strong = total = 0
        for card in range(1, KINDS):
            total += copies[card]
            strong += copies[card] if attack[card] >= feared else 0
        share = min(7, -(-14 * strong // max(total, 1)))
        found.append(UNPLAYED + (side * len(FEARED_ATTACKS) + at) * 8 + share)
    return found


def of_hand(side: int, copies: Sequence[int], attack: Sequence[int]) -> list[int]:
    """Its cards and its two highest attacks. A hand that is not known has no features."""
    found, best, second = [], 0, 0
    for card in range(1, KINDS):
        for _ in range(copies[card]):
            found.append(HELD + side * KINDS + card)
            best, second = max(best, attack[card]), max(second, min(best, attack[card]))
    found.append(STRONGEST + side * 20 + best)
    found.append(STRONGEST + side * 20 + 10 + second)
    return found
