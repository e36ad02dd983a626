"""Pictures and their alt text take their numbers from the view, whatever was drawn before."""

from dataclasses import replace

import pytest

from art.positions import deckdecks_scenes, play, with_whole_deck_in_hand
from engine.deckdecks.rules import Crewmate
from engine.game import EDITIONS
from engine.games import edition_of
from renderer.boards import board, rules_card
from renderer.cardopia.colours import ROSE
from renderer.scene import Scene
from renderer.stamps import Box

GUNNER = {1: "Gunner 7/3/6", 2: "Gunner 7/5/8"}


@pytest.mark.parametrize("place", ["lane", "hand", "large hand"])
def test_a_crewmate_shows_its_editions_figures(place):
    view = with_whole_deck_in_hand(deckdecks_scenes()["full"].view)
    crew = (Crewmate("gunner") if place == "lane" else None, *[None] * 4)
    hand = {"lane": (), "hand": ("gunner",), "large hand": view.hand}[place]
    view = replace(view, hand=hand, log=(), gangs=tuple(replace(gang, crew=crew) for gang in view.gangs))
    first, second = (board("deckdecks", Scene(replace(view, edition=edition))) for edition in EDITIONS)
    assert GUNNER[1] in first.alt and GUNNER[2] in second.alt
    assert first.png() != second.png()


def test_the_rules_card_shows_its_editions_gunner():
    first, second = (rules_card("deckdecks", edition) for edition in EDITIONS)
    assert "defence 3" in first.alt and "defence 5" in second.alt
    assert first.png() != second.png()


def test_the_life_bars_begin_full(edition):
    view = edition_of("cardopia", edition).view(next(play("cardopia", 0, edition)), None)
    stamps = [layer.stamp for layer in board("cardopia", Scene(view)).layers]
    assert stamps.count(Box(110, 16, 8, ROSE)) == 2
