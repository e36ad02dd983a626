"""Cardopia: a simultaneous duel with suit effects and fusion."""

from dataclasses import replace
from functools import partial

from engine.cardopia import computer, foresight, rules, set_up, view
from engine.cardopia.computer import judge
from engine.game import Game

CARDOPIA = Game(
    name="cardopia",
    variant="cardopia",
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
    judge=judge.weigh,
)
CARDOPIA_1 = replace(CARDOPIA, edition=1, start=partial(rules.start, edition=1))
SHOWDOWN = replace(CARDOPIA, variant="showdown", shuffle=set_up.showdown, recognises=set_up.is_showdown)
