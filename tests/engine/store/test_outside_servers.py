"""What players have outside servers: who sees it, and how long it is kept."""

from engine.days import DAY_SECONDS
from engine.game import Level
from engine.matches import referee
from engine.matches.uptime import Shard
from engine.matches.venue import NO_SERVER
from engine.servers import Servers
from engine.store import careers, match_rows, personal
from engine.store.careers import Onlooker
from tests.engine.club import ANN, BOB, CAT, GUILD, export_of

CHAT, OTHER_CHAT = 1, 2
ONLY_SHARD = Shard(0, 1)


async def duel(club, winner, loser, chat=CHAT):
    return await club.won_by_resignation(winner, loser, guild_id=NO_SERVER, channel_id=chat)


async def lost_solo(club, player):
    match = await club.solo(Level.EASY, "cardopia", player, NO_SERVER)
    match = await club.act(match, 0, f"play {match.view(0).hand[0]}")
    return await club.matches.change(match.id, referee.resign, player.id)


async def take_roll(club):
    """As after a restart. Gives the players who are still known outside servers."""
    await Servers(club.database).take_roll(ONLY_SHARD, {GUILD}, club.now)
    await Servers(club.database).erase_idle_outside(club.now)
    [known, *others] = [
        {user_id for (user_id,) in await club.rows(f"SELECT user_id FROM {table} WHERE guild_id = 0")}
        for table in ("members", "ledger", "standings")
    ]
    assert all(each == known for each in others)
    return known


async def test_another_sees_only_their_own_matches_and_what_their_chat_was_shown(club):
    async def seen(by, chat):
        page = await careers.history(club.database, NO_SERVER, ANN.id, 0, Onlooker(by.id, chat))
        return {match.id for match in page.matches}

    with_bob, with_cat = await duel(club, ANN, BOB), await duel(club, ANN, CAT, OTHER_CHAT)
    solo = await lost_solo(club, ANN)

    assert await seen(BOB, CHAT) == await seen(BOB, 3) == {with_bob.id}
    assert await seen(CAT, CHAT) == {with_bob.id, with_cat.id}
    await match_rows.sharing(solo.id).set(club.database)
    assert await seen(BOB, CHAT) == {with_bob.id, solo.id}
    assert await seen(CAT, OTHER_CHAT) == {with_cat.id}


async def test_it_is_in_no_season_and_on_no_servers_leaderboard(club):
    await lost_solo(club, ANN)

    assert await club.rows("SELECT DISTINCT guild_id, season FROM standings") == [(NO_SERVER, "")]


async def test_a_player_keeps_it_until_a_year_after_their_last_match_there(club):
    old = await duel(club, ANN, BOB)
    await lost_solo(club, ANN)
    in_a_server = await club.won_by_resignation(ANN, BOB)
    assert await take_roll(club) == {ANN.id, BOB.id}
    club.now += 364 * DAY_SECONDS
    await lost_solo(club, BOB)
    assert await take_roll(club) == {ANN.id, BOB.id}

    club.now += 2 * DAY_SECONDS
    assert await take_roll(club) == {BOB.id}
    anns = await export_of(club.database, ANN.id)
    assert [match["id"] for match in anns["matches"]] == [in_a_server.id]
    assert [row["guild_id"] for row in anns["members"] + anns["ledger"]] == [GUILD, GUILD]
    [_solo, kept] = (await careers.history(club.database, NO_SERVER, BOB.id, 0)).matches
    assert (kept.id, kept.opponent.name) == (old.id, "")

    club.now += 364 * DAY_SECONDS
    assert await take_roll(club) == set()
    assert await match_rows.ids_where(club.database) == [in_a_server.id]


async def test_an_unfinished_match_keeps_it_however_long_the_bot_was_down(club):
    await lost_solo(club, ANN)
    await club.solo(Level.EASY, "deckdecks", ANN, NO_SERVER)
    club.now += 400 * DAY_SECONDS

    assert await take_roll(club) == {ANN.id}


async def test_a_match_there_goes_when_both_players_have_deleted_their_data(club):
    match = await duel(club, ANN, BOB)

    await personal.erase(club.database, ANN.id, club.now)
    assert await match_rows.exists(club.database, match.id)
    await personal.erase(club.database, BOB.id, club.now)
    assert not await match_rows.exists(club.database, match.id)
