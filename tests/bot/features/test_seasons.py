"""A season's podium, the champion's role, and pirate ranks."""

import discord
import pytest
from simcord.backend.models.channel import Overwrite
from simcord.enums import OverwriteType

from bot.features.seasons import champions
from bot.features.seasons.ending import ROUND_SECONDS
from bot.features.seasons.roles import POWERS
from bot.invite import PERMISSIONS
from bot.screens.refusals import permission_name
from engine.deckdecks.cards import CREWMATES
from engine.matches.match import Player
from engine.refusal import StorageError
from engine.standings.ranks import GOLD_FOR_RANK, next_rank, promotion, rank_for
from engine.store import corrections, holder_rows, payouts

MONTH = (31 * 24 + 1) * 3600


async def earn(world, member, gold):
    async with world.database.writing() as connection:
        await payouts.remember(connection, world.guild.id, Player(member.id, member.name.title()))
    await corrections.correct_gold(world.database, world.guild.id, member.id, "cardopia", gold, world.now())


async def open_page(world, **permissions):
    powers = discord.Permissions(**{"manage_guild": True, "manage_roles": True} | permissions)
    world.managers = world.guild.create_role("Managers", permissions=powers)
    world.max = world.join("Max", roles=[world.managers])
    world.role = world.guild.create_role("Champion")
    world.news = world.guild.create_text_channel("news")
    await world.tick()
    return await world.settings(world.max, "Seasons")


async def set_up(world):
    page = await open_page(world)
    await world.select(world.max, page, "Channel", world.news)
    await world.select(world.max, page, "Champion", world.role)
    assert "Saved" in page.text and "⚠️" not in page.text
    return page


async def next_round(world, seconds=ROUND_SECONDS):
    world.env.backend.clock.advance(seconds)
    await world.tick()
    await world.tick()


def holders(world):
    members = world.env.backend.get_guild(world.guild.id).members
    return {user_id for user_id, member in members.items() if world.role.id in member.role_ids}


def edit_role(world, role_id, **changes):
    world.env.backend.edit_role(world.guild.id, role_id, changes)


def complaints(caplog):
    return [each.message for each in caplog.records if each.name.startswith("bot.")]


async def test_each_season_is_announced_once_and_the_role_passes_to_its_winners(world):
    await earn(world, world.cat, 500)
    await next_round(world, MONTH)
    await set_up(world)
    await earn(world, world.ann, 90)
    await earn(world, world.bob, 40)
    await next_round(world)
    assert not world.public(world.news) and not holders(world)

    await world.restart(down_for=3 * MONTH)
    await world.restart()
    [podium] = world.public(world.news)
    assert "February 2026" in podium.text and "🥇 **Ann**: 90 gold\n🥈 **Bob**: 40" in podium.text
    assert "Place 1: Ann" in podium.alt and holders(world) == {world.ann.id}

    await next_round(world, MONTH)
    assert len(world.public(world.news)) == 1 and holders(world) == {world.ann.id}

    await earn(world, world.bob, 70)
    await earn(world, world.cat, 70)
    await next_round(world, MONTH)
    assert world.public(world.news)[1].text.count("🥇") == 2
    assert holders(world) == {world.bob.id, world.cat.id}

    await world.select(world.max, await world.settings(world.max, "Seasons"), "Champion")
    await world.tick()
    assert not holders(world)


async def test_a_server_where_nothing_is_known_to_have_changed_waits_for_its_turn(world, monkeypatch):
    await set_up(world)
    await earn(world, world.ann, 90)
    await next_round(world, MONTH)
    with monkeypatch.context() as busy:
        busy.setattr(champions, "CHECKED_AGAIN_A_ROUND", 0)
        await world.bot.app.names.erase(world.ann.id, world.now)
        await next_round(world)
        assert holders(world) == {world.ann.id}
    await next_round(world)
    assert not holders(world)


async def test_a_stop_between_the_podium_and_noting_it_repeats_nothing(world, monkeypatch):
    async def fail(*arguments):
        raise StorageError("gone")

    await set_up(world)
    await earn(world, world.ann, 90)
    monkeypatch.setattr(world.bot.app.servers, "change", fail)
    await next_round(world, MONTH)
    assert len(world.public(world.news)) == 1 and not holders(world)
    await world.restart(down_for=3600)
    assert len(world.public(world.news)) == 1 and holders(world) == {world.ann.id}


async def test_roles_that_are_refused(world):
    page = await open_page(world)
    powerful = world.guild.create_role("Mods", permissions=discord.Permissions(kick_members=True))
    local = world.guild.create_role("Local")
    allow = discord.Permissions(manage_messages=True).value
    world.env.backend.set_overwrite(world.news.id, Overwrite(local.id, OverwriteType.ROLE, allow=allow))
    managed = world.guild.create_role("Boosters", managed=True)
    high = world.guild.create_role("High", position=50)
    await world.tick()
    for role, reason in (
        (powerful, "**Kick Members**"),
        (local, f"<#{world.news.id}>: That role grants **Manage Messages**"),
        (managed, "belongs to Discord"),
        (world.guild.default_role, "Everyone has"),
        (high, "not below your highest"),
    ):
        await world.select(world.max, page, "Champion", role)
        assert "Not saved" in page.text and reason in page.text and "gets no role" in page.text
    hidden = world.guild.create_text_channel("___hidden___")
    await world.select(world.max, page, "Champion", world.role)
    assert "Not saved" in page.text and f"<#{hidden.id}>: I cannot see this channel" in page.text
    assert all(map(permission_name, POWERS)) and set(POWERS) <= set(discord.Permissions.VALID_FLAGS)
    assert discord.Permissions.elevated() <= discord.Permissions(**dict.fromkeys(POWERS, True))


async def test_a_manager_needs_manage_roles_and_the_bot_needs_the_channel(world):
    page = await open_page(world, manage_roles=False)
    assert "you need **Manage Roles**" in (await world.select(world.max, page, "Champion", world.role)).text
    await world.select(world.max, page, "Channel", world.channel_where_bot_lacks(send_messages=False))
    assert "**Send Messages" in page.text and "not announced" in page.text
    assert not PERMISSIONS.manage_roles


@pytest.mark.parametrize("fault", ["Manage Roles", "above it", "Ban Members"])
async def test_a_role_that_cannot_be_given_is_logged_once_and_given_when_mended(world, caplog, fault):
    await set_up(world)
    await earn(world, world.ann, 90)
    mine, role = world.bot.guilds[0].me.top_role, world.bot.guilds[0].get_role(world.role.id)
    role_id, field, good, bad = {
        "Manage Roles": (mine.id, "permissions", mine.permissions.value, PERMISSIONS.value),
        "above it": (role.id, "position", role.position, 50),
        "Ban Members": (role.id, "permissions", 0, discord.Permissions(ban_members=True).value),
    }[fault]
    edit_role(world, role_id, **{field: bad})
    await next_round(world, MONTH)
    await next_round(world)
    assert len(world.public(world.news)) == 1 and not holders(world) and len(complaints(caplog)) == 1
    assert fault in (await world.settings(world.max, "Seasons")).text
    edit_role(world, role_id, **{field: good})
    await next_round(world)
    assert holders(world) == {world.ann.id}


async def test_winners_who_leave_or_delete_their_data(world, caplog):
    await set_up(world)
    for member, gold in ((world.ann, 90), (world.bob, 90), (world.cat, 10)):
        await earn(world, member, gold)
    world.env.backend.remove_member(world.guild.id, world.bob.id)
    await next_round(world, MONTH)
    assert holders(world) == {world.ann.id}
    await world.bot.app.names.erase(world.ann.id, world.now)
    await next_round(world)
    assert not holders(world) and len(complaints(caplog)) == 1
    await earn(world, world.cat, 10)
    await next_round(world, MONTH)
    assert [each.user_id for each in await holder_rows.load(world.database, world.guild.id)] == [world.cat.id]


async def test_a_deleted_role_and_channel_are_logged_once_and_named(world, caplog):
    await set_up(world)
    await earn(world, world.ann, 90)
    await next_round(world, MONTH)
    await earn(world, world.bob, 90)
    world.env.backend.delete_role(world.guild.id, world.role.id)
    world.env.backend.delete_channel(world.news.id)
    await next_round(world, MONTH)
    await next_round(world)
    assert len(complaints(caplog)) == 2 and not await holder_rows.servers(world.database)
    assert (await world.settings(world.max, "Seasons")).text.count("no longer exists") == 2


def test_every_crewmate_is_a_rank():
    assert list(GOLD_FOR_RANK) == list(CREWMATES)
    assert [rank_for(gold) for gold in (0, 99, 100, 10**9)] == ["swab", "swab", "monkey", "mate"]
    assert (next_rank(100), next_rank(25_000)) == ("lookout", None)
    assert (promotion(99, 100), promotion(100, 249)) == ("monkey", None)


async def test_a_rise_in_rank_is_on_the_result_and_the_profile(world):
    await earn(world, world.ann, 99)
    profile = await world.slash(world.ann, "profile")
    assert "**Swab** · 1 more gold to Powder Monkey" in profile.text and "Swab" in profile.alt
    board = await world.quick_win()
    assert board.text.count("rises") == 1 and "**Ann** rises to the rank of **Powder Monkey**" in board.text
    assert "rises" not in (await world.quick_win()).text

    await world.restart()
    match = await world.bot.app.matches.get(board.custom_id("Rematch").split(":")[1])
    assert match.promotions[match.seat_of(world.ann.id)] == "monkey"
    profile = await world.slash(world.ann, "profile")
    assert "Powder Monkey" in profile.alt and "chart of ratings" in profile.alt
