"""/history, and a match's record."""

from bot.games import title_of
from bot.match.screens import match_parts
from bot.match.screens.replay import replay
from bot.press import IN_PLACE, Action, Press
from bot.screens.markup import countdown, literal, mention, small
from bot.screens.paging import pager
from bot.screens.screen import Attachment, Menu, Option, Screen, lines
from engine.games import GAMES
from engine.matches.match import Match, Player
from engine.standings.career import DRAW, LOSS, WIN, History, PastMatch
from renderer.language import N_, _

__all__ = ["history", "record", "replay"]

_OUTCOMES = {
    WIN: N_("Won {game} against {opponent}"),
    LOSS: N_("Lost {game} to {opponent}"),
    DRAW: N_("Tied {game} with {opponent}"),
}


def history(member: Player, page: History, *, is_partial: bool = False) -> Screen:
    # No name is stored for someone who has never played, but Discord shows a mention as one.
    name = match_parts.bold_name(member) if member.name else mention(member.id)
    heading = _("### Matches of {player}").format(player=name)
    if is_partial:
        heading = lines(heading, small(_("Only those against you, and those shown in this chat.")))
    if page.has_sealed and not page.number:
        heading = lines(heading, small(_("Today's deal stays secret until the day is over.")))
    if not page.matches:
        return Screen(lines(heading, None if page.has_sealed else _("No finished matches here yet.")))
    listed, options = [], []
    for number, match in enumerate(page.matches, start=1):
        gold = _("for fun") if match.for_fun else _("{gold} gold").format(gold=f"+{match.gold}")
        summary = _summary(match, f"**{literal(_opponent(match))}**")
        listed.append(f"`{number}.` {summary} · {gold} · {countdown(match.ended_at)}")
        options.append(Option(f"{number}. {_summary(match, _opponent(match))}"[:100], match.id))
    judged = tuple(each for each, match in zip(options, page.matches, strict=True) if GAMES[match.game].judge)
    rows = (
        *([Menu(_("Review a match"), Press(Action.REVIEW), judged)] if judged else []),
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
    return _(_OUTCOMES[match.outcome]).format(game=title_of(match.variant), opponent=opponent)


def record(match: Match) -> Screen:
    file = Attachment(f"{match.game.name}-{match.id}.json", match.export().to_json().encode())
    return Screen(_("The record of this match. `deckhand replay` reads it."), attachment=file)
