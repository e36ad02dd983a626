"""A player's private screen: one picture of the board and their hand, and all of their buttons."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from bot.press import Action, Press
from bot.screens import board, match_parts
from bot.screens.game import Controls
from bot.screens.games import SCREENS
from bot.screens.markup import channel_mention, literal, small, warning
from bot.screens.rules import rules_button
from bot.screens.screen import Button, Colour, Menu, Option, Row, Screen, flow, lines
from engine.game import Seat
from engine.matches.match import Match
from renderer.language import _

LOG_ENTRIES, LOG_CHARACTERS = 8, 1800
MOST_TO_CHOOSE_FROM = 25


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
        lines(
            text,
            None if match.result else _stakes(match, seat, view),
            _hint(match, seat, view, focus.hint),
            warning(focus.notice),
        ),
        rows,
        match_parts.picture(match, view, chosen),
    )


def _stakes(match: Match, seat: Seat, view: Any) -> str:
    """What a player must not miss, whichever panel is open."""
    last_chance = seat in match.waiting_on and match.strikes[seat]
    footnotes = (
        match_parts.difficulty(match) or board.time_left(match),
        SCREENS[match.game.name].reminder(view),
    )
    return lines(
        warning(_("Your time ran out last turn. If it does again, you forfeit.")) if last_chance else None,
        small(" ".join(filter(None, footnotes))),
        match_parts.for_fun_notice(match),
    )


def _game(match: Match, seat: Seat, view: Any, chosen: str | None) -> tuple[str, tuple[Row, ...]]:
    screens, names = SCREENS[match.game.name], match_parts.names(match)
    is_to_move = seat in match.waiting_on
    text = lines(
        match_parts.latest(match, view),
        match_parts.computer_remark(match, view),
        screens.prompt(view, chosen) if is_to_move else screens.status(view, names),
    )
    legal = set(match.game.legal_moves(match.position, seat))
    more = _panel_button(_("More"), match, Panel.MORE)
    return text, screens.rows(view, Controls(match.id, len(match.record.moves), legal, chosen, more))


def _more(match: Match, seat: Seat, view: Any) -> tuple[str, tuple[Row, ...]]:
    screens, names = SCREENS[match.game.name], match_parts.names(match)
    log = screens.log(view, names, match.turns_run_out)[-LOG_ENTRIES:]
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
        _("**Resign this game of {game} against {opponent}?** You lose, and bank nothing.")
        if match.has_moved[seat]
        else _("**Resign this game of {game} against {opponent}?** You have not moved, so it will be void.")
    )
    # The harmless button comes last, under the finger that has just pressed Resign.
    opponent = literal(match_parts.opponent_name(match, seat))
    return text.format(game=SCREENS[match.game.name].title, opponent=opponent), flow(
        Button(_("Yes, resign"), Press(Action.RESIGN, match.id), Colour.RED),
        _panel_button(_("Keep playing"), match, Panel.GAME, Colour.BLUE),
    )


def which_to_resign(matches: Sequence[Match], user_id: int) -> Screen:
    listed, options = [], []
    for number, match in enumerate(matches[:MOST_TO_CHOOSE_FROM], start=1):
        label = _("{game} against {opponent}").format(
            game=SCREENS[match.game.name].title,
            opponent=match_parts.opponent_name(match, match.seat_of(user_id)),
        )
        place = f" · {channel_mention(match.channel_id)}" if match.venue.has_board else ""
        listed.append(f"`{number}.` {literal(label)}{place}")
        options.append(Option(f"{number}. {label}"[:100], match.id))
    menu = Menu(_("Choose a match"), Press(Action.PANEL, detail=Panel.RESIGN), tuple(options))
    return Screen(lines(_("**Which match do you want to resign?**"), *listed), (menu,))


def _over(match: Match, view: Any) -> tuple[str, tuple[Row, ...]]:
    latest = match_parts.latest(match, view)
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
