"""Plans the whole of its own turn, and looks no further."""

from engine.deckdecks.computer.board import board_of, playable
from engine.deckdecks.computer.judge import Judge
from engine.deckdecks.computer.planning import ranked_plans
from engine.deckdecks.computer.weights import COMMON_SENSE
from engine.deckdecks.view import View
from engine.game import EDITIONS

_JUDGE_IN = {edition: Judge(COMMON_SENSE, edition) for edition in EDITIONS}


def choose(view: View) -> str:
    return ranked_plans(board_of(view), view.hand, playable(view), _JUDGE_IN[view.edition])[0].first_move
