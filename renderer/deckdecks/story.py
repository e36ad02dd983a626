"""The marks that the latest turn leaves on the deck."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from engine.deckdecks.events import Event, Moved, Played, Plundered, Sank
from engine.deckdecks.rules import BECALMED_AFTER
from engine.deckdecks.view import View
from engine.game import Seat

_WARN_OF_CALM_WITHIN = 4


@dataclass(slots=True)
class Story:
    seat: Seat = 0
    newcomer: int | None = None
    """The lane where the crewmate that was played stands now."""
    steps: set[tuple[int, int]] = field(default_factory=set)
    """Each lane that a crewmate left, with the lane that it went to."""
    victims: dict[int, str] = field(default_factory=dict)
    takings: dict[int, int] = field(default_factory=dict)
    """The gold won in each lane that was attacked, by sinking and plunder together."""
    plunder: int = 0

    def gold_change(self, seat: Seat) -> int:
        return sum(self.takings.values()) if seat == self.seat else -self.plunder


def story_of(turn: Iterable[Event]) -> Story:
    story = Story()
    for event in turn:
        story.seat = event.seat
        match event:
            case Played(lane=lane):
                story.newcomer = lane
            case Moved(lane=lane, to_lane=to_lane):
                story.steps.add((lane, to_lane))
                if event.swapped_with:
                    story.steps.add((to_lane, lane))
                if story.newcomer in (lane, to_lane):
                    story.newcomer = to_lane if story.newcomer == lane else lane
            case Sank(lane=lane):
                story.victims[lane] = event.victim
                story.takings[lane] = event.gold
            case Plundered(lane=lane):
                story.takings[lane] = story.takings.get(lane, 0) + event.gold
                story.plunder += event.gold
    return story


def calm_countdown(view: View) -> int | None:
    """The turns until the game is becalmed, this one included, once they are few enough to warn of."""
    turns = view.last_eventful_turn + BECALMED_AFTER - view.turn + 1
    return turns if turns <= _WARN_OF_CALM_WITHIN else None
