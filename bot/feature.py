"""What a feature brings to the bot. `bot.commands.FEATURES` lists them all."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from discord import app_commands

from bot.press import Action, Press
from bot.screens.screen import Screen
from engine.store.notice_rows import Notice

if TYPE_CHECKING:
    from bot.app import App
    from bot.call import Call


@dataclass(frozen=True)
class Feature:
    commands: tuple[app_commands.Command[Any, ..., None] | app_commands.ContextMenu, ...] = ()
    buttons: Mapping[Action, Callable[["Call", Press], Awaitable[None]]] = field(default_factory=dict)
    ticks: tuple[Callable[["App"], None], ...] = ()
    """Each is called about once a second, and hands what must wait to `app.tasks`."""
    notices: Mapping[str, Callable[["App", Notice], Awaitable[Screen | None]]] = field(default_factory=dict)
    """By kind: what a notice says now, or `None` if it no longer matters."""
