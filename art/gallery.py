"""Draw the pictures of the README and the docs: `python -m art.gallery`."""

from pathlib import Path

from art.positions import telling_pictures
from engine.deckdecks.cards import CARDS
from engine.game import NEWEST_EDITION
from renderer.deckdecks.cards import full_card
from renderer.picture import Picture
from renderer.stamps import Layer, altered, spread

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SHOWN = (
    "deckdecks-public",
    "deckdecks-controller",
    "deckdecks-crewmate-chosen",
    "deckdecks-won",
    "cardopia-public",
    "cardopia-controller",
    "cardopia-tie",
    "podium",
    "chart",
)


def crew() -> Picture:
    places = [(x, y) for y in (232, 436) for x in spread(6, 164)]
    layers = (
        Layer(
            altered(full_card(card, seat=(number + number // 6) % 2, edition=NEWEST_EDITION), scale=0.86),
            *places[number],
        )
        for number, card in enumerate(CARDS)
    )
    return Picture("deckdecks/beach", (100, 560), tuple(layers), "The twelve crewmates.")


def main() -> None:
    IMAGES.mkdir(parents=True, exist_ok=True)
    pictures = telling_pictures()
    for name, picture in {**{name: pictures[name] for name in SHOWN}, "crew": crew()}.items():
        (IMAGES / f"{name}.png").write_bytes(picture.png())


if __name__ == "__main__":
    main()
