"""What a game's folder gives the renderer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from renderer.picture import Picture
from renderer.scene import Scene

V = TypeVar("V")


@dataclass(frozen=True)
class Artist(Generic[V]):
    board: Callable[[Scene[V]], Picture]
    rules_card: Callable[[int], Picture]
    """For an edition."""
