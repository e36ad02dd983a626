"""Find opponent. None of this names a channel, except to those who can see it."""

from collections.abc import Sequence
from enum import StrEnum

from bot.press import Action, Press
from bot.screens.games import SCREENS
from bot.screens.markup import channel_mention, countdown, mention, small, warning
from bot.screens.match.board import play_button, time_left
from bot.screens.match.match_parts import bold_name, plain_name
from bot.screens.matchmaking.challenge import PACE_NAMES
from bot.screens.matchmaking.doors import solo_button
from bot.screens.screen import Button, Colour, Row, Screen, flow, lines
from engine.game import Seat, other
from engine.matches.match import Match, Player
from engine.matches.pace import Pace
from engine.seeks.pairing import Seek
from renderer.language import _

MOST_CHALLENGES_SHOWN = 3
LONGEST_NAME_ON_A_BUTTON = 16


class Step(StrEnum):
    OPEN = ""
    WANT = "want"
    WAIT = "wait"
    """Although there is an open challenge."""
    TAKE = "take"
    ACCEPT = "accept"
    CANCEL = "cancel"


def _press(step: Step, *details: str | None) -> Press:
    return Press(Action.SEEK, step, detail=",".join(each or "" for each in details))


def _title(game: str | None) -> str:
    return SCREENS[game].title if game else _("any game")


def _against(player: Player, press: Press) -> Button:
    name = plain_name(player)
    if len(name) > LONGEST_NAME_ON_A_BUTTON:
        name = name[: LONGEST_NAME_ON_A_BUTTON - 1] + "…"
    return Button(_("Play {name}").format(name=name), press, Colour.GREEN)


def wish(seek: Seek) -> str:
    return _("{player} wants to play {game}.").format(player=bold_name(seek.player), game=_title(seek.game))


def take_button(seek: Seek) -> Button:
    return _against(seek.player, _press(Step.TAKE, seek.id, seek.game))


def who_waits(seeks: Sequence[Seek], challenges: Sequence[Match]) -> tuple[str, tuple[Row, ...]]:
    """A line and a button for each. Seeks that could meet have met, so there is at most one for each game."""
    said, buttons = [wish(seek) for seek in seeks], [take_button(seek) for seek in seeks]
    for match in challenges[:MOST_CHALLENGES_SHOWN]:
        challenger = match.players[match.challenger]
        text = _("{player} has an open challenge to {game} in {channel}.").format(
            player=bold_name(challenger),
            game=_title(match.game.name),
            channel=channel_mention(match.channel_id),
        )
        casual = "" if match.terms.has_stakes else " · " + _("casual")
        said.append(f"{text} {_(PACE_NAMES[match.pace])}{casual}")
        buttons.append(_against(challenger, _press(Step.ACCEPT, match.id)))
    return lines(*said), flow(*buttons)


def pace_note(pace: Pace) -> str | None:
    return small(_("Found matches are rated. Pace: {pace}.").format(pace=_(PACE_NAMES[pace])))


def which_game(seeks: Sequence[Seek], challenges: Sequence[Match], pace: Pace, notice: str | None) -> Screen:
    text, rows = who_waits(seeks, challenges)
    games = [Button(each.title, _press(Step.WANT, game), Colour.BLUE) for game, each in SCREENS.items()]
    return Screen(
        lines(
            _("### Find opponent"),
            text,
            _("Choose a game, and I will call you when someone in this server wants it too."),
            pace_note(pace),
            warning(notice),
        ),
        (*rows, *flow(*games, Button(_("Any game"), _press(Step.WANT)))),
    )


def challenges_first(challenges: Sequence[Match], game: str | None) -> Screen:
    text, rows = who_waits((), challenges)
    return Screen(text, (*rows, *flow(Button(_("Wait for someone else"), _press(Step.WAIT, game)))))


def waiting(own: Seek, seeks: Sequence[Seek], challenges: Sequence[Match], *, may_ping: bool) -> Screen:
    others, rows = who_waits(seeks, challenges)
    search, stop = own_search(own)
    text = lines(
        _("### Looking for an opponent"),
        search,
        _("I will call you in {channel} when someone comes. Meanwhile, you can play the computer.").format(
            channel=channel_mention(own.channel_id)
        ),
        None if may_ping else warning(_("Your pings are off, so watch that channel for the call.")),
        others,
    )
    solo = solo_button(own.game or next(iter(SCREENS)), colour=Colour.BLUE)
    return Screen(text, (*rows, *flow(solo, stop)))


def own_search(own: Seek) -> tuple[str, Button]:
    """For the home."""
    text = _("You are waiting to play {game}. The search ends {when}.")
    stop = Button(_("Stop waiting"), _press(Step.CANCEL))
    return text.format(game=_title(own.game), when=countdown(own.until)), stop


def cancelled() -> Screen:
    again = Button(_("Find opponent"), _press(Step.OPEN), Colour.GREEN)
    return Screen(_("You are no longer waiting for an opponent."), flow(again))


def found(match: Match, seat: Seat) -> Screen:
    """In place of `waiting`."""
    text = _("Your match of {game} against {opponent} is ready.").format(
        game=_title(match.game.name), opponent=bold_name(match.players[other(seat)])
    )
    return Screen(text, flow(play_button(match)))


def summons(match: Match, seat: Seat, *, may_ping: bool) -> Screen:
    """Public, in a channel whose readers may not see the match. So it says neither where nor against whom."""
    player = match.players[seat]
    text = _("{player}, your match of {game} is ready.").format(
        player=mention(player.id) if may_ping else bold_name(player), game=_title(match.game.name)
    )
    text = f"{text} {time_left(match)}" if seat in match.waiting_on else text
    return Screen(text, flow(play_button(match)), pings=(player.id,) if may_ping else ())
