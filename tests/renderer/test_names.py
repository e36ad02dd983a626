from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from art.positions import cardopia_scenes, deckdecks_scenes
from renderer.boards import board
from renderer.lettering import can_draw
from renderer.names import drawable_name
from renderer.pixels.painting import paint
from renderer.stamps import Text
from tests.renderer.inspection import words


@pytest.mark.parametrize(
    ("nickname", "drawn"),
    [
        ("Captain_Zoë", "Captain_Zoë"),
        ("Дмитрий", "Дмитрий"),
        ("Οδυσσέας", "Οδυσσέας"),
        ("Nguyễn", "Nguyễn"),
        ("@everyone {winner}", "@everyone {winner}"),
        ("🏴‍☠️ Anne 🦜", "Anne"),
        ("𝓐𝓷𝓷𝓮", "Anne"),
        ("Ａｎｎｅ", "Anne"),
        ("B\u0336\u0321o\u0336b\u202e", "Bob"),
        ("two\nlines", "two lines"),
        ("🅿🅸🆁🅰🆃🅴 99", "PIRATE 99"),
        ("🅐🅝🅝🅔", "ANNE"),
        ("🇦 🇳 🇳", "A N N"),
        ("Anne 🇪🇸", "Anne"),
        ("🇵🇮🇷🇦🇹🇪 99", "username"),
        ("99", "99"),
        ("海賊王", "username"),
        ("海賊 Anne", "username"),
        ("قرصان", "username"),
        ("🦜🦜", "username"),
        ("\u3164", "username"),
        ("", "username"),
    ],
)
def test_a_nickname_is_drawn_or_gives_way_to_the_username(nickname, drawn):
    assert drawable_name((nickname, "username")) == drawn


def test_a_player_with_no_drawable_name_is_called_after_their_side():
    names = (("海賊", "🦜"), ())
    assert "Red Raiders" in words(board("deckdecks", replace(deckdecks_scenes()["opening"], names=names)))
    table = board("cardopia", replace(cardopia_scenes()["opening"], names=names))
    assert {"Player 1", "The Stranger"} <= set(words(table))


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(max_size=40) | st.text("Wi ЖѬﷺ™Ⅷ\u0301", min_size=20, max_size=40))
def test_any_name_fits_and_has_no_empty_boxes(nickname):
    name = drawable_name((nickname, "username"))
    assert all(map(can_draw, name))
    left, _top, right, _bottom = paint(Text(name, 34, width=218), zoom=1).image.getchannel("A").getbbox()
    assert right - left <= 218 + 4
