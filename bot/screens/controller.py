"""A player's private screen: one picture of the board and their hand, and all of their buttons."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.press import Action, Press
from bot.screens import board, match_parts
from bot.screens.game import Controls
from bot.screens.games import SCREENS
from bot.screens.markup import small, warning
from bot.screens.rules import rules_button
from bot.screens.screen import Button, Colour, Row, Screen, flow, lines
from engine.game import Seat
from engine.matches.match import Match
from renderer.language import _

LOG_ENTRIES, LOG_CHARACTERS = 8, 1800


class Panel(StrEnum):
    GAME = ""
    MORE = "more"
    RESIGN = "resign"


@dataclass(frozen=True, slots=True)
class Focus:
    """What the player is in the middle of. None of it needs to survive a restart."""

    chosen: str | None = None
    panel: Panel = Panel.GAME
    hint: str | None = None
    """A move."""
    notice: str | None = None


def controller(match: Match, seat: Seat, focus: Focus) -> Screen:
    screens, view = SCREENS[match.game.name], match.view(seat)
    chosen = focus.chosen if focus.chosen in screens.choices(view) and not match.result else None
    if match.result:
        text, rows = _over(match, view)
    elif focus.panel is Panel.MORE:
        text, rows = _more(match, seat, view)
    elif focus.panel is Panel.RESIGN:
        text, rows = _confirm_resigning(match, seat)
    else:
        text, rows = _game(match, seat, view, chosen)
    return Screen(
        lines(text, _hint(match, seat, view, focus.hint), warning(focus.notice)),
        rows,
        match_parts.picture(match, view, chosen),
    )


def _game(match: Match, seat: Seat, view: Any, chosen: str | None) -> tuple[str, tuple[Row, ...]]:
    screens, names = SCREENS[match.game.name], match_parts.names(match)
    is_to_move = seat in match.waiting_on
    last_chance = is_to_move and match.strikes[seat]
    footnotes = (match_parts.difficulty(match) or board.time_left(match), screens.reminder(view))
    text = lines(
        screens.latest(view, names),
        match_parts.computer_remark(match, view),
        screens.prompt(view, chosen) if is_to_move else screens.status(view, names),
        warning(_("Your time ran out last turn. If it does again, you forfeit.")) if last_chance else None,
        small(" ".join(filter(None, footnotes))),
        None if match.has_moved[seat] else match_parts.for_fun_notice(match),
    )
    legal = set(match.game.legal_moves(match.position, seat))
    more = _panel_button(_("More"), match, Panel.MORE)
    return text, screens.rows(view, Controls(match.id, len(match.record.moves), legal, chosen, more))


def _more(match: Match, seat: Seat, view: Any) -> tuple[str, tuple[Row, ...]]:
    screens, names = SCREENS[match.game.name], match_parts.names(match)
    log = screens.log(view, names)[-LOG_ENTRIES:]
    while sum(map(len, log)) > LOG_CHARACTERS:
        del log[0]
    hint = Button(
        _("Hint") if match.hinted or match.for_fun else _("Hint (then no gold is banked)"),
        Press(Action.HINT, match.id) if seat in match.waiting_on else None,
    )
    text = lines(
        lines(*log) or _("Nothing has happened yet."),
        small(f"{screens.scores(view, names)}. {screens.status(view, names)}"),
    )
    return text, (
        *flow(hint if match.terms.has_hints else None),
        *flow(
            _panel_button(_("Back"), match, Panel.GAME, Colour.BLUE),
            rules_button(match.game.name),
            _panel_button(_("Resign"), match, Panel.RESIGN, Colour.RED),
        ),
    )


def _confirm_resigning(match: Match, seat: Seat) -> tuple[str, tuple[Row, ...]]:
    text = (
        _("**Resign this game of {game}?** You lose, and bank nothing.")
        if match.has_moved[seat]
        else _("**Resign this game of {game}?** You have not moved yet, so the match will be void.")
    )
    # The harmless button comes last, under the finger that has just pressed Resign.
    return text.format(game=SCREENS[match.game.name].title), flow(
        Button(_("Yes, resign"), Press(Action.RESIGN, match.id), Colour.RED),
        _panel_button(_("Keep playing"), match, Panel.GAME, Colour.BLUE),
    )


def _over(match: Match, view: Any) -> tuple[str, tuple[Row, ...]]:
    latest = SCREENS[match.game.name].latest(view, match_parts.names(match))
    remark = match_parts.computer_remark(match, view) if match.position.outcome else None
    share = (
        Button(_("Share"), Press(Action.SHARE, match.id), Colour.BLUE) if not match.venue.has_board else None
    )
    rows = flow(board.rematch_button(match), share, board.replay_button(match), board.leaderboard_button())
    return lines(latest, match_parts.result(match, view), remark), rows


def _panel_button(label: str, match: Match, panel: Panel, colour: Colour = Colour.GREY) -> Button:
    return Button(label, Press(Action.PANEL, match.id, detail=panel), colour)


def _hint(match: Match, seat: Seat, view: Any, move: str | None) -> str | None:
    if match.result or move is None or move not in match.game.legal_moves(match.position, seat):
        return None
    return _("💡 Hint: {advice}.").format(advice=SCREENS[match.game.name].describe_move(view, move))
