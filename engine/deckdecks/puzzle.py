"""Puzzles: take the most gold that there is to take this turn, where that needs a swap."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from engine.deckdecks import rules
from engine.deckdecks.cards import DECK
from engine.deckdecks.rules import GOLD_TO_WIN, LANES, Position
from engine.game import SEATS, Deal, Move, other
from engine.puzzles.dice import Dice
from engine.puzzles.kind import SEAT, Find, Kind

EDITION = 2
MOST_GAMES, TURNS_A_GAME = 150, 20


class Grade(NamedTuple):
    moves: int
    """The fewest that reach the goal, swaps included."""
    attacks: int
    swaps: int
    """At least."""


_GRADES = (
    Grade(moves=1, attacks=1, swaps=1),
    Grade(moves=1, attacks=2, swaps=1),
    Grade(moves=2, attacks=1, swaps=1),
    Grade(moves=2, attacks=2, swaps=1),
    Grade(moves=2, attacks=3, swaps=1),
    Grade(moves=3, attacks=2, swaps=2),
    Grade(moves=3, attacks=2, swaps=3),
)

# In the search, a lane of one's own is one of these, or the attack of a crewmate who has yet to act.
_EMPTY, _SPENT = 0, -1
_Lanes = tuple[int, ...]


class Line(NamedTuple):
    gold: int = 0
    moves: int = 0
    swaps: int = 0
    steps: tuple[str, ...] = ()

    def after(self, step: str, gold: int = 0, moves: int = 0, swaps: int = 0) -> "Line":
        return Line(self.gold + gold, self.moves + moves, self.swaps + swaps, (step, *self.steps))


def best_line(position: Position, *, may_swap: bool = True) -> Line:
    """Every order of every action is tried. Of the hand, no card can take more than the strongest."""
    cards, gang, enemy = position.cards, position.gangs[SEAT], position.gangs[other(SEAT)]
    strongest = max(sorted(gang.hand), key=lambda card: cards[card].attack)
    foes = {at: cards[foe.card] for at, foe in enumerate(enemy.crew) if foe}

    def lines(own: _Lanes, afloat: frozenset[int], purse: int, may_play: bool) -> Iterator[Line]:
        yield Line()
        for at, attack in enumerate(own):
            if attack == _EMPTY and may_play:
                rest = best(_with(own, at, cards[strongest].attack), afloat, purse, False)
                yield rest.after(f"play {strongest} {at + 1}")
            if attack in (_EMPTY, _SPENT):
                continue
            if not afloat or (at in afloat and attack > foes[at].defence):
                plunder = 0 if afloat else min(attack, purse)
                rest = best(_with(own, at, _SPENT), afloat - {at}, purse - plunder, may_play)
                yield rest.after(f"attack {at + 1}", gold=foes[at].gold if afloat else plunder)
            for to in (at - 1, at + 1):
                if to + 1 in LANES and (may_swap or own[to] == _EMPTY):
                    rest = best(_with(_with(own, at, own[to]), to, _SPENT), afloat, purse, may_play)
                    yield rest.after(f"move {at + 1} {to + 1}", moves=1, swaps=own[to] != _EMPTY)

    best: Callable[[_Lanes, frozenset[int], int, bool], Line] = cache(
        lambda *state: min(lines(*state), key=_plainest_of_the_richest)
    )
    own = tuple(cards[crewmate.card].attack if crewmate else _EMPTY for crewmate in gang.crew)
    return best(own, frozenset(foes), enemy.gold, True)


def _plainest_of_the_richest(line: Line) -> tuple[int, ...]:
    return -line.gold, line.moves, line.swaps, len(line.steps)


def _with(lanes: _Lanes, at: int, value: int) -> _Lanes:
    return (*lanes[:at], value, *lanes[at + 1 :])


def prospect(dice: Dice, grade: int) -> Iterator[Find]:
    wanted = _GRADES[grade]
    for _ in range(MOST_GAMES):
        deal = {"decks": [dice.shuffled(DECK) for _ in SEATS]}
        for position, moves in _turns_of_a_game(deal, dice):
            crew, foes = (sum(map(bool, gang.crew)) for gang in position.gangs)
            # Each crewmate acts once, and one more may come aboard.
            if crew + 1 < wanted.moves + wanted.attacks or min(crew, foes) < 2:
                continue
            line = best_line(position)
            if not line.swaps or position.scores[SEAT] + line.gold >= GOLD_TO_WIN:
                continue
            if best_line(position, may_swap=False).gold == line.gold:
                continue
            attacks = sum(step.startswith("attack") for step in line.steps)
            miss = 2 * abs(line.moves - wanted.moves) + abs(attacks - wanted.attacks)
            miss += max(0, wanted.swaps - line.swaps)
            yield Find(deal, moves, line.gold, line.steps, miss)


def _turns_of_a_game(deal: Deal, dice: Dice) -> Iterator[tuple[Position, tuple[Move, ...]]]:
    """Two careless players, whose crews therefore grow. The computer's levels may change; these never do."""
    position, made = rules.start(deal, EDITION), list[Move]()
    while position.turn <= TURNS_A_GAME:
        seat = position.to_move
        if seat == SEAT:
            yield position, tuple(made)
        for verb in ("play", "attack", "end") if dice.below(3) else ("play", "end"):
            if moves := sorted(move for move in rules.legal_moves(position, seat) if move.startswith(verb)):
                made.append(Move(seat, dice.pick(moves)))
                position = rules.apply(position, *made[-1])
        if position.outcome:
            return


def gold_taken(start: Position, position: Position) -> int:
    return position.scores[SEAT] - start.scores[SEAT]


SWAPPING = Kind(EDITION, prospect, ("play", "move", "attack"), gold_taken)
