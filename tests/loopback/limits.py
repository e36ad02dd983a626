"""Rate limits. Discord documents the headers and the global limit; the other sizes are only reported."""

import time
from dataclasses import dataclass
from typing import NamedTuple

from tests.loopback.faults import Fault, FaultError, Route


class Limit(NamedTuple):
    calls: int
    seconds: float


GLOBAL, FOR_A_CHANNEL, FOR_A_TOKEN = Limit(50, 1), Limit(5, 5), Limit(5, 2)


@dataclass
class Window:
    resets_at: float
    remaining: int


class Limits:
    def __init__(self):
        self.windows = {}

    def wait_for(self, key, limit):
        """Count a call. If it is one too many, the seconds until there is room."""
        now, window = time.monotonic(), self.windows.get(key)
        if window is None or window.resets_at <= now:
            window = self.windows[key] = Window(now + limit.seconds, limit.calls)
        if not window.remaining:
            return round(window.resets_at - now + 0.001, 3)
        window.remaining -= 1
        return None

    def check(self, call, headers):
        """Add the route's headers to `headers`, and refuse a call that is over a limit."""
        if call.route not in (Route.ANSWER, Route.TOKEN) and (wait := self.wait_for("global", GLOBAL)):
            raise FaultError(Fault(429, retry_after=wait, scope="global"))
        if call.route is Route.TOKEN and call.interaction:
            bucket, owner, limit = "token", call.interaction, FOR_A_TOKEN
        elif call.route in (Route.CHANNEL, Route.THREAD) and call.channel:
            bucket, owner, limit = call.action, call.channel, FOR_A_CHANNEL
        else:
            return
        wait = self.wait_for((bucket, owner.id), limit)
        window = self.windows[bucket, owner.id]
        reset_after = window.resets_at - time.monotonic() + 0.001
        headers |= {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit.calls),
            "X-RateLimit-Remaining": str(window.remaining),
            "X-RateLimit-Reset": f"{time.time() + reset_after:.3f}",
            "X-RateLimit-Reset-After": f"{reset_after:.3f}",
        }
        if wait:
            raise FaultError(Fault(429, retry_after=wait))
