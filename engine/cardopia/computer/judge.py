"""A seat's chance of winning after each of its moves. Reviews and `hard` rest on it."""

from dataclasses import replace
from random import Random

from engine.cardopia.cards import WHITE, low_to_high
from engine.cardopia.computer import mixing
from engine.cardopia.computer.aftermath import certain_result
from engine.cardopia.computer.features import CHOOSING, CODE_OF, FUSING
from engine.cardopia.computer.hands import fusions
from engine.cardopia.computer.outlook import Outlook, outlook
from engine.cardopia.events import Took
from engine.cardopia.foresight import foresee
from engine.cardopia.view import View
from engine.game import Verdict, without


def chance(view: View) -> float:
    """Of a seat that is to move, with its best play."""
    return max(chances(view).values())


def chances(view: View) -> dict[str, float]:
    """After each move, with the best play to follow. A fusion names its question card second."""
    if mixing.is_a_guessing_game(view):
        return mixing.chances(view)
    if view.choice:
        return {f"take {card}": chance(_taking(view, card)) for card in reversed(low_to_high(view.choice))}
    reckon, hand = outlook(view), view.hand
    found = {f"play {card}": _after_laying(view, reckon, without(hand, card), card) for card in hand[::-1]}
    for made in fusions(hand):
        fused = (*without(hand, made.first, made.second), made.result)
        found[made.move] = reckon(fused, FUSING) if view.deck_size else chance(replace(view, hand=fused))
    if WHITE in hand and view.deck_size:
        found["white"] = reckon(without(hand, WHITE), CHOOSING)
    return found


def best_move(view: View) -> str:
    found = chances(view)
    return max(found, key=found.__getitem__)


def choose(view: View, random: Random) -> str:
    """As `hard`."""
    if mixing.is_a_guessing_game(view) and not view.choice:
        return mixing.choose(view, random)
    return best_move(view)


def weigh(view: View, moves: tuple[str, ...], effort: float = 1) -> Verdict:
    """Against what the rival should lay, never what it did. There is no search for the effort to scale."""
    played, best = _worth(view, moves), chance(view)
    return Verdict(played, _best_step(view), best) if best > played else Verdict(played, moves, played)


def _worth(view: View, moves: tuple[str, ...]) -> float:
    for move in moves:
        if (after := foresee(view, move)) is None:
            found = chances(view)
            return found[move] if move in found else found["fuse {2} {1}".format(*move.split())]
        view = after
    return chance(view)


def _best_step(view: View) -> tuple[str, ...]:
    after = foresee(view, move := best_move(view))
    return (move, *_best_step(after)) if after else (move,)


def _after_laying(view: View, reckon: Outlook, kept: tuple[str, ...], card: str) -> float:
    result = certain_result(view, card, len(kept))
    return reckon(kept, CODE_OF[card]) if result is None else (1 + result) / 2


def _taking(view: View, card: str) -> View:
    """As `foresee`, but also when a short hand would then draw."""
    assert view.seat is not None
    rest = without(view.choice, card)
    return replace(
        view,
        hand=low_to_high((*view.hand, card)),
        choice=(),
        deck_size=view.deck_size + len(rest),
        log=(*view.log, Took(view.seat, card, rest)),
    )
