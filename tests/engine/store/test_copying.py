import asyncio
from contextlib import aclosing

import pytest

from engine.refusal import StorageError
from engine.store.copying import back_up, copy
from engine.store.database import Database
from tests.engine.club import ANN, CAT, open_club


async def test_a_backup_taken_during_play_restores_to_one_moment(club, tmp_path):
    live = await club.start(channel_id=2)
    won = await club.won_by_resignation()
    backup = tmp_path / "backup.sqlite3"
    await asyncio.gather(back_up(club.database, backup), club.won_by_resignation(CAT, ANN))

    async with open_club(str(backup)) as restored:
        assert await restored.matches.get(won.id) == won
        [(finished,)] = await restored.rows("SELECT count(*) FROM matches WHERE ending IS NOT NULL")
        assert await restored.rows("SELECT count(*) FROM ledger") == [(2 * finished,)]
        assert (await restored.play_out(await restored.matches.get(live.id))).result


async def test_a_backup_never_overwrites_a_file(club, tmp_path):
    (precious := tmp_path / "precious").write_text("mine")
    with pytest.raises(StorageError, match="already exists"):
        await back_up(club.database, precious)
    assert precious.read_text() == "mine"


async def test_a_copy_goes_only_into_an_empty_database(postgres, tmp_path):
    async with open_club(str(tmp_path / "a")) as club, aclosing(Database(postgres.new_database())) as target:
        won = await club.won_by_resignation()
        steps = []
        totals = await copy(club.database, target, lambda *step: steps.append(step))
        assert (totals["matches"], totals["gold in ledger"]) == (1, sum(won.banked))
        assert steps[-1][0] == steps[-1][1]
        with pytest.raises(StorageError, match="not empty"):
            await copy(club.database, target)
