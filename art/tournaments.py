"""Made-up tournaments in their telling states, with long and odd names."""

from collections.abc import Sequence
from itertools import cycle, islice

from renderer.picture import Picture
from renderer.tournament import Bout, Entrant, Finisher, Standing, bracket, final_podium, standings

_NAMES = (
    ("Anne Bonny",),
    ("xX_Dread_Pirate_Roberts_1987_Xx",),
    ("海賊", "kaizoku"),
    ("Íñigo 🦜",),
    ("W" * 32,),
    ("Жанна",),
    ("🦜",),
    ("Jo",),
    ("Calico Jack",),
    ("𝓜𝓪𝓻𝔂 𝓡𝓮𝓪𝓭",),
    ("Ching Shih",),
)


def knockout(players: int, decided: int, names: Sequence[tuple[str, ...]] = _NAMES) -> list[list[Bout]]:
    """A bracket in which the better seed has won the first `decided` matches."""
    seeds = [1]
    while len(seeds) < players:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    sides = [Entrant(names[(seed - 1) % len(names)], seed) if seed <= players else None for seed in seeds]
    rounds: list[list[Bout]] = []
    while len(sides) > 1:
        bouts = []
        for first, second in zip(sides[::2], sides[1::2], strict=True):
            winner = None if second or rounds else 0
            if first and second and decided:
                winner, decided = int(second.seed < first.seed), decided - 1
            bouts.append(Bout(first, second, winner))
        rounds.append(bouts)
        sides = [None if bout.winner is None else (bout.first, bout.second)[bout.winner] for bout in bouts]
    return rounds


def arena(players: int) -> list[Standing]:
    wins = [max(0, 12 - 2 * at) for at in range(players)]
    return [
        Standing(names, at + 1, 2 * won + at % 2, won, at % 2, at, at % 3 == 0, at % 4 == 2)
        for at, (names, won) in enumerate(zip(islice(cycle(_NAMES), players), wins, strict=True))
    ]


def tournament_pictures() -> dict[str, Picture]:
    title = "Deck Decks"
    brackets = (2, 0), (3, 0), (6, 3), (13, 2), (17, 0), (128, 30), (128, 127)
    podiums = {
        "arena": [Finisher(names, at + 1, f"+{300 // (at + 1)}") for at, names in enumerate(_NAMES[:3])],
        "knockout": [Finisher(names, min(at + 1, 3)) for at, names in enumerate(_NAMES[3:7])],
    }
    return {
        **{f"standings-{players}": standings(title, arena(players)) for players in (0, 3, 128)},
        **{f"bracket-{size}-{done}": bracket(title, knockout(size, done)) for size, done in brackets},
        **{f"podium-{name}": final_podium(title, finishers) for name, finishers in podiums.items()},
    }
