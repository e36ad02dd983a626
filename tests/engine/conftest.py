import pytest

from tests.engine.club import open_club


@pytest.fixture
async def club(location, tmp_path):
    async with open_club(location, tmp_path) as club:
        yield club
