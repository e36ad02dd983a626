"""One turn of Deck Decks, cut down to what a search needs and several times faster than the rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from engine.deckdecks.cards import CARDS, CARDS_IN, Cards, beats
from engine.deckdecks.rules import BECALMED_AFTER, GOLD_TO_WIN, LANES
from engine.deckdecks.view import View
from engine.game import FIRST_EDITION, leader, other

NOBODY = ""
Lanes: TypeAlias = tuple[str, ...]
"""A card or `NOBODY` for each lane; lane 1 is at index 0."""

_VICTIMS_IN = {
    edition: {card: frozenset(victim for victim in cards if beats(card, victim, cards)) for card in cards}
    for edition, cards in CARDS_IN.items()
}
_PLAYS = [{card: f"play {card} {lane}" for card in CARDS} for lane in LANES]
_ATTACKS = [f"attack {lane}" for lane in LANES]
_MOVES = [[(to - 1, f"move {lane} {to}") for to in (lane - 1, lane + 1) if to in LANES] for lane in LANES]


class Board(NamedTuple):
    """The table as the gang whose turn it is sees it."""

    crew: Lanes
    ready: int
    """One bit for each lane, set if its crewmate has yet to act."""
    enemies: Lanes
    gold: int
    enemy_gold: int
    played: str
    """The card played since the search began, or `NOBODY`."""
    quiet_turns: int
    """Turns in a row in which nothing happened, if this one ends now."""
    edition: int = FIRST_EDITION

    @property
    def cards(self) -> Cards:
        return CARDS_IN[self.edition]


def board_of(view: View) -> Board:
    gang, enemy = view.gangs[view.to_move], view.gangs[other(view.to_move)]
    return Board(
        crew=tuple(crewmate.card if crewmate else NOBODY for crewmate in gang.crew),
        ready=sum(1 << at for at, crewmate in enumerate(gang.crew) if crewmate and not crewmate.has_acted),
        enemies=tuple(crewmate.card if crewmate else NOBODY for crewmate in enemy.crew),
        gold=gang.gold,
        enemy_gold=enemy.gold,
        played=NOBODY,
        quiet_turns=view.turn - view.last_eventful_turn,
        edition=view.edition,
    )


def playable(view: View) -> tuple[str, ...]:
    return () if view.has_played else tuple(dict.fromkeys(view.hand))


def steps(board: Board, cards: Sequence[str]) -> Iterator[tuple[str, Board]]:
    """Each legal move but `end`, with the board after it. `cards` are those that may be played."""
    crew, ready, enemies, gold, enemy_gold, played, quiet_turns, edition = board
    figures, victims = CARDS_IN[edition], _VICTIMS_IN[edition]
    for at, card in enumerate(crew):
        bit = 1 << at
        if ready & bit:
            rest = ready ^ bit
            if enemies[at] in victims[card]:
                left, prize = (*enemies[:at], NOBODY, *enemies[at + 1 :]), figures[enemies[at]].gold
                yield _ATTACKS[at], Board(crew, rest, left, gold + prize, enemy_gold, played, 0, edition)
            elif not any(enemies):
                loot = min(figures[card].attack, enemy_gold)
                quiet = 0 if loot else quiet_turns
                yield (
                    _ATTACKS[at],
                    Board(crew, rest, enemies, gold + loot, enemy_gold - loot, played, quiet, edition),
                )
            for to, move in _MOVES[at]:
                moved = list(crew)
                moved[at], moved[to] = crew[to], card
                # A friend who is swapped takes their unused action along.
                still_ready = ready ^ (1 << to) if ready & (1 << to) else rest
                yield (
                    move,
                    Board(tuple(moved), still_ready, enemies, gold, enemy_gold, played, quiet_turns, edition),
                )
        elif not card and not played:
            for recruit in cards:
                joined = (*crew[:at], recruit, *crew[at + 1 :])
                yield (
                    _PLAYS[at][recruit],
                    Board(joined, ready | bit, enemies, gold, enemy_gold, recruit, 0, edition),
                )


def gold_in_reach(board: Board) -> int:
    """The gold value of the enemies who can be attacked without another move."""
    gold, victims = 0, _VICTIMS_IN[board.edition]
    for at, enemy in enumerate(board.enemies):
        if enemy and board.ready >> at & 1 and enemy in victims[board.crew[at]]:
            gold += board.cards[enemy].gold
    return gold


def verdict(board: Board) -> int | None:
    """If the turn ends here: 1 for a win, 0 for a draw, -1 for a loss, `None` if the game goes on."""
    if board.gold >= GOLD_TO_WIN:
        return 1
    if board.quiet_turns < BECALMED_AFTER:
        return None
    ours = board.gold, sum(map(bool, board.crew))
    theirs = board.enemy_gold, sum(map(bool, board.enemies))
    return {0: 1, None: 0, 1: -1}[leader((ours, theirs))]


def handed_over(board: Board) -> Board:
    """The board as the enemy finds it once this turn has ended."""
    ready = sum(1 << at for at, enemy in enumerate(board.enemies) if enemy)
    return Board(
        board.enemies,
        ready,
        board.crew,
        board.enemy_gold,
        board.gold,
        NOBODY,
        board.quiet_turns + 1,
        board.edition,
    )
