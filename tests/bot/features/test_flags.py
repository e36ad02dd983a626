"""Flags, from the profile to the board."""

from datetime import date, timedelta

from engine.store import corrections, day_rows


async def open_flags(world, gold):
    await corrections.correct_gold(
        world.database, world.guild.id, world.ann.id, "deckdecks", gold, world.now()
    )
    return await world.press(world.ann, await world.slash(world.ann, "profile"), "Flags")


async def test_a_flag_is_bought_once_and_flies_on_boards_and_beside_the_name(world):
    await world.quick_win()
    solo = await world.slash(world.ann, "solo", game="deckdecks", level="easy")
    bare = world.file_in(solo)
    flags = await open_flags(world, 400)
    before = int(flags.text.split("**")[1].split()[0])
    await world.select(world.ann, flags, "Choose a flag", "roger")
    assert f"You need {5000 - before} more gold" in flags.text and not flags.buttons
    await world.select(world.ann, flags, "Choose a flag", "anchor")
    buy = flags.custom_id("Buy for 200 gold")
    await world.restart()
    for _ in range(2):
        await world.press_old(world.ann, flags, buy)
        assert f"Flag: **⚓ Safe Harbour** · Purse: **{before - 200} gold**" in flags.text

    assert f"`1.` ⚓ **Ann**: {before} gold" in (await world.slash(world.bob, "leaderboard")).text
    theirs = await world.slash(world.bob, "profile", member=world.ann)
    assert "Safe Harbour" in theirs.text and "Purse" not in theirs.text and "Flags" not in theirs.buttons
    assert world.file_in(await world.slash(world.ann, "solo", game="deckdecks", level="easy")) != bare
    await world.select(world.ann, flags, "Choose a flag", "none")
    assert world.file_in(await world.slash(world.ann, "solo", game="deckdecks", level="easy")) == bare


async def test_an_earned_flag_is_told_once_in_private_under_a_result(world):
    async with world.database.writing() as connection:
        for day in range(7):
            await day_rows.keep_streak(
                connection, world.ann.id, date(2025, 1, 1) + timedelta(day), day_rows.Feat.DEAL
            )
    told = "You have earned a flag: **🔥 Beacon**."
    assert told in (await world.slash(world.ann, "profile")).text
    board = await world.quick_win()
    result = world.controller(world.ann)
    assert told in result.text and "flag" not in board.text + world.controller(world.bob).text
    assert "Flag: **🔥 Beacon**" in (await world.press(world.ann, result, "Fly 🔥")).text
    await world.quick_win()
    assert told not in world.controller(world.ann).text + (await world.slash(world.ann, "profile")).text
