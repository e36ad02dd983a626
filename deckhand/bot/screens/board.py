"""The public messages of a match. They are built from the spectators' view alone."""

from deckhand.bot.press import Action, Press
from deckhand.bot.screens import telling
from deckhand.bot.screens.games import SCREENS
from deckhand.bot.screens.markup import countdown, mention, small
from deckhand.bot.screens.rules import rules_button
from deckhand.bot.screens.screen import Button, Colour, Screen, flow, lines
from deckhand.engine.game import Seat
from deckhand.engine.match import Match
from deckhand.language import _
from deckhand.renderer.picture import Picture


def live(match: Match, picture: Picture) -> Screen:
    screens, view, names = SCREENS[match.game.name], match.view(None), telling.names(match)
    text = lines(
        f"{screens.status(view, names)} {time_left(match)}",
        screens.latest(view, names),
        small(screens.scores(view, names)),
        telling.for_fun_notice(match),
    )
    return Screen(text, flow(play_button(match), rules_button(match.game.name)), picture)


def final(match: Match) -> Screen:
    screens, view, names = SCREENS[match.game.name], match.view(None), telling.names(match)
    again = (
        Button(_("Play the computer"), Press(Action.SOLO, match.game.name, detail=match.level), Colour.GREEN)
        if match.level
        else rematch_button(match)
    )
    text = lines(telling.result(match, view), screens.latest(view, names), small(screens.scores(view, names)))
    return Screen(text, flow(again, leaderboard_button()), telling.picture(match, view))


def ping(match: Match, seat: Seat) -> Screen:
    user_id = match.players[seat].id
    text = _("{player}, it is your move in {game}.").format(
        player=mention(user_id), game=SCREENS[match.game.name].title
    )
    return Screen(f"{text} {time_left(match)}", flow(play_button(match)), pings=(user_id,))


def time_left(match: Match) -> str:
    return _("Time runs out {when}.").format(when=countdown(match.deadline))


def play_button(match: Match) -> Button:
    return Button(_("Play"), Press(Action.PLAY, match.id), Colour.GREEN)


def rematch_button(match: Match) -> Button:
    return Button(_("Rematch"), Press(Action.REMATCH, match.id), Colour.GREEN)


def leaderboard_button() -> Button:
    return Button(_("Leaderboard"), Press(Action.LEADERBOARD))
