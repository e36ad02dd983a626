"""Keeps released module names working: `deckhand.engine.think` is the very module `engine.think`."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

_ONCE_NESTED = ("bot", "engine", "renderer", "migrations", "language")
_TO_THE_PROGRAM = ("cli", "demo", "login", "logs", "operator", "serve", "settings")
_TO_MATCHES = ("match", "opponent", "pace", "referee", "result", "rewards", "timekeeper", "uptime")
_MOVED = {
    **{f"bot.{name}": f"deckhand.{name}" for name in _TO_THE_PROGRAM},
    **{f"engine.{name}": f"engine.matches.{name}" for name in _TO_MATCHES},
    **{f"bot.commands.{name}": f"bot.matchmaking.{name}" for name in ("admission", "seating")},
    **{f"bot.screens.{name}": f"bot.screens.match.{name}" for name in ("board", "controller")},
    **{
        f"bot.screens.{name}": f"bot.screens.standings.{name}"
        for name in ("history", "leaderboard", "profile")
    },
    **{f"renderer.{name}": f"renderer.pixels.{name}" for name in ("cache", "cutouts", "painting", "png")},
    **{f"renderer.{name}": f"renderer.results.{name}" for name in ("chart", "podium")},
    "bot.metrics": "bot.delivery.metrics",
    "bot.monitoring": "deckhand.metrics_port",
    "bot.screens.challenge": "bot.screens.matchmaking.challenge",
    "bot.screens.telling": "bot.screens.match.match_parts",
    "bot.screens.welcome": "bot.screens.matchmaking.greeting",
    "bot.storage": "deckhand.opening",
    "bot.tables.room": "bot.tables.tables",
    "bot.turnstile": "bot.delivery.turnstile",
    "engine.ratings": "engine.standings.ratings",
    "engine.seasons": "engine.standings.seasons",
    "engine.store.group_commit": "engine.store.match_rows",
    "engine.store.notes": "engine.store.bot_facts",
    "language": "renderer.language",
}


def _todays_name(name: str) -> str:
    """`from deckhand.bot import cli` asks for `bot.cli`, so that is an old name too."""
    nested = name.removeprefix("deckhand.")
    if nested.partition(".")[0] not in _ONCE_NESTED or name == "language":
        return name
    old = next((each for each in _MOVED if f"{nested}.".startswith(f"{each}.")), None)
    return _MOVED[old] + nested.removeprefix(old) if old else nested


class _OldNames:
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        today = _todays_name(name)
        return ModuleSpec(name, self) if today != name and find_spec(today) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_todays_name(module.__name__))


def install() -> None:
    # First, or the usual finder would load a second copy from the parent package's folder.
    sys.meta_path.insert(0, _OldNames())
