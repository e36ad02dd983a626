import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.bot.browser import CHROMIUM, open_demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

ZONE = "Asia/Kathmandu"


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """One for all, since it is slow to open. Each test has players of its own."""
    with open_demo(tmp_path_factory.mktemp("demo"), width=390, height=844, touch=True, zone=ZONE) as opened:
        yield opened


def test_two_players_finish_a_match_in_the_browser_with_no_dropped_click_and_no_refresh(demo):
    demo.view_as("Player One")
    demo.slash("challenge", game="Cardopia", opponent="Player Two")
    demo.view_as("Player Two")
    demo.press("Accept")
    # Each takes two turns running, the end of one round and the start of the next.
    # One always lays their highest card and the other their lowest, for an early knockout.
    for name, card in [("Player One", -1), ("Player Two", 0)] * 30:
        demo.view_as(name)
        while demo.with_button("More").count() and len(hand := demo.enabled(demo.with_button("More"))) > 1:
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
    demo.messages.last.locator(".select-trigger").click()
    demo.act(demo.page.get_by_role("option", name="Rating · Cardopia · All time").click)
    expect(demo.messages.last).to_contain_text("A ? marks a rating")

    demo.press("Review")
    # A short match's review can be done before anyone looks.
    assert re.search("Going over every turn|Review for Player", demo.messages.last.inner_text())
    # A review gives way to every other process, the other tests included.
    expect(demo.messages.last).to_contain_text("Review for Player", timeout=180_000)


def test_on_a_phone_it_is_a_chat_that_scrolls_counts_down_and_remembers_the_player(demo):
    page = demo.page
    assert page.locator("#toolbar :is(button, select, summary):visible").count() == 1
    assert page.locator("#viewer-picker option").count() == 8
    assert page.locator("#channel-timeline").bounding_box()["height"] > 700

    demo.view_as("Player Three")
    demo.slash("challenge", game="Deck Decks", opponent="Player Four")
    demo.view_as("Player Four")
    page.reload()
    expect(page.locator("#viewer-picker option:checked")).to_have_text("Player Four")
    demo.settle()
    demo.press("Accept")

    countdown = page.locator("time.discord-timestamp").last
    page.clock.set_fixed_time(datetime.fromisoformat(countdown.get_attribute("datetime")).timestamp() - 7)
    expect(countdown).to_have_text("in 7 seconds")

    more = demo.with_button("More").get_by_role("button", name="More")
    expect(more).to_be_in_viewport()
    demo.drag(200, 300, down_by=400)
    expect(more).not_to_be_in_viewport()


def test_a_menu_does_not_inherit_the_pick_of_the_one_that_was_in_its_place(demo):
    demo.slash("settings")
    demo.press("Lobby")
    expect(demo.messages.last).to_contain_text("Post the lobby in a channel")


def test_after_tomorrow_a_countdown_goes_by_the_bots_clock(demo):
    demo.slash("tomorrow")
    demo.slash("daily")
    expect(demo.messages.last).to_contain_text("Next deal in 24 hours")
    # The page writes it once, and the demo's own script then keeps it.
    demo.page.wait_for_timeout(600)
    assert "Next deal in 24 hours" in demo.messages.last.inner_text()


def test_a_short_phone_shows_the_lessons_board_a_long_commands_send_and_its_own_time(demo):
    page = demo.page
    page.set_viewport_size({"width": 390, "height": 664})
    demo.view_as("Player Eight")
    demo.press("Learn")
    demo.press("Deck Decks")
    expect(demo.messages.last.locator("img[alt*='lane']")).to_be_in_viewport(ratio=0.95)
    expect(demo.messages.last.get_by_role("button", name="Leave")).to_be_in_viewport(ratio=1)

    sent = page.locator(".message-header time").last
    local = datetime.fromisoformat(sent.get_attribute("datetime")).astimezone(ZoneInfo(ZONE))
    expect(sent).to_contain_text(f"{local.hour % 12 or 12}:{local:%M}")

    demo.compose("solo", game="Deck Decks", level="Normal")
    expect(page.locator("#send-message")).to_be_in_viewport(ratio=1)
