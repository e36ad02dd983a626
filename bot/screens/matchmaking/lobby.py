"""A server's lobby, and its call for a role."""

from collections.abc import Sequence

from bot.press import Action, Press
from bot.screens.games import SCREENS
from bot.screens.markup import channel_mention, role_mention, small
from bot.screens.match.board import leaderboard_button
from bot.screens.match.match_parts import names
from bot.screens.matchmaking.doors import puzzle_button, ways_to_play
from bot.screens.matchmaking.seek import pace_note, take_button, who_waits, wish
from bot.screens.screen import Button, Screen, flow, lines
from engine.matches.match import Match
from engine.matches.pace import Pace
from engine.seeks.pairing import Seek
from renderer.language import _
from renderer.results.podium import and_more

MOST_MATCHES_SHOWN = 5


def lobby(seeks: Sequence[Seek], challenges: Sequence[Match], live: Sequence[Match], pace: Pace) -> Screen:
    """It has no scores, since Discord allows an old message few edits."""
    waiting, rows = who_waits(seeks, challenges)
    more = len(live) - MOST_MATCHES_SHOWN
    text = lines(
        _("### Lobby"),
        waiting or _("Nobody is waiting. Press **Find opponent** to be the first."),
        pace_note(pace),
        _("**Being played**") if live else None,
        *map(_being_played, live[:MOST_MATCHES_SHOWN]),
        small(and_more(more)) if more > 0 else None,
    )
    # The ways in come first, so that they keep their places while people come and go.
    return Screen(
        text,
        (
            *flow(
                *ways_to_play(),
                puzzle_button(),
                Button(_("My matches"), Press(Action.HOME)),
                leaderboard_button(),
            ),
            *rows,
        ),
    )


def _being_played(match: Match) -> str:
    first, second = names(match)
    return _("{first} against {second}, {game}, in {channel}").format(
        first=first,
        second=second,
        game=SCREENS[match.game.name].title,
        channel=channel_mention(match.channel_id),
    )


def role_call(role_id: int, seek: Seek) -> Screen:
    return Screen(f"{role_mention(role_id)} {wish(seek)}", flow(take_button(seek)), role_pings=(role_id,))
