"""Ratings, by openskill's Plackett-Luce model, shown on the scale that chess players know."""

from typing import NamedTuple

from openskill.models import PlackettLuce

from engine.game import SEATS, Seat

PROVISIONAL_MATCHES = 10
_START, _POINTS_PER_MU = 1500, 40

_model = PlackettLuce()


class Rating(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma
    matches: int = 0

    @property
    def shown(self) -> int:
        return round(_START + (self.mu - _model.mu) * _POINTS_PER_MU)

    @property
    def is_provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


class RatingChange(NamedTuple):
    before: int
    after: int
    is_provisional: bool


def rated(ratings: list[Rating], winner: Seat | None) -> list[Rating]:
    """Both players' ratings after a match between them."""
    teams = [[_model.rating(rating.mu, rating.sigma)] for rating in ratings]
    after = _model.rate(teams, ranks=[float(winner not in (None, seat)) for seat in SEATS])
    return [Rating(new.mu, new.sigma, old.matches + 1) for old, [new] in zip(ratings, after, strict=True)]
