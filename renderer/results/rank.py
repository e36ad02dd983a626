"""A profile's picture: the crewmate whose rank a player holds, beside their ratings if they have any."""

from collections.abc import Sequence
from dataclasses import replace

from engine.standings.ranks import GOLD_FOR_RANK, next_rank, rank_for
from renderer.alt import alt_text
from renderer.colours import CREAM, GOLD
from renderer.deckdecks.cards import portrait
from renderer.deckdecks.colours import TAR
from renderer.deckdecks.words import card_name
from renderer.language import _
from renderer.picture import Picture
from renderer.results.chart import Line, rating_chart
from renderer.stamps import Box, Layer, altered, on, pill


def rank_picture(gold: int, ratings: Sequence[Line] = ()) -> Picture:
    rank = rank_for(gold)
    alt = _("A portrait of the rank: {rank}.").format(rank=card_name(rank))
    if ratings:
        chart = rating_chart(ratings, right=650)
        badge = (
            Layer(portrait(rank, 0, 280), 815, 250),
            Layer(pill(card_name(rank), 38, 290), 815, 405),
            *_progress(gold, 815, 468, 270),
        )
        return replace(chart, layers=(*chart.layers, *on(CREAM, badge)), alt=alt_text([alt, chart.alt]))
    layers = [Layer(portrait(rank, 0, 300), 190, 390), Layer(pill(card_name(rank), 54, 420), 570, 350)]
    layers += _progress(gold, 570, 440, 400)
    if coming := next_rank(gold):
        layers.append(Layer(altered(portrait(coming, 0, 170), faded=True), 880, 430))
    return Picture("deckdecks/beach", (220, 560), tuple(layers), alt_text([alt]))


def _progress(gold: int, x: int, y: int, width: int) -> list[Layer]:
    """The way from this rank to the next."""
    start, coming = GOLD_FOR_RANK[rank_for(gold)], next_rank(gold)
    share = (gold - start) / (GOLD_FOR_RANK[coming] - start) if coming else 1
    filled = 20 + round(share * (width - 32))
    return [
        Layer(Box(width, 32, 16, TAR, border=3), x, y),
        Layer(Box(filled, 20, 10, GOLD), x - (width - 12 - filled) // 2, y, TAR),
    ]
