"""A player's own record in direct messages and group chats, and who else is shown any of it."""

from engine.store.schema import matches, members
from tests.loopback import stored
from tests.loopback.players import Loner, answer_to, newcomer
from tests.loopback.waiting import until

ANYWHERE = "play help solo puzzle challenge resign board rules profile history privacy"


async def shown(interaction):
    await answer_to(interaction)
    return interaction.original or interaction.pressed


async def click(discord, user, message, label):
    return await shown(discord.press(user, message, message.control(label)))


async def lose_a_solo(discord, chat):
    loner = await Loner(discord, "cardopia", "easy", channel=chat).begin()
    await loner.move()
    await answer_to(loner.press(await loner.reach_resigning(loner.user)))


async def test_eleven_commands_go_anywhere_and_the_rest_stay_in_servers(host):
    bot = await host.serve()

    offered = {
        each["name"]: (each["contexts"], each["integration_types"]) for each in host.discord.rest.commands
    }
    for name in ANYWHERE.split():
        assert offered.pop(name) == ([0, 1, 2], [0, 1])
    assert "leaderboard" in offered
    assert all(reach == ([0], [0]) for reach in offered.values())
    assert "integration_type=1" in bot.output


async def test_a_solo_record_follows_its_player_and_is_private_until_shared(host):
    discord = host.discord
    mary, jack = newcomer("Mary"), newcomer("Jack")
    alone, theirs, elsewhere = discord.bot_chat(mary), discord.chat(mary, jack), discord.bot_chat(jack)
    await host.serve()
    await Loner(discord, "cardopia", "easy", channel=alone).begin()
    await lose_a_solo(discord, theirs)
    ending = next(theirs.newest_first(mary))

    own = await shown(discord.command(mary, alone, "profile"))
    assert "0 won, 1 lost" in own.text
    assert "place" not in own.text
    assert [control.label for control in own.controls] == ["History"]
    listed = await click(discord, mary, own, "History")
    review, replay = listed.controls
    assert (await shown(discord.press(mary, listed, replay))).control("Get the record")
    reviewed = await shown(discord.press(mary, listed, review))
    await until(lambda: reviewed.pictures)
    assert "No finished" in await answer_to(discord.command(mary, discord.new_channel(), "history"))

    anothers = await shown(discord.command(jack, theirs, "profile", member=mary))
    assert "is private" in anothers.text
    assert "gold" not in anothers.text
    assert "No finished" in (await click(discord, jack, anothers, "History")).text

    shared = await click(discord, mary, ending, "Share")
    assert shared.reader is None
    assert (await click(discord, jack, shared, "Replay")).control("Get the record")
    assert "Lost Cardopia" in (await click(discord, jack, anothers, "History")).text
    afar = await shown(discord.command(jack, elsewhere, "history", member=mary))
    assert "No finished" in afar.text
    for label in ("Replay", "Review"):
        assert not (await shown(discord.press(jack, afar, shared.control(label)))).controls

    privacy = await shown(discord.command(mary, alone, "privacy"))
    assert (await click(discord, mary, privacy, "Send me my data")).files
    await click(discord, mary, privacy, "Delete my data")
    assert "is deleted" in (await click(discord, mary, privacy, "Yes, delete it")).text
    for table in (matches, members):
        assert not await stored.rows(host.database, table.select())
    assert not alone.refused_calls + theirs.refused_calls + elsewhere.refused_calls
