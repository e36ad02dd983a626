"""The Stranger's few odd lines. They draw on public facts alone."""

from engine.cardopia.cards import JOKER
from engine.cardopia.rules import FULL_LIFE
from engine.cardopia.view import View
from engine.game import other
from engine.matches.match import COMPUTER_SEAT
from renderer.language import _

CRUSHING_MARGIN = 9
LOW_LIFE = 8
"""Out of `FULL_LIFE`, and the same share of any other total."""


def name() -> str:
    return _("The Stranger")


def remark(view: View) -> str | None:
    if view.outcome:
        if view.outcome.winner is None:
            return _("Even. Then neither of us may leave. I will put the kettle on.")
        if view.outcome.winner == COMPUTER_SEAT:
            return _("Leave your shadow on the chair. It has earned a rest.")
        return _("Take it. I only ever win it back from you yesterday.")
    if not view.last_confrontation:
        return _("Sit. The chair has been asking about you.")

    mine, yours = (view.last_confrontation.showings[seat] for seat in (COMPUTER_SEAT, other(COMPUTER_SEAT)))
    if mine.card == JOKER:
        return _("My cousin. He does not get out much.")
    if yours.card == JOKER:
        return _("Oh. He told me he was busy tonight.")
    if mine.damage and view.players[COMPUTER_SEAT].life <= LOW_LIFE * view.full_life // FULL_LIFE:
        return _("Do go on. I have another life in my other coat.")
    if mine.margin >= CRUSHING_MARGIN:
        return _("That one was yours, in a kinder room.")
    if yours.margin >= CRUSHING_MARGIN:
        return _("Ah. I felt that in the wallpaper.")
    if view.last_confrontation.winner is None:
        return _("Stop thinking my thoughts. They are not dry yet.")
    return None
