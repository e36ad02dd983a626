"""The podium at a tournament's end."""

from collections.abc import Sequence
from typing import NamedTuple

from renderer.colours import CREAM, GOLD
from renderer.deckdecks.cards import portrait
from renderer.deckdecks.colours import PLANK, SAND, TAR
from renderer.language import _
from renderer.names import drawable
from renderer.picture import Picture
from renderer.results.podium import GROUND, STEPS, and_more, crate
from renderer.stamps import Box, Layer, Sprite, Text, altered, on, spread
from renderer.tournament.beach import CROWN, SHORE, beach, name_of


class Finisher(NamedTuple):
    names: tuple[str, ...]
    place: int
    note: str = ""
    """A few words under the name, already translated, such as the points or the prize."""


def final_podium(title: str, finishers: Sequence[Finisher]) -> Picture:
    """`finishers` are best first. Those who share a place share its step, and only three are drawn."""
    layers: list[Layer] = []
    sentences = []
    for at, step in enumerate(STEPS):
        if not (holders := [each for each in finishers if each.place == step.number]):
            continue
        top = GROUND - step.height
        y = top + step.height // 2 + 16
        names = [name_of(each.names) for each in holders]
        second = (
            names[1]
            if len(names) == 2
            else and_more(len(names) - 1)
            if names[1:]
            else drawable(holders[0].note)
        )
        lines = [Text(names[0], 42, CREAM, width=244)]
        if second:
            lines.append(Text(second, 42, CREAM if names[1:] else GOLD, width=244))
        layers += (
            Layer(crate(step), step.x, top, SAND),
            Layer(portrait(step.mascot, at % 2, 200), step.x + 6, top - 99),
            Layer(Box(264, 102, 14, TAR, border=4), step.x, y, PLANK),
            *on(
                TAR,
                (
                    Layer(text, step.x, row)
                    for text, row in zip(lines, spread(len(lines), 45, y), strict=True)
                ),
            ),
        )
        if step.number == 1:
            layers.append(Layer(altered(Sprite(CROWN, 96), tilt=-14), step.x + 112, top + 6))
        for name, holder in zip(names, holders, strict=True):
            text = _("Champion: {name}") if step.number == 1 else _("Place {place}: {name}")
            told = text.format(place=step.number, name=name)
            sentences.append(f"{told}, {holder.note}." if holder.note else f"{told}.")
    if not layers:
        layers.append(Layer(Sprite("deckdecks/chest", 200), 500, 440))
        sentences.append(_("Nobody is on the podium yet."))
    return beach(title, SHORE, layers, sentences)
