"""Ratings, seasons, corrections, resets and deletions, on both databases."""

import asyncio
import json

import pytest

from engine.game import Level
from engine.matches.uptime import Shard
from engine.refusal import Refusal
from engine.servers import Servers
from engine.standings.places import Ranking
from engine.standings.ratings import Rating, rated
from engine.store import careers, corrections, personal, server_rows
from engine.store.leaderboard import page, winners
from engine.store.schema import guilds
from tests.engine.club import ANN, BOB, CAT, GUILD, export_of

DAY = 24 * 3600


async def scores(club, *ranking, **options):
    found = await page(club.database, Ranking(GUILD, *ranking, **options), 0, ANN.id)
    return {standing.player.name: standing.score for standing in found.standings}


async def assert_gold_is_the_ledgers_sum(club):
    assert await club.rows(
        "SELECT user_id, sum(gold) FROM ledger GROUP BY 1 HAVING sum(gold) != 0 ORDER BY 1"
    ) == await club.rows(
        "SELECT user_id, gold FROM standings WHERE game = 'all' AND season = '' AND gold != 0 ORDER BY 1"
    )


def test_an_upset_moves_ratings_more_and_a_tie_favours_the_weaker():
    weak, strong = Rating(20, 4, 9), Rating(30, 4, 20)
    upset, expected, tie = (rated([weak, strong], winner) for winner in (0, 1, None))
    assert upset[0].shown - weak.shown > weak.shown - expected[0].shown > 0
    assert tie[0].shown > weak.shown
    assert weak.is_provisional and not upset[0].is_provisional


async def test_only_paying_matches_between_people_are_rated(club):
    played = [await club.won_by_resignation() for _ in range(6)]
    solo = await club.play_out(await club.solo(Level.EASY, "cardopia"))
    assert played[0].ratings == ((1500, 1605, True), (1500, 1395, True))
    assert played[1].ratings[0].before == 1605
    assert played[5].ratings == solo.ratings == ()
    assert await scores(club, "cardopia", by_rating=True) == {
        "Ann": played[4].ratings[0].after,
        "Bob": played[4].ratings[1].after,
    }
    assert await scores(club, "deckdecks", by_rating=True) == {}


async def test_a_season_starts_afresh_and_its_winner_is_kept(club):
    july = await club.won_by_resignation(ANN, BOB)
    await club.boot(down_for=31 * DAY)
    august = await club.won_by_resignation(BOB, ANN)
    assert await scores(club, season="2026-08") == {"Bob": august.banked[0], "Ann": 0}
    assert await scores(club, "cardopia", "2026-08", by_rating=True) == {"Bob": 1605, "Ann": 1395}
    assert await scores(club) == {"Ann": july.banked[0], "Bob": august.banked[0]}
    past = await winners(club.database, Ranking(GUILD, season="2026-08"), 0)
    assert {season: [each.player for each in best] for season, best in past.seasons.items()} == {
        "2026-07": [ANN]
    }


async def test_a_correction_is_a_ledger_row_and_never_leaves_a_debt(club):
    gold = (await club.won_by_resignation()).banked[0]
    await club.boot(down_for=31 * DAY)
    with pytest.raises(Refusal):
        await corrections.correct_gold(club.database, GUILD, ANN.id, "cardopia", -gold - 1, club.now)
    await corrections.correct_gold(club.database, GUILD, ANN.id, "cardopia", -3, club.now)
    assert (await scores(club))["Ann"] == (await scores(club, "cardopia"))["Ann"] == gold - 3
    assert await scores(club, season="2026-08") == {"Ann": 0}

    await corrections.correct_gold(club.database, GUILD, ANN.id, "deckdecks", 30, club.now)
    await corrections.correct_gold(club.database, GUILD, ANN.id, "cardopia", -5, club.now)
    assert await scores(club, season="2026-08") == {"Ann": 30}
    await assert_gold_is_the_ledgers_sum(club)


async def test_a_reset_keeps_histories_past_seasons_and_other_servers(club):
    await club.won_by_resignation()
    await club.boot(down_for=31 * DAY)
    await club.won_by_resignation()
    await corrections.reset(club.database, GUILD, club.now)
    assert await scores(club) == await scores(club, season="2026-08") == {}
    assert list(await scores(club, season="2026-07")) == ["Ann", "Bob"]
    assert len((await careers.history(club.database, GUILD, ANN.id, 0)).matches) == 2

    assert (await club.won_by_resignation()).ratings[0].before == 1500
    assert (await careers.profile(club.database, GUILD, ANN.id, BOB.id)).streak == ["win"]
    await assert_gold_is_the_ledgers_sum(club)
    elsewhere = await club.won_by_resignation(guild_id=5)
    await corrections.reset(club.database, GUILD, club.now)
    assert (await page(club.database, Ranking(5), 0, ANN.id)).own.score == elsewhere.banked[0]


async def test_a_profile_adds_up_a_career(club):
    solo = await club.play_out(await club.solo(Level.HARD, "cardopia"))
    for winner, loser in ((BOB, ANN), (ANN, CAT), (ANN, BOB)):
        last = await club.won_by_resignation(winner, loser)
    profile = await careers.profile(club.database, GUILD, ANN.id, BOB.id)
    assert profile.streak == ["win", "win"]
    assert profile.against_caller == {"win": 1, "loss": 1}
    assert profile.against_levels[Level.HARD] == {"loss" if solo.result.winner else "win": 1}
    assert not profile.against_levels[Level.EASY]
    assert [rating for _, rating in profile.rating_history["cardopia"]][::2] == [1395, last.ratings[0].after]


async def test_an_export_has_finished_records_and_no_live_deal(club):
    finished, live = await club.won_by_resignation(), await club.start()
    data = await export_of(club.database, ANN.id)
    assert {match["id"]: match["record"] and match["record"]["deal"] for match in data["matches"]} == {
        finished.id: finished.record.deal,
        live.id: None,
    }
    assert data["members"][0]["name"] == "Ann" and "Bob" not in json.dumps(data)


async def test_erasing_a_user_leaves_their_opponents_whole_and_the_daily_limit_standing(club):
    await club.won_by_resignation(ANN, BOB)
    await club.boot(down_for=31 * DAY)
    await club.play_out(await club.solo(Level.EASY, "cardopia"))
    for _ in range(5):
        await club.won_by_resignation(BOB, ANN)
    bobs_gold = (await scores(club))["Bob"]

    await personal.erase(club.database, ANN.id, club.now)
    data = await export_of(club.database, ANN.id)
    assert [name for name, rows in data.items() if rows] == ["user_id", "daily_counts"]
    assert await scores(club) == {"Bob": bobs_gold}
    assert list(await scores(club, season="2026-07")) == ["", "Bob"]
    history = await careers.history(club.database, GUILD, BOB.id, 0)
    assert [(match.opponent.id, match.opponent.name) for match in history.matches] == [(-1, "")] * 6
    assert (await club.won_by_resignation(BOB, ANN)).for_fun


async def test_a_server_is_deleted_30_days_after_a_removal_and_only_by_its_own_shard(club, monkeypatch):
    monkeypatch.setattr(server_rows, "ROWS_A_TRANSACTION", 3)
    left, came_back, of_another_shard = 2 * GUILD, 4 * GUILD, GUILD
    for guild_id in (left, came_back, of_another_shard):
        await club.won_by_resignation(guild_id=guild_id)
    servers = Servers(club.database)

    async def after(day, *present):
        await servers.take_roll(Shard(0, 2), present, club.now + day * DAY)
        # Those that a match fills. test_holdings.py fills, and empties, every one.
        tables = ("matches", "members", "guilds", "ledger", "standings", "pair_days")
        return [{row[0] for row in await club.rows(f"SELECT guild_id FROM {name}")} for name in tables]

    everything = await after(0)
    assert all(kept == {left, came_back, of_another_shard} for kept in everything)
    await after(10, came_back)
    assert await after(29.9) == everything
    assert all(kept == {came_back, of_another_shard} for kept in await after(30))


async def test_a_server_without_the_bot_is_kept_until_30_days_after_its_last_use(club):
    await club.won_by_resignation()

    async def is_kept_on(day):
        # A new one each time, as after a restart.
        await Servers(club.database).take_roll(Shard(0, 1), (), club.now + day * DAY)
        return bool(await club.rows("SELECT guild_id FROM ledger"))

    assert await is_kept_on(0)
    await Servers(club.database).note_use(GUILD, club.now + 29 * DAY)
    assert await is_kept_on(58.9)
    assert not await is_kept_on(59)


async def test_moves_get_their_turn_while_thousands_of_servers_are_found_gone(club):
    async with club.database.writing() as connection:
        await connection.execute(guilds.insert(), [{"guild_id": each} for each in range(1, 10_001)])
    roll, seen = (
        asyncio.create_task(Servers(club.database).take_roll(Shard(0, 1), {1, 2, 3}, club.now)),
        set(),
    )
    while not roll.done():
        async with club.database.writing() as connection:
            seen.add((await connection.exec_driver_sql("SELECT count(removed_at) FROM guilds")).scalar())
    assert seen - {0, 9997} and await club.rows("SELECT count(removed_at) FROM guilds") == [(9997,)]
