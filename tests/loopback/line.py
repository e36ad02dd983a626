"""The way between the bot and Discord: its delay, and an uplink that requests share."""

import asyncio
import time
from dataclasses import dataclass

HEADER_BYTES = 400
LOOK_EVERY_SECONDS = 0.02
"""How soon an upload that has begun, or has been given up, changes the others' shares."""


def delays(latency, random):
    """There and back. They are uneven, so that calls overtake each other in both directions."""
    if not latency:
        return 0, 0
    whole, share = random.uniform(*latency), random.uniform(0.25, 0.75)
    return whole * share, whole * (1 - share)


def has_hung_up(http):
    return http.transport is None or http.transport.is_closing()


@dataclass(eq=False)
class _Upload:
    http: object
    bits_left: float
    has_arrived: asyncio.Future


class Uplink:
    def __init__(self):
        self.aborted = 0
        self._uploads = []
        self._rate = self._timer = None
        self._shared_at = 0.0

    async def carry(self, http, size, rate):
        """False if the client gave up before the last byte."""
        self._share_out()
        upload = _Upload(http, (size + HEADER_BYTES) * 8, asyncio.get_running_loop().create_future())
        self._uploads.append(upload)
        self._rate = rate
        self._share_out()
        return await upload.has_arrived

    def _share_out(self):
        now = time.monotonic()
        bits = (now - self._shared_at) * self._rate if self._uploads else 0
        self._shared_at = now
        # The shortest first, so that what it does not need goes to the others.
        sharing, self._uploads = sorted(self._uploads, key=lambda upload: upload.bits_left), []
        for index, upload in enumerate(sharing):
            sent = min(upload.bits_left, bits / (len(sharing) - index))
            upload.bits_left -= sent
            bits -= sent
            if upload.has_arrived.cancelled() or has_hung_up(upload.http):
                self.aborted += 1
                if not upload.has_arrived.cancelled():
                    upload.has_arrived.set_result(False)
            elif upload.bits_left:
                self._uploads.append(upload)
            else:
                upload.has_arrived.set_result(True)
        if self._timer:
            self._timer.cancel()
        if self._uploads:
            soonest = self._uploads[0].bits_left * len(self._uploads) / self._rate
            wait = min(soonest, LOOK_EVERY_SECONDS)
            self._timer = asyncio.get_running_loop().call_later(wait, self._share_out)
