"""Today's bot takes over the database and the messages that f46029c left in the middle of its matches."""

import json
import logging
import re
import shutil
from contextlib import aclosing
from copy import deepcopy
from pathlib import Path
from unittest.mock import patch

import pytest
import simcord
from simcord.backend.models import Message
from simcord.components import walk_components

from engine.store import copying
from engine.store.database import Database
from tests.bot.world import AS_TEXT, Seen, World, open_world

FIXTURE = Path(__file__).parents[1] / "fixtures" / "f46029c"
POSTED = json.loads((FIXTURE / "posted.json").read_text(encoding="utf-8"))
MESSAGES = {message["id"]: message for message in POSTED["messages"]}
DOWNTIME = 600
LONG_ENOUGH_FOR_A_PING = 55


class UpgradedWorld(World):
    """The server as f46029c left it, with every id as it was."""

    starts_after = 0.5
    """Ids come from the clock, and those of today's commands must not be the old server's."""

    async def move_in(self):
        backend = self.env.backend
        backend.clock.advance(POSTED["now"] - self.now())
        self.guild = self.env.create_guild("Harbour", id=POSTED["guild"])
        self.ann, self.bob, self.cat = (self._member(*each) for each in POSTED["members"].items())
        self.channel, self.thread, self.side = map(self._channel, POSTED["channels"])
        for message in deepcopy(POSTED["messages"]):
            del message["seen_by"]
            backend.commit_message(Message(**message), broadcast=False)
        await self.restart(down_for=DOWNTIME)

    def _next_id(self, value):
        return patch.object(self.env.backend, "snowflake", return_value=value)

    def _member(self, name, user_id):
        with self._next_id(user_id):
            user = self.env.create_user(name, global_name=name.title())
        return self.guild.add_member(user)

    def _channel(self, old):
        backend = self.env.backend
        with self._next_id(old["id"]):
            if old["parent_id"] is None:
                return self.guild.create_text_channel(old["name"])
            thread = backend.create_thread(old["parent_id"], old["name"], POSTED["bot"], broadcast=False)
        return simcord.ChannelHandle(self.env, self.guild, thread)

    def old(self, message_id):
        return Seen(self.env, self.env.backend.get_message(MESSAGES[message_id]["channel_id"], message_id))

    def public_ids(self, *channels):
        return {message.id for channel in channels for message in self.public(channel) if message.text}

    async def press_as_posted(self, member, message, label):
        """The custom_id that f46029c gave the button, whatever the message has now."""
        [custom_id] = [
            part["custom_id"]
            for part in walk_components(MESSAGES[message.id]["components"])
            if part.get("label", "").replace(AS_TEXT, "") == label
        ]
        return await self.press_old(member, message, custom_id)


@pytest.fixture
async def world(location, tmp_path, caplog):
    old_file = shutil.copy(FIXTURE / "deckhand.sqlite3", tmp_path / "deckhand.sqlite3")
    if location != str(old_file):
        async with aclosing(Database(str(old_file))) as old, aclosing(Database(location)) as database:
            await copying.copy(old, database)
    async with open_world(location, kind=UpgradedWorld) as world:
        yield world
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert not [record.getMessage() for record in records if record.levelno >= logging.ERROR]


def banked(screen):
    return {name: int(gold) for name, gold in re.findall(r"\*\*(\w+)\*\* \+(\d+)", screen.text)}


async def test_the_released_buttons_play_every_match_out_on_its_old_board(world):
    ann, bob, cat = world.ann, world.bob, world.cat
    channels = world.channel, world.thread, world.side
    finished, duel, daily, solo, challenge = (
        world.old(POSTED["boards"][kind]) for kind in ("finished", "duel", "daily", "solo", "challenge")
    )
    public = {each for each, message in MESSAGES.items() if len(message["seen_by"]) > 1}
    duel_ping, daily_ping = sorted(public - set(POSTED["boards"].values()))

    # The boards show the time that was given back, and nobody is pinged again for the same turn.
    await world.wait(LONG_ENOUGH_FOR_A_PING)
    assert world.public_ids(*channels) == public
    for board in (duel, daily):
        [before] = re.findall(r"<t:(\d+)", str(MESSAGES[board.id]["components"]))
        [after] = re.findall(r"<t:(\d+)", board.text)
        assert int(after) >= int(before) + DOWNTIME
    assert (await world.press_as_posted(cat, finished, "Leaderboard")).text == POSTED["leaderboard"]
    assert (await world.press_as_posted(cat, finished, "Replay")).alt

    # A move on each controller that was open, which takes that player's ping down.
    await world.press_as_posted(bob, world.controller(bob), "End turn")
    await world.tick()
    assert "**Ann** is to move" in duel.text
    assert world.public_ids(*channels) == public - {duel_ping}
    taken = await world.press_as_posted(ann, world.controller(ann, world.thread), "A♠")
    await world.tick()
    assert "A♠" in taken.enabled and "White card" not in taken.text
    assert world.public_ids(*channels) == public - {duel_ping, daily_ping}
    await world.press_as_posted(cat, solo, "Lay 3♠")
    assert re.search(r"\*\*Cat\*\* (won|lost) with 3♠", solo.text)

    await world.press_as_posted(ann, duel, "Play")
    await world.play(ann, bob)
    await world.press_as_posted(cat, daily, "Play")
    await world.play(ann, cat, channel=world.thread)
    await world.play(cat, channel=world.side)
    await world.press_as_posted(ann, challenge, "Accept")
    await world.press(bob, challenge, "Play")
    await world.play(ann, bob, channel=world.side)
    await world.wait(20)

    results = finished, duel, daily, solo, challenge
    assert [set(banked(each)) for each in results] == [
        {"Ann", "Bob"},
        {"Ann", "Bob"},
        {"Ann", "Cat"},
        {"Cat"},
        {"Ann", "Bob"},
    ]
    # All that is new in public is the line that a thread's match leaves in its channel.
    line = world.board()
    assert world.thread.mention in line.text
    assert world.public_ids(*channels) == public - {duel_ping, daily_ping} | {line.id}
    leaders = await world.press_as_posted(cat, finished, "Leaderboard")
    for name in ("Ann", "Bob", "Cat"):
        assert f"**{name}**: {sum(banked(each).get(name, 0) for each in results)} gold" in leaders.text
