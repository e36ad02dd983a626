"""Takes the README's screenshot: both games a few turns in, in the demo at a phone's width."""

import io
import re
import tempfile
from pathlib import Path

from PIL import Image

from tests.bot.browser import Demo, open_demo

TARGET = Path(__file__).parents[1] / "docs" / "images" / "demo.png"
DECK_DECKS_PRESSES, CARDOPIA_ROUNDS = 19, 4
PREFERENCES = ("[⚔💰↓]", r"(?!End turn|More|Cancel|\d$)", "End turn")


def deck_decks(demo: Demo) -> None:
    demo.press("Deck Decks")
    for pressed in range(2 * DECK_DECKS_PRESSES):
        labels = demo.enabled(demo.with_button("More"))
        label = next(label for wanted in PREFERENCES for label in labels[::-1] if re.match(wanted, label))
        demo.press(label)
        if pressed >= DECK_DECKS_PRESSES and label == "End turn":
            return


def cardopia(demo: Demo) -> None:
    demo.press("Cardopia")
    for round_number in range(1, CARDOPIA_ROUNDS + 1):
        demo.press(demo.enabled(demo.with_button("More"))[-2])
        if round_number < CARDOPIA_ROUNDS:
            demo.press(
                next(each for each in demo.enabled(demo.with_button("More")) if each.startswith("Lay"))
            )


def main() -> None:
    shots = []
    with tempfile.TemporaryDirectory() as folder, open_demo(folder, width=430, height=1000) as demo:
        for play in (deck_decks, cardopia):
            play(demo)
            demo.page.locator("#channel-name").click()
            shots.append(Image.open(io.BytesIO(demo.messages.last.screenshot())))
    left, right = shots
    both = Image.new(
        "RGB", (left.width + right.width, max(left.height, right.height) + 8), left.getpixel((40, 200))
    )
    both.paste(left)
    both.paste(right, (left.width, 0))
    both.save(TARGET, optimize=True)


if __name__ == "__main__":
    main()
