"""Each game's screens, by the game's name."""

from typing import Any

from bot.screens import cardopia, deckdecks
from bot.screens.game import GameScreens

SCREENS: dict[str, GameScreens[Any]] = {"deckdecks": deckdecks.SCREENS, "cardopia": cardopia.SCREENS}
