"""Deck Decks: two pirate gangs fight in lanes for 50 gold."""

from dataclasses import replace
from functools import partial

from engine.deckdecks import computer, foresight, judging, rules, set_up, view
from engine.game import Game

DECK_DECKS = Game(
    name="deckdecks",
    variant="deckdecks",
    edition=2,
    shuffle=set_up.shuffle,
    classic=set_up.classic,
    start=partial(rules.start, edition=2),
    legal_moves=rules.legal_moves,
    apply=rules.apply,
    view=view.view,
    timeout_move=rules.timeout_move,
    is_stale=rules.is_stale,
    summary=rules.summary,
    choose=computer.choose,
    foresee=foresight.foresee,
    tallies=lambda position: [gang.gold for gang in position.gangs],
    forced_move=rules.forced_move,
    judge=judging.weigh,
)
DECK_DECKS_1 = replace(DECK_DECKS, edition=1, start=partial(rules.start, edition=1))
SKIRMISH = replace(DECK_DECKS, variant="skirmish", shuffle=set_up.skirmish, recognises=set_up.is_skirmish)
