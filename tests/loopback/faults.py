"""The ways in which a call can go wrong, and plans for when they do."""

from enum import Enum, auto
from typing import NamedTuple


class Route(Enum):
    LOGIN = auto()
    COMMANDS = auto()
    ANSWER = auto()
    """An interaction's own response."""
    TOKEN = auto()
    """Any later call with an interaction's token."""
    CHANNEL = auto()


class Fault(NamedTuple):
    status: int | None = None
    """Without one, the call succeeds."""
    code: int = 0
    delay: float = 0
    is_applied: bool = False
    """The call takes effect, although it is reported to have failed."""


UNAUTHORIZED = Fault(401)
FORBIDDEN = Fault(403, 50013)
RATE_LIMITED = Fault(429)
UNAVAILABLE = Fault(503)
APPLIED_BUT_FAILED = Fault(502, is_applied=True)
UNKNOWN_CHANNEL = Fault(404, 10003)
UNKNOWN_MESSAGE = Fault(404, 10008)
UNKNOWN_WEBHOOK = Fault(404, 10015)
UNKNOWN_INTERACTION = Fault(404, 10062)
ALREADY_ANSWERED = Fault(400, 40060)
INVALID_FORM = Fault(400, 50035)
EXPIRED_TOKEN = Fault(401, 50027)

_ANYWHERE = (RATE_LIMITED, UNAVAILABLE, Fault(500), APPLIED_BUT_FAILED)
_POSSIBLE = {
    Route.LOGIN: _ANYWHERE,
    Route.COMMANDS: _ANYWHERE,
    Route.ANSWER: (*_ANYWHERE, UNKNOWN_INTERACTION),
    Route.TOKEN: (*_ANYWHERE, FORBIDDEN, UNKNOWN_WEBHOOK, UNKNOWN_MESSAGE),
    Route.CHANNEL: (*_ANYWHERE, FORBIDDEN, UNKNOWN_MESSAGE),
}


class FaultError(Exception):
    def __init__(self, fault):
        super().__init__(fault)
        self.fault = fault


class Call(NamedTuple):
    """What a plan is asked about. It gives a fault, or `None`."""

    route: Route
    method: str
    message: object
    """The message that the call is to change, if there is one."""


def never(call):
    return None


def at_random(random, share):
    def plan(call):
        if random.random() >= share:
            return None
        possible = [each for each in _POSSIBLE[call.route] if call.message or each != UNKNOWN_MESSAGE]
        return random.choice(possible)

    return plan


class OnMessage:
    """A plan for the calls that change one message: these faults in turn, and then none."""

    def __init__(self, message, faults):
        self.calls = 0
        self._message = message
        self._faults = iter(faults)

    def __call__(self, call):
        if call.message is not self._message:
            return None
        self.calls += 1
        return next(self._faults, None)
