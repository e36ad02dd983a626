"""Cardopia: a simultaneous duel with suit effects and fusion."""

from dataclasses import replace
from functools import partial

from engine.cardopia import computer, foresight, rules, view
from engine.cardopia.computer import judge
from engine.game import Game, Judge

CARDOPIA = Game(
    name="cardopia",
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
    judge=Judge(judge.chance, judge.weigh),
)
CARDOPIA_2 = replace(CARDOPIA, edition=2, start=partial(rules.start, edition=2))
