"""A bot that nobody is playing gives its memory back, since small hosts allow little."""

import ctypes
import sys

from bot.delivery.courier import Courier
from engine.workers import IDLE_SECONDS
from renderer.pixels.cutouts import CUTOUTS, empty_caches


def rest_if_idle(courier: Courier) -> None:
    if CUTOUTS and courier.clock() - courier.drew_at >= IDLE_SECONDS:
        empty_caches()
        # glibc keeps what is freed until it is asked for it.
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)
