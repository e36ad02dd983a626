"""The top three of a leaderboard, on a beach."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from renderer.alt import alt_text
from renderer.colours import CREAM, GOLD, GREY, INK
from renderer.deckdecks.cards import portrait
from renderer.deckdecks.colours import PLANK, SAND, TAR, TIMBER
from renderer.language import N_, _
from renderer.names import drawable, drawable_name
from renderer.picture import Picture
from renderer.stamps import Box, Group, Layer, Sprite, Text, group, pill


class Place(NamedTuple):
    names: tuple[str, ...]
    """The names to try, in order."""
    score: int


class _Step(NamedTuple):
    x: int
    mascot: str
    number: int

    @property
    def height(self) -> int:
        return _HEIGHTS[self.number - 1]


GROUND = 544
_HEIGHTS, _MEDALS = (262, 200, 164), (GOLD, GREY, PLANK)
STEPS = (_Step(500, "mate", 1), _Step(208, "duelist", 2), _Step(792, "monkey", 3))
_ICONS = {"gold": "deckdecks/coin", "rating": "deckdecks/swords"}
_SENTENCES = {
    "gold": N_("Place {place}: {name}, with {score} gold."),
    "rating": N_("Place {place}: {name}, rated {score}."),
}


def podium(title: str, places: Sequence[Place], unit: Literal["gold", "rating"], more: int = 0) -> Picture:
    """Equal scores stand equally high. `more` have the last of these scores too."""
    steps = list(STEPS)
    for at, place in enumerate(places[: len(steps)]):
        steps[at] = steps[at]._replace(number=1 + sum(each.score > place.score for each in places))
    layers = [
        Layer(Sprite("deckdecks/bunting-blue", 1000), 500, 112),
        Layer(pill(drawable(title) or _("Leaderboard"), 42, 720), 500, 44),
    ]
    sentences = [f"{title}."]
    for step in steps:
        layers.append(Layer(crate(step), step.x, GROUND - step.height, SAND))
    for at, (step, place) in enumerate(zip(steps, places, strict=False)):
        name = drawable_name(place.names) or _("A pirate")
        layers += _holder(at % 2, step, name, place.score, _ICONS[unit])
        sentences.append(_(_SENTENCES[unit]).format(place=step.number, name=name, score=place.score))
    if more:
        last = steps[-1]
        layers.append(Layer(pill(and_more(more), 32, 200), last.x + 40, GROUND - last.height + 16))
        sentences[-1] += f" ({and_more(more)})"
    if not places:
        sentences.append(_("Nobody is on the podium yet."))
        layers.append(Layer(Sprite("deckdecks/chest", 200), 500, GROUND - STEPS[0].height - 84))
    return Picture("deckdecks/beach", (0, 560), tuple(layers), alt_text(sentences))


def and_more(count: int) -> str:
    return _("and {count} more").format(count=count)


def crate(step: _Step) -> Group:
    """Its top is at the point where it is put."""
    middle = step.height // 2
    boards = (Layer(Box(256, 4, 0, TIMBER), 0, y) for y in range(50, step.height - 20, 38))
    return group(
        Layer(Box(284, step.height, 10, TIMBER, border=5), 0, middle),
        Layer(Box(256, step.height - 28, 4, PLANK, border=3), 0, middle),
        *boards,
        Layer(Box(64, 64, 32, _MEDALS[step.number - 1], border=5), -104, 12),
        Layer(Text(str(step.number), 46, INK), -104, 12),
    )


def _holder(side: int, step: _Step, name: str, score: int, icon: str) -> Iterator[Layer]:
    top = GROUND - step.height
    y = top + step.height // 2 + 16
    yield Layer(portrait(step.mascot, side, 200), step.x + 6, top - 99)
    yield Layer(Box(264, 102, 14, TAR, border=4), step.x, y, PLANK)
    yield Layer(Text(name, 37, CREAM, width=240), step.x, y - 23, TAR)
    yield Layer(Sprite(icon, 38), step.x - 20 - 11 * min(len(str(score)), 7), y + 22, TAR)
    yield Layer(Text(str(score), 42, GOLD, width=156), step.x + 24, y + 22, TAR)
