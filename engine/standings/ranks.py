"""Pirate ranks, which all-time gold in a server earns. Each is named after a crewmate of Deck Decks."""

GOLD_FOR_RANK = {
    "swab": 0,
    "monkey": 100,
    "lookout": 250,
    "cook": 500,
    "cutthroat": 1000,
    "bosun": 1750,
    "shipwright": 3000,
    "gunner": 5000,
    "duelist": 8000,
    "bomber": 12_000,
    "quartermaster": 18_000,
    "mate": 25_000,
}


def rank_for(gold: int) -> str:
    return [rank for rank, needed in GOLD_FOR_RANK.items() if needed <= max(gold, 0)][-1]


def next_rank(gold: int) -> str | None:
    return next((rank for rank, needed in GOLD_FOR_RANK.items() if needed > max(gold, 0)), None)


def promotion(before: int, after: int) -> str | None:
    """The rank that this rise in gold brings, if it is a new one."""
    return rank_for(after) if rank_for(after) != rank_for(before) else None
