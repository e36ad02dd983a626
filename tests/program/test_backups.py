"""Scheduled backups, with a clock that the test moves."""

import asyncio

import pytest

from deckhand.backups import Backups
from engine.refusal import StorageError
from tests.engine.club import NOON, open_club

HOUR = 3600


def hours_in(folder):
    return [file.name.split("T")[-1][:2] for file in sorted(folder.glob("*Z.bak"))]


async def test_the_newest_are_kept_across_restarts_and_processes_and_one_is_restored(location, tmp_path):
    folder = tmp_path / "backups"
    async with open_club(location) as club:

        async def two_new_processes_look(hours):
            looks = (Backups(club.database, folder, HOUR, keep=2) for _ in range(2))
            await asyncio.gather(*(each.take_if_due(NOON + hours * HOUR) for each in looks))
            return hours_in(folder)

        assert await two_new_processes_look(0) == ["12"]
        [first] = folder.glob("*.bak")
        own, partial = folder / "mine.bak", folder / f"{first.name}.123.partial"
        own.touch()
        partial.touch()
        assert await two_new_processes_look(0.9) == ["12"]
        assert await two_new_processes_look(1) == ["12", "13"]
        match = await club.start("cardopia")
        assert await two_new_processes_look(5) == ["13", "17"]
    assert own.exists() and not partial.exists()

    async with open_club(str(max(folder.glob("*Z.bak")))) as restored:
        assert (await restored.matches.get(match.id)).record == match.record
        assert (await restored.play_out(match)).result


async def test_a_wrong_clock_or_a_failure_never_costs_the_only_backup(tmp_path):
    folder, file = tmp_path / "backups", tmp_path / "deckhand.sqlite3"
    async with open_club(str(file)) as club:
        backups = Backups(club.database, folder, HOUR, keep=1)
        await backups.take_if_due(NOON + 9 * HOUR)
        await backups.take_if_due(NOON)
        assert hours_in(folder) == ["12"]

        with pytest.raises(StorageError, match="cannot use"):
            await Backups(club.database, file / "backups", HOUR, keep=1).take_if_due(NOON)
        file.unlink()
        with pytest.raises(StorageError):
            await backups.take_if_due(NOON + HOUR)
        assert hours_in(folder) == ["12"]
