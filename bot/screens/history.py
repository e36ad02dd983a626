"""/history, and the replay viewer."""

from dataclasses import replace

from bot.press import IN_PLACE, Action, Press
from bot.screens import match_parts
from bot.screens.games import SCREENS
from bot.screens.markup import countdown, literal, mention, small
from bot.screens.paging import pager
from bot.screens.screen import Attachment, Button, Menu, Option, Screen, lines
from engine.game import Seat
from engine.matches.match import Match, Player
from engine.standings.career import DRAW, LOSS, WIN, History, PastMatch
from renderer.language import N_, _

_OUTCOMES = {
    WIN: N_("Won {game} against {opponent}"),
    LOSS: N_("Lost {game} to {opponent}"),
    DRAW: N_("Tied {game} with {opponent}"),
}


def history(member: Player, page: History) -> Screen:
    # No name is stored for someone who has never played, but Discord shows a mention as one.
    name = match_parts.bold_name(member) if member.name else mention(member.id)
    heading = _("### Matches of {player}").format(player=name)
    if not page.matches:
        return Screen(lines(heading, _("No finished matches here yet.")))
    listed, options = [], []
    for number, match in enumerate(page.matches, start=1):
        gold = _("for fun") if match.for_fun else _("{gold} gold").format(gold=f"+{match.gold}")
        summary = _summary(match, f"**{literal(_opponent(match))}**")
        listed.append(f"`{number}.` {summary} · {gold} · {countdown(match.ended_at)}")
        options.append(Option(f"{number}. {_summary(match, _opponent(match))}"[:100], match.id))
    rows = (
        Menu(_("Watch a replay"), Press(Action.REPLAY), tuple(options)),
        *pager(Press(Action.HISTORY, str(member.id), detail=IN_PLACE), page.number, page.last_number),
    )
    return Screen(lines(heading, *listed), rows)


def _opponent(match: PastMatch) -> str:
    return (
        match_parts.computer_title(match.game, match.level)
        if match.level
        else match_parts.plain_name(match.opponent)
    )


def _summary(match: PastMatch, opponent: str) -> str:
    return _(_OUTCOMES[match.outcome]).format(game=SCREENS[match.game].title, opponent=opponent)


def replay(match: Match, step: int, seat: Seat | None) -> Screen:
    """A finished match after `step` moves, as `seat` saw it."""
    screens, names, moves = SCREENS[match.game.name], match_parts.names(match), match.export().moves
    step = min(step, len(moves))
    positions = list(replace(match.record, moves=moves[:step]).positions())
    by_clock = tuple(move for move in match.clock_moves if move.at < step)
    then = (
        match
        if step == len(moves)
        else replace(match, position=positions[-1], clock_moves=by_clock, result=None)
    )
    view = then.view(seat)

    progress = _("Move {step} of {moves}").format(step=step, moves=len(moves))
    if step:
        mover, move = moves[step - 1]
        ran_out = by_clock and by_clock[-1].at == step - 1
        told = _("ran out of time") if ran_out else screens.tell_move(then.view(mover), move)
        progress += f" · {names[mover]}: {told}"
    text = lines(
        match_parts.latest(then, view),
        match_parts.result(match, view) if then.result else None,
        small(progress),
    )

    def jump(label: str, to: int) -> Button:
        possible = to != step and 0 <= to <= len(moves)
        return Button(label, Press(Action.REPLAY, match.id, to, IN_PLACE) if possible else None)

    rows = (
        (jump("⏮", 0), jump("◀", step - 1), jump("▶", step + 1), jump("⏭", len(moves))),
        (Button(_("Get the record"), Press(Action.RECORD, match.id)),),
    )
    return Screen(text, rows, match_parts.picture(then, view))


def record(match: Match) -> Screen:
    file = Attachment(f"{match.game.name}-{match.id}.json", match.export().to_json().encode())
    return Screen(_("The record of this match. `deckhand replay` reads it."), attachment=file)
