"""Deck Decks: two pirate gangs fight in lanes for 50 gold."""

from dataclasses import replace
from functools import partial

from engine.deckdecks import computer, foresight, judging, rules, view
from engine.game import Game, Judge

DECK_DECKS = Game(
    name="deckdecks",
    shuffle=rules.shuffle,
    reshuffle=rules.reshuffle,
    start=rules.start,
    legal_moves=rules.legal_moves,
    apply=rules.apply,
    view=view.view,
    timeout_move=rules.timeout_move,
    is_stale=rules.is_stale,
    summary=rules.summary,
    choose=computer.choose,
    foresee=foresight.foresee,
    forced_move=rules.forced_move,
    judge=Judge(judging.chance, judging.weigh),
)
DECK_DECKS_2 = replace(DECK_DECKS, edition=2, start=partial(rules.start, edition=2))
