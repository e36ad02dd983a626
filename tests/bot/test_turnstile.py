import asyncio

from deckhand.bot import turnstile as limits
from deckhand.bot.turnstile import Turnstile
from deckhand.engine.refusal import Reason, Refusal


async def test_calls_overtake_the_edits_that_were_waiting_before_them():
    turnstile, order = Turnstile(on_refusal=lambda: None), []

    async def enter(way):
        async with getattr(turnstile, way)():
            order.append(way)

    await asyncio.gather(*(enter(way) for way in ["edit"] * 5 + ["call"] * 5))
    assert order == ["edit"] + ["call"] * 5 + ["edit"] * 4


async def test_calls_that_wait_too_long_are_refused_unbegun_and_the_line_moves_on(monkeypatch):
    refusals, begun = [], []
    turnstile = Turnstile(on_refusal=lambda: refusals.append(True))

    async def call():
        try:
            async with turnstile.call():
                begun.append(True)
        except Refusal as refusal:
            return refusal.reason

    with monkeypatch.context() as patch:
        patch.setattr(limits, "LONGEST_WAIT_SECONDS", 0)
        outcomes = await asyncio.gather(*(call() for _ in range(20)))
    assert outcomes.count(Reason.BUSY) == len(refusals) == 20 - len(begun) > 10

    assert await asyncio.gather(*(call() for _ in range(limits.MOST_CALLS))) == [None] * limits.MOST_CALLS
