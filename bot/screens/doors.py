"""The ways into a match, which the greeting, the home and the lobby share. Each opens a private screen."""

from bot.press import Action, Press
from bot.screens.screen import Button, Colour
from renderer.language import _


def ways_to_play() -> tuple[Button, ...]:
    return (
        Button(_("Find opponent"), Press(Action.SEEK), Colour.GREEN),
        Button(_("Computer"), Press(Action.COMPUTER)),
        Button(_("Learn"), Press(Action.LEARN)),
    )


def puzzle_button() -> Button:
    return Button(_("Puzzle"), Press(Action.PUZZLE))
