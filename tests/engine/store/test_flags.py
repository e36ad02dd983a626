"""Buying, earning and flying flags."""

import asyncio
from datetime import date, timedelta

import pytest

from engine.flags import FLAGS, Deed
from engine.game import Level
from engine.matches import referee
from engine.matches.venue import NO_SERVER
from engine.names import Names
from engine.standings.places import Ranking
from engine.store import corrections, day_rows, flag_rows, leaderboard
from engine.store.schema import entrants, puzzle_tries, voyages
from tests.engine.club import ANN, BOB, GUILD, export_of

FISH, ANCHOR, COG = FLAGS["fish"], FLAGS["anchor"], FLAGS["cog"]


async def give(club, gold, guild_id=GUILD):
    await corrections.correct_gold(club.database, guild_id, ANN.id, "deckdecks", gold, club.now)


async def buy(club, flag):
    return await flag_rows.buy(club.database, GUILD, ANN, flag, club.now)


async def locker(club, guild_id=GUILD):
    return await flag_rows.locker(club.database, guild_id, ANN.id)


async def earned(club):
    return {flag.id for flag in (await locker(club)).newly_earned}


async def test_a_purchase_is_paid_once_from_one_servers_purse_and_lowers_no_standing(club):
    await give(club, 250)
    await give(club, 40, NO_SERVER)
    await asyncio.gather(buy(club, FISH), buy(club, FISH))
    here, outside = await locker(club), await locker(club, NO_SERVER)
    assert (here.purse, here.flying, here.kept) == (150, "fish", {"fish"})
    assert (outside.purse, outside.flying, outside.kept) == (40, None, set())
    [standing] = (await leaderboard.page(club.database, Ranking(GUILD), 0, ANN.id)).standings
    assert (standing.score, standing.player.flag) == (250, "fish")


async def test_two_purchases_at_once_cannot_spend_the_same_gold(club):
    await give(club, 250)
    await flag_rows.fly(club.database, GUILD, ANN, None)
    await asyncio.gather(buy(club, FISH), buy(club, ANCHOR))
    assert len((await locker(club)).kept) == 1


async def test_what_must_be_earned_cannot_be_bought_and_what_is_not_owned_cannot_be_flown(club):
    await give(club, 9000)
    assert not (await buy(club, COG)).kept
    for flag in (COG, FISH):
        assert (await flag_rows.fly(club.database, GUILD, ANN, flag)).flying is None


async def test_a_reset_or_a_correction_takes_no_flag_and_leaves_no_debt(club):
    await give(club, 100)
    await buy(club, FISH)
    await give(club, -50)
    assert (await locker(club)).purse == 0
    await corrections.reset(club.database, GUILD, club.now + 1)
    await give(club, 30)
    assert ((await locker(club)).purse, (await locker(club)).flying) == (30, "fish")


@pytest.mark.parametrize(
    ("change", "flags"),
    [("level = 'normal'", set()), ("level = 'hard', hinted = true", set()), ("level = 'hard'", {"mask"})],
)
async def test_only_an_unaided_win_against_hard_earns_its_games_flag(club, change, flags):
    await club.won_by_resignation()
    await club.execute(f"UPDATE matches SET kind = 'solo', {change}")
    assert await earned(club) == flags


async def test_what_was_done_before_counts_and_is_told_once(club):
    await club.won_by_resignation()
    await club.won_by_resignation(BOB, ANN)
    theirs = {"guild_id": GUILD, "user_id": ANN.id}
    async with club.database.writing() as connection:
        for day in range(7):
            await day_rows.keep_streak(
                connection, ANN.id, date(2025, 1, 1) + timedelta(day), day_rows.Feat.DEAL
            )
        for number, (sea, phase) in enumerate([(4, "home"), (8, "lost")]):
            await connection.execute(
                voyages.insert(),
                blank(voyages) | theirs | {"id": phase, "number": number, "sea": sea, "phase": phase},
            )
        for trophy in (1, 2):
            await connection.execute(
                entrants.insert(), blank(entrants) | theirs | {"number": trophy, "trophy": trophy}
            )
        for name in "abc":
            await connection.execute(
                puzzle_tries.insert(),
                blank(puzzle_tries) | {"user_id": ANN.id, "name": name, "is_solved": name != "a"},
            )
    held = await locker(club)
    assert [held.deeds[deed] for deed in (Deed.DUELS_WON, Deed.PUZZLES_SOLVED, Deed.TOURNAMENTS_WON)] == [
        1,
        2,
        1,
    ]
    assert await earned(club) == {"flame", "sail", "wave", "trident"}
    told = [
        await flag_rows.keep_earned(club.database, GUILD, ANN, held.newly_earned, club.now) for _ in range(2)
    ]
    assert told == [held.newly_earned, []]
    assert not await earned(club) and (await locker(club)).purse == held.purse


def blank(table):
    return {column.name: {str: "", bool: False}.get(column.type.python_type, 0) for column in table.c}


async def test_a_match_has_its_players_flags_from_the_start_and_after_a_restart(club):
    await give(club, 100)
    await buy(club, FISH)
    offer = await club.challenge(by=BOB, of=ANN)
    match = await club.matches.change(offer.id, referee.accept, ANN)
    assert [player.flag for player in match.players] == [None, "fish"]
    assert (await club.solo(Level.EASY)).players[0].flag == "fish"
    await club.boot()
    assert (await club.matches.get(match.id)).players == match.players
    await club.execute("UPDATE members SET flag = 'no such flag'")
    await club.boot()
    assert [player.flag for player in (await club.matches.get(match.id)).players] == [None, None]


async def test_flags_are_exported_and_deleted(club):
    await give(club, 100)
    await buy(club, FISH)
    names = Names(club.database, club.matches)
    assert (await names.refresh(GUILD, ANN)).flag == "fish"
    assert [(row["flag"], row["paid"]) for row in (await export_of(club.database, ANN.id))["flags"]] == [
        ("fish", 100)
    ]
    await names.erase(ANN.id, lambda: club.now)
    assert not (await locker(club)).kept
    assert await names.refresh(GUILD, ANN) == ANN
