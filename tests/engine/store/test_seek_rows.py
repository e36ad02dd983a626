"""What keeps two processes from pairing one seek twice."""

from dataclasses import replace

from engine.matches.match import Player
from engine.seeks.pairing import Pair, Seek
from engine.store import seek_rows


async def test_a_paired_seek_cannot_be_paired_again_replaced_or_cancelled(club):
    first, second, third = (Seek(str(each), 1, 1, Player(each), None, 0) for each in (1, 2, 3))
    for seek in (replace(first, id="earlier"), first, second, third):
        await seek_rows.put(club.database, seek)
    await seek_rows.pair(club.database, Pair(first, second))
    await seek_rows.pair(club.database, Pair(first, third))
    await seek_rows.put(club.database, replace(first, id="later"))
    await seek_rows.delete_unpaired(club.database, 1, second.player.id)
    stored = {seek.id: seek.pairing for seek in await seek_rows.load(club.database)}
    assert stored == {"1": "1-2", "2": "1-2", "3": None}
