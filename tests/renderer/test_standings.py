"""The podium and the rating chart."""

import pytest

from renderer.chart import Line, rating_chart
from renderer.podium import Place, podium
from tests.renderer.inspection import decoded, words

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
