import logging

import pytest

from tests.bot.world import open_world


@pytest.fixture
async def world(tmp_path, caplog):
    async with open_world(str(tmp_path / "deckhand.sqlite3")) as world:
        yield world
    # The bot answers even when it has failed, so only its log can tell.
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not [record.getMessage() for record in errors if record.exc_info]
