"""The demo's first message."""

from bot.press import Action, Press
from bot.screens.games import SCREENS
from bot.screens.screen import Button, Colour, Screen, flow, lines
from renderer.language import _


def welcome() -> Screen:
    text = lines(
        _("### Welcome aboard"),
        _("Start with a match against the computer: press a game below."),
        _("Then try two players: type `/challenge`, and change **Viewing as** at the top to take each side."),
        _("`/rules` teaches either game, and `/leaderboard` shows the gold."),
    )
    buttons = (Button(each.title, Press(Action.SOLO, game), Colour.GREEN) for game, each in SCREENS.items())
    return Screen(text, flow(*buttons))
