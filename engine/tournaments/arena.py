"""An arena's scores, and whom it pairs next."""

from collections import Counter
from dataclasses import dataclass

from engine.tournaments.tournament import Entrant, Outcome, Phase, Presence, Tournament

POINTS_FOR_A_WIN, POINTS_FOR_A_DRAW = 2, 1


@dataclass(slots=True)
class Score:
    entrant: Entrant
    wins: int = 0
    draws: int = 0
    losses: int = 0
    last_scored_in: int = 0

    @property
    def points(self) -> int:
        return POINTS_FOR_A_WIN * self.wins + POINTS_FOR_A_DRAW * self.draws


def table(tournament: Tournament) -> list[Score]:
    """Best first: by points, wins and fewer losses, and then by who last scored in the earlier match."""
    scores = {entrant.number: Score(entrant) for entrant in tournament.entrants}
    for pairing in tournament.pairings:
        for number in pairing.seats if pairing.outcome and not pairing.is_annulled else ():
            score = scores[number]
            if pairing.winner == number:
                score.wins, score.last_scored_in = score.wins + 1, pairing.number
            elif pairing.outcome is Outcome.DRAW:
                score.draws, score.last_scored_in = score.draws + 1, pairing.number
            else:
                score.losses += 1
    listed = (score for score in scores.values() if not score.entrant.is_gone)
    best_first = sorted(listed, key=lambda s: (-s.points, -s.wins, s.losses, s.last_scored_in))
    if tournament.phase is not Phase.OVER:
        return best_first
    # Someone who was never there can win on no-shows, but does not finish above anyone who was.
    played = tournament.really_played
    return sorted(best_first, key=lambda score: score.entrant.number not in played)


def places(tournament: Tournament) -> dict[int, int]:
    """By entrant's number. It takes a point to have one."""
    return {each.entrant.number: at for at, each in enumerate(table(tournament), 1) if each.points}


def pair(tournament: Tournament) -> Tournament:
    """With a new pairing for everyone who can have one."""
    present = {each.number for each in tournament.entrants if each.presence is Presence.IN}
    free = present - {number for pairing in tournament.under_way for number in pairing.seats}
    for pairing in tournament.pairings:
        if pairing.outcome is Outcome.TO_REPLAY and present.issuperset(pairing.seats):
            if free.issuperset(pairing.seats):
                tournament = tournament.with_pairing(pairing._replace(outcome=Outcome.ANNULLED))
                tournament = tournament.paired(pairing.seats)
            free -= set(pairing.seats)
    led = Counter(pairing.seats[0] for pairing in tournament.pairings)
    led.subtract(pairing.seats[1] for pairing in tournament.pairings)
    # Whoever has yet to make a move goes first, so that their absence shows.
    played = tournament.really_played
    for couple in _couples(tournament, free, may_repeat=len(present) == 2):
        first, second = sorted(couple, key=lambda number: (number in played, led[number]))
        tournament = tournament.paired((first, second))
    return tournament


def _couples(tournament: Tournament, free: set[int], *, may_repeat: bool) -> list[tuple[int, int]]:
    points = {score.entrant.number: score.points for score in table(tournament)}
    last = {number: pairing for pairing in tournament.pairings for number in pairing.seats}

    def may_meet(one: int, another: int) -> bool:
        latest = (last[each].seats for each in (one, another) if each in last)
        return may_repeat or not any(one in seats and another in seats for seats in latest)

    # Whoever was paired longest ago chooses first, so that nobody is the odd one out for ever.
    queue = sorted(free, key=lambda number: (last[number].number if number in last else -1, number))
    couples, left_over = [], []
    while queue:
        one = queue.pop(0)
        if rivals := [(abs(points[e] - points[one]), at) for at, e in enumerate(queue) if may_meet(one, e)]:
            couples.append((one, queue.pop(min(rivals)[1])))
        else:
            left_over.append(one)
    # Two who have just met need not wait if another couple can take one each.
    for at, (one, another) in reversed(list(enumerate(couples))) if len(left_over) == 2 else ():
        for third, fourth in (left_over, left_over[::-1]):
            if may_meet(one, third) and may_meet(another, fourth):
                return [*couples[:at], (one, third), (another, fourth), *couples[at + 1 :]]
    return couples
