"""A kill at a chosen step: from there on, nothing that the bot writes or sends arrives."""

from contextlib import asynccontextmanager

from sqlalchemy import select

from bot.delivery.courier import Courier
from bot.delivery.failures import DeliveryError
from engine.refusal import StorageError
from engine.store.schema import posts
from tests.loopback.profile import REALISTIC

NONCE_SECONDS = REALISTIC.nonce_seconds


class Fuse:
    """A step is a transaction, or a call to Discord. It also gives simcord the nonces that it lacks."""

    def __init__(self, world, monkeypatch):
        self.has_blown = False
        self.unstored = set()
        """The ids of posts that the database has never held."""
        self._steps_left = None
        self._world = world
        self._posts = {}
        writing, calling, post = world.database.writing, Courier.calling, Courier.post

        async def post_by_nonce(courier, channel_id, screen, nonce=None):
            at, sent = self._posts.get(nonce, (0, None))
            if world.now() - at > NONCE_SECONDS:
                self._posts[nonce] = world.now(), (sent := await post(courier, channel_id, screen, nonce))
                self.unstored.add(sent.address.message_id)
            return sent

        monkeypatch.setattr(world.database, "writing", self._step(writing, StorageError("killed")))
        monkeypatch.setattr(Courier, "calling", self._step(calling, DeliveryError(OSError())))
        monkeypatch.setattr(Courier, "post", post_by_nonce)

    def _step(self, step, error):
        @asynccontextmanager
        async def unless_blown(*arguments, **options):
            if self._steps_left == 0:
                self.has_blown = True
                raise error
            self._steps_left = self._steps_left and self._steps_left - 1
            async with step(*arguments, **options) as value:
                yield value
            async with self._world.database.reading() as connection:
                self.unstored -= set(await connection.scalars(select(posts.c.message_id)))

        return unless_blown

    @asynccontextmanager
    async def after(self, steps):
        """The bot is stopped when the block ends."""
        self._steps_left, self.has_blown, self.unstored = steps, False, set()
        yield
        await self._world.bot.features.close()
        self._steps_left = None
