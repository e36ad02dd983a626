"""The top of an arena's standings."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from renderer.colours import CREAM, GOLD, GREY, INK
from renderer.deckdecks.colours import PLANK, TAR
from renderer.language import _
from renderer.picture import Picture
from renderer.results.podium import and_more
from renderer.stamps import Box, Layer, Sprite, Text, on, pill
from renderer.tournament.beach import SWORDS, beach, name_of

MOST_ROWS = 8
_FIRST_ROW, _PITCH = 190, 72
_MEDALS = {1: GOLD, 2: GREY, 3: PLANK}
_RECORD, _POINTS = 716, 880


class Standing(NamedTuple):
    names: tuple[str, ...]
    place: int
    points: int
    wins: int = 0
    draws: int = 0
    losses: int = 0
    is_playing: bool = False
    is_paused: bool = False


def standings(title: str, table: Sequence[Standing]) -> Picture:
    """`table` is everyone, best first."""
    shown, more = table[:MOST_ROWS], len(table) - MOST_ROWS
    layers = [Layer(pill(_("W–D–L"), 28, 160), _RECORD, 132), Layer(pill(_("Points"), 28, 136), _POINTS, 132)]
    y = _FIRST_ROW
    for standing in shown:
        layers += _row(standing, y)
        y += _PITCH
    sentences = [*map(_sentence, shown)]
    if more > 0:
        layers.append(Layer(pill(and_more(more), 34, 300), 500, y - 6))
        sentences.append(f"({and_more(more)})")
        y += 56
    if not table:
        sentences.append(_("Nobody has joined yet."))
        layers = [
            Layer(Sprite("deckdecks/chest", 200), 500, 440),
            Layer(pill(sentences[0], 42, 640), 500, 260),
        ]
    return beach(title, y - 16, layers, sentences)


def _row(standing: Standing, y: int) -> Iterator[Layer]:
    medal = _MEDALS.get(standing.place, CREAM) if standing.points else CREAM
    name = Text(name_of(standing.names), 44, GREY if standing.is_paused else CREAM, width=450, align="left")
    record = f"{standing.wins}–{standing.draws}–{standing.losses}"
    yield Layer(Box(900, 66, 16, TAR, border=4), 510, y)
    yield Layer(Box(66, 66, 33, medal, border=5), 70, y)
    yield Layer(Text(str(standing.place), 42, INK, width=50), 70, y, medal)
    parts = [
        Layer(name, 118, y),
        Layer(Text(record, 36, GREY, width=156), _RECORD, y),
        Layer(Text(str(standing.points), 50, GOLD, width=120), _POINTS, y),
    ]
    if standing.is_playing:
        parts.append(Layer(SWORDS, 602, y))
    elif standing.is_paused:
        parts += (Layer(Box(11, 32, 3, GREY), x, y) for x in (593, 611))
    yield from on(TAR, parts)


def _sentence(standing: Standing) -> str:
    text = _("Place {place}: {name}, points {points}, won {wins}, drawn {draws}, lost {losses}")
    doing = _("playing") if standing.is_playing else _("paused") if standing.is_paused else None
    told = text.format(name=name_of(standing.names), **standing._asdict())
    return f"{told}, {doing}." if doing else f"{told}."
