import re

import pytest

from tests.bot.browser import CHROMIUM, open_demo


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_two_players_finish_a_match_in_the_browser_with_no_dropped_click_and_no_refresh(tmp_path):
    with open_demo(tmp_path) as demo:
        demo.slash("challenge", game="Cardopia", opponent="Player Two")
        demo.view_as("Player Two")
        demo.press("Accept")
        # Each takes two turns running, the end of one round and the start of the next.
        # One always lays their highest card and the other their lowest, for an early knockout.
        for name, card in [("Player One", -1), ("Player Two", 0)] * 30:
            demo.view_as(name)
            while (
                demo.with_button("More").count() and len(hand := demo.enabled(demo.with_button("More"))) > 1
            ):
                demo.press([label for label in hand if not label.startswith(("Lay", "More"))][card])
                demo.press(
                    next(label for label in demo.enabled(demo.with_button("More")) if label.startswith("Lay"))
                )
            if demo.with_button("Rematch").count():
                break

        final = demo.with_button("Rematch")
        assert final.locator("img[alt*='points']").evaluate("image => image.naturalWidth") > 0
        banked = dict(re.findall(r"(Player \w+) \+(\d+)", final.inner_text()))
        demo.press("Leaderboard")
        assert dict(re.findall(r"(Player \w+): (\d+) gold", demo.messages.last.inner_text())) == banked
        assert len(banked) == 2
