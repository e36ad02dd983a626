"""Where one feature meets another: deals, dares, voyages and flags against deletion, bars and resets."""

from engine.contests.contest import DARE_SECONDS
from engine.contests.screening import SKIRMISH
from engine.game import Level
from engine.matches.match import Player
from engine.matches.plan import against_the_computer
from engine.record import Record
from engine.store import corrections
from tests.bot.features.test_contests import (
    ONE_BLOW,
    begin,
    called,
    change_settings,
    dealer,  # noqa: F401
    gold,
    id_of,
    next_day,
    play,
    privacy,
    skip_to,
    strike,
)
from tests.bot.features.test_flags import open_flags
from tests.bot.features.test_voyage import set_sail, win

WAYS_TO_A_DEAL = ("replay", "record", "review", "retry")


async def dare_by_ann(world, level=Level.EASY):
    ann = world.ann
    plan = against_the_computer(SKIRMISH, Player(ann.id, "Ann"), level, world.guild.id, world.channel.id)
    await world.bot.app.matches.start(plan, record=Record(SKIRMISH, ONE_BLOW))
    final = await strike(world, ann, await world.press(ann, await world.slash(ann, "play"), "Play"), 20)
    return await world.press(ann, final, "Share")


async def test_an_open_dare_cannot_be_studied_or_rehearsed_and_earns_no_flag(world):
    async def refusals(member, match_id):
        presses = [await world.press_old(member, dare, f"{way}:{match_id}:0::0") for way in WAYS_TO_A_DEAL]
        return sum("stays secret" in each.text for each in presses)

    dare = await dare_by_ann(world, Level.HARD)
    attempt = await world.press(world.bob, dare, "Beat this deal")
    shared, tried = id_of(dare), id_of(attempt)
    assert await refusals(world.bob, shared) == len(WAYS_TO_A_DEAL)
    await strike(world, world.bob, attempt, 23)
    assert await refusals(world.cat, tried) == len(WAYS_TO_A_DEAL)
    for member in (world.ann, world.bob):
        assert (await world.press(member, dare, "Replay")).alt
    assert "Cogbreaker" not in attempt.text + (await world.slash(world.bob, "profile")).text

    await skip_to(world, world.now() + DARE_SECONDS)
    assert (await world.press(world.cat, dare, "Replay")).alt


async def test_a_deletion_hands_nobody_yesterdays_crown_or_its_points(world):
    await change_settings(world, time_zone="UTC")
    for member, margin in ((world.ann, 23), (world.bob, 20), (world.cat, 20)):
        await play(world, member, margin)
    await next_day(world)
    await privacy(world, world.ann, "Delete my data", "Yes")
    await skip_to(world, world.now() + 9 * 60 * 60)
    card = next(each for each in reversed(world.public()) if "This week" in each.buttons)
    assert "**A former player** took yesterday's crown with +23" in card.text and not card.alt
    assert "🥈 **Bob** 8 points" in (await world.press(world.bob, card, "This week")).text
    assert called(world) == [{world.bob.id, world.cat.id}] and await gold(world) == [0, 20, 20]


async def test_lists_of_matches_say_which_skirmish_has_only_one_try(world):
    await world.press(world.bob, await dare_by_ann(world), "Beat this deal")
    await world.slash(world.bob, "solo", game="skirmish", level="easy")
    attempt = await begin(world, world.bob)
    for command in ("play", "resign"):
        listed = await world.slash(world.bob, command)
        assert [listed.text.count(f"Easy{each}") for each in ("", " · Daily Deal", " · Beat this")] == [
            3,
            1,
            1,
        ]
    asked = await world.select(world.bob, listed, "Choose a match", id_of(attempt))
    assert "Daily Deal?** You lose it, and that is for good" in asked.text


async def test_no_button_of_a_solo_match_gives_a_hint_or_another_try(world):
    dare, (_voyage, fight) = await dare_by_ann(world), await set_sail(world)
    await world.press(world.ann, fight, "Fight")
    for member, screen in (
        (world.ann, fight),
        (world.bob, await world.press(world.bob, dare, "Beat this deal")),
        (world.cat, await begin(world, world.cat)),
    ):
        match_id, known = id_of(screen), set(world.bot.app.matches.in_memory)
        for way in ("hint", "rematch", "share", *WAYS_TO_A_DEAL):
            assert not (await world.press_old(member, screen, f"{way}:{match_id}:0::0")).alt, way
        await world.press_old(member, await world.resign(member), f"rematch:{match_id}:0::0")
        assert set(world.bot.app.matches.in_memory) <= known


async def test_a_reset_empties_the_purse_and_leaves_flags_voyages_and_the_week(world):
    flags = await open_flags(world, 100)
    await world.select(world.ann, flags, "Choose a flag", "fish")
    await world.press(world.ann, flags, "Buy for 100 gold")
    await play(world, world.ann, 20)
    _voyage, screen = await set_sail(world)
    await corrections.reset(world.database, world.guild.id, world.now())
    await world.wait(1)
    assert "Little Fish** · Purse: **0 gold**" in (await world.slash(world.ann, "profile")).text
    await win(world, screen)
    assert "Purse: **8 gold**" in (await world.slash(world.ann, "profile")).text
    assert "🐟 **Ann** 10 points" in (await world.press(world.bob, world.public()[0], "This week")).text


async def test_a_look_at_the_voyage_does_not_cost_a_newcomer_the_offer_of_a_lesson(world):
    await play(world, world.ann, 20)
    await world.slash(world.bob, "voyage")
    assert "New here?" in (await world.slash(world.bob, "play")).text
    assert (await world.press(world.bob, world.public()[0], "Play today's")).enabled[0] == "Learn"
