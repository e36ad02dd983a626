"""A screen as the arguments of discord.py's calls."""

from typing import Any, NamedTuple

import discord

from bot.delivery.layout import layout, plain_buttons
from bot.screens.screen import Screen


class Payload(NamedTuple):
    screen: Screen
    files: list[discord.File] | None
    """`None` leaves the message's picture as it is."""

    def for_sending(self) -> dict[str, Any]:
        screen = self.screen
        if (screen.pings or screen.role_pings) and not self.files:
            # A mention among components would reach a phone as a notification with no words.
            return {"content": screen.text, "view": plain_buttons(screen), **self._mentions()}
        return {"view": layout(screen), **self._mentions(), **({"files": self.files} if self.files else {})}

    def for_editing(self) -> dict[str, Any]:
        """An edit calls nobody, so it turns a plain message into components."""
        files = {} if self.files is None else {"attachments": self.files}
        return {"content": None, "view": layout(self.screen), **self._mentions(), **files}

    def _mentions(self) -> dict[str, Any]:
        """Passed on every call, because edits of these messages skip the client's default."""
        users = [discord.Object(user_id) for user_id in self.screen.pings]
        roles = [discord.Object(role_id) for role_id in self.screen.role_pings]
        allowed = discord.AllowedMentions(
            everyone=False, users=users, roles=roles or False, replied_user=False
        )
        return {"allowed_mentions": allowed}
