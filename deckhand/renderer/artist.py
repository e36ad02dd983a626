"""What a game's folder gives the renderer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from deckhand.renderer.picture import Picture
from deckhand.renderer.scene import Scene

V = TypeVar("V")


@dataclass(frozen=True)
class Artist(Generic[V]):
    board: Callable[[Scene[V]], Picture]
    rules_card: Callable[[], Picture]
