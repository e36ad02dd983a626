"""The picture of each game."""

from dataclasses import replace
from textwrap import wrap
from typing import Any

from deckhand.renderer.picture import Picture
from deckhand.renderer.scene import Scene


def board(game: str, scene: Scene[Any]) -> Picture:
    text = ascii(replace(scene, view=replace(scene.view, log=())))
    return Picture(tuple(wrap(text, 160)), text[:1024])


def rules_card(game: str) -> Picture:
    return Picture((game,), game)


def warm_up() -> None:
    """Fill the caches."""
