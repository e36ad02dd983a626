"""The podium and the rating chart."""

import discord
import pytest

from renderer.language import speaking
from renderer.lettering import can_draw
from renderer.results.chart import Line, rating_chart
from renderer.results.podium import Place, podium
from tests.renderer.inspection import decoded, places, words

PLACES = (Place(("Anne",), 1234567), Place(("海賊", "jack"), 50), Place(("🦜",), 0))
NOON = 1_790_000_000.0


@pytest.mark.parametrize("count", range(4))
def test_a_podium_shows_as_many_places_as_are_taken(count):
    picture = podium("Gold 🪙 in Deck Decks and Cardopia, all time", PLACES[:count], "gold")
    shown = [("Anne", "1234567"), ("jack", "50"), ("A pirate", "0")]
    assert decoded(picture)
    assert "Gold in Deck Decks and Cardopia, all time" in words(picture)
    for place, (name, score) in enumerate(shown):
        assert ({name, score} <= set(words(picture))) == (place < count)
        assert (f"{name}, with {score} gold" in picture.alt) == (place < count)


@pytest.mark.parametrize(
    ("scores", "numbers"), [((90, 90, 50), "113"), ((90, 50, 50), "122"), ((9, 9, 9), "111")]
)
def test_equal_scores_stand_equally_high(scores, numbers):
    picture = podium("Best", [Place(("Anne",), score) for score in scores], "gold")
    assert "".join(text for text in words(picture) if text in "123") == numbers
    heights = [y for _x, y in places(picture, "coin")]
    assert len(set(zip(heights, scores, strict=True))) == len(set(heights)) == len(set(scores))


def test_a_chart_can_be_drawn_in_any_of_discords_locales():
    for locale in discord.Locale:
        with speaking(locale.value):
            picture = rating_chart([Line("Cardopia", ((NOON, 1500),))])
        assert all(map(can_draw, "".join(words(picture)))), locale


def test_a_podium_tells_ratings_from_gold():
    assert podium("Best", PLACES, "rating") != podium("Best", PLACES, "gold")
    assert "jack, rated 50" in podium("Best", PLACES, "rating").alt


@pytest.mark.parametrize(
    "points",
    [
        [(NOON, 1500)],
        [(NOON, 1500), (NOON, 1500)],
        [(NOON, -40), (NOON + 1e8, 3900)],
        [(NOON + 3600 * match, 1500 + match * 7 % 90) for match in range(500)],
    ],
    ids=["one point", "no change", "wild", "five hundred"],
)
def test_a_chart_has_room_for_any_history(points):
    picture = rating_chart([Line("Cardopia", tuple(points))])
    ratings = [rating for _time, rating in points]
    rules = [int(text) for text in words(picture) if text.lstrip("-").isdigit()]
    assert len(picture.png()) <= 90_000
    assert min(rules) < min(ratings) <= max(ratings) < max(rules)
    assert len(rules) <= 6
    assert f"to {ratings[-1]} now; lowest {min(ratings)}, highest {max(ratings)}" in picture.alt
