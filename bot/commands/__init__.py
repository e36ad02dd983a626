"""Slash commands and buttons. Each reads its options, calls the engine and delivers a screen."""

import logging
from typing import Any

import discord
from discord import app_commands

from bot.call import Call, answer, answered
from bot.commands import (
    career,
    challenge,
    greeting,
    home,
    leaderboard,
    learn,
    lobby,
    play,
    privacy,
    puzzle,
    review,
    rules,
    seasons,
    seek,
    settings,
    solo,
    tournament,
    tournament_upkeep,
)
from bot.press import parse_press
from bot.screens.refusals import Declined, unknown_button
from renderer.language import _

FEATURES = [
    each.FEATURE
    for each in (
        home,
        greeting,
        challenge,
        seek,
        lobby,
        tournament,
        tournament_upkeep,
        solo,
        puzzle,
        play,
        leaderboard,
        seasons,
        career,
        review,
        rules,
        settings,
        privacy,
        learn,
    )
]
_BUTTONS = {action: handler for feature in FEATURES for action, handler in feature.buttons.items()}

log = logging.getLogger(__name__)


class _Tree(app_commands.CommandTree[Any]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        """Reached when Discord still offers a command as an older version registered it."""

        async def decline(call: Call) -> None:
            raise Declined(_("I did not understand that command. Reload Discord and try again."))

        log.warning("a command was not understood: %s", error)
        await answer(interaction, decline)


def tree(client: discord.Client) -> app_commands.CommandTree[Any]:
    """Its commands are for servers. `bot.registration` offers some of them anywhere."""
    built = _Tree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    for feature in FEATURES:
        for command in feature.commands:
            built.add_command(command)
    return built


@answered
async def press(call: Call) -> None:
    pressed = parse_press(call.custom_id)
    if pressed is None:
        raise unknown_button()
    await _BUTTONS[pressed.action](call, pressed)
