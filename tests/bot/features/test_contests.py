"""The Daily Deal and Beat this deal, as members meet them."""

import asyncio
import json
import re
from dataclasses import replace
from datetime import date
from itertools import count
from random import Random

import discord
import pytest
import sqlalchemy as sa

from bot.features.contests import upkeep
from bot.features.contests.card import Cards
from bot.features.contests.daily import standing
from bot.features.contests.screens import card as card_screens
from bot.features.contests.screens import daily as daily_screens
from bot.features.contests.screens import dare as dare_screens
from engine import days
from engine.contests import service
from engine.contests.contest import DARE_SECONDS, GRACE_SECONDS, daily
from engine.contests.day import Feat
from engine.contests.screening import SKIRMISH
from engine.game import Level
from engine.matches import referee
from engine.matches.match import Player
from engine.matches.plan import against_the_computer
from engine.record import Record
from engine.store import contest_rows, corrections, day_rows, match_rows, schema
from renderer.language import speaking
from tests.bot.fuse import NONCE_SECONDS, Fuse
from tests.bot.screens.test_limits import check

HOUR = 60 * 60
ONE_BLOW = {
    **SKIRMISH.classic({"decks": SKIRMISH.shuffle(Random(1))["decks"]}),
    "gold": [45, 30],
    "board": [["gunner", "gunner", None, None, "swab"], ["cook", "gunner", None, None, None]],
}
"""An attack in lane 1 wins by 20, and one in lane 2 by 23."""
BLOWS = {20: "attack 1", 23: "attack 2"}


class Dealer:
    """In place of the worker processes, for the deal alone."""

    def __init__(self):
        self.dealt = 0

    async def run(self, work):
        assert work.func is service.fair_deal
        self.dealt += 1
        await asyncio.sleep(0)
        return ONE_BLOW


@pytest.fixture(autouse=True)
def dealer(monkeypatch):
    dealer, build = Dealer(), service.Contests.__init__
    monkeypatch.setattr(
        service.Contests,
        "__init__",
        lambda self, database, matches, servers, _workers, clock: build(
            self, database, matches, servers, dealer, clock
        ),
    )
    return dealer


async def begin(world, member, channel=None):
    return await world.press(member, await world.slash(member, "daily", channel), "Play today's")


def id_of(screen):
    return re.search(r":([0-9a-f]{16}):", str(screen.stored.components))[1]


async def strike(world, member, screen, margin):
    await world.press_old(member, screen, f"move:{id_of(screen)}:0:{BLOWS[margin]}:0")
    await world.wait(upkeep.SECONDS_BETWEEN_LOOKS + 1)
    return screen


async def play(world, member, margin, channel=None):
    return await strike(world, member, await begin(world, member, channel), margin)


async def skip_to(world, moment):
    world.env.backend.clock.advance(moment - world.now())
    await world.tick()


def today(world, zone=None):
    return days.day_at(world.now(), zone)


async def next_day(world):
    await skip_to(world, days.end_of(today(world), None) + 1)


def called(world):
    """By each message that notified anyone. It must have had words for a phone to show."""
    posts = [each.json for each in world.env.http_requests if each.method == "POST" and each.json]
    calls = [post for post in posts if post.get("allowed_mentions", {}).get("users")]
    assert all("crown" in post["content"] for post in calls)
    return [set(map(int, post["allowed_mentions"]["users"])) for post in calls]


async def change_settings(world, **changes):
    await world.bot.app.servers.change(world.guild.id, lambda now: replace(now, **changes))


async def gold(world):
    async with world.database.reading() as connection:
        c = schema.ledger.c
        rows = await connection.execute(sa.select(c.user_id, sa.func.sum(c.gold)).group_by(c.user_id))
    paid = dict(rows.all())
    return [paid.get(member.id, 0) for member in (world.ann, world.bob, world.cat)]


async def privacy(world, member, *labels):
    screen = await world.slash(member, "privacy")
    for label in labels:
        screen = await world.press(member, screen, next(each for each in screen.enabled if label in each))
    return screen


async def test_the_card_shows_a_players_flag(world):
    await world.slash(world.ann, "solo", game="cardopia")
    async with world.database.writing() as connection:
        await connection.execute(schema.members.update().values(flag="parrot"))
    await play(world, world.ann, 20)
    assert "🦜 **Ann** +20" in world.public()[-1].text


async def test_three_days_of_a_small_server(world, dealer):
    ann, bob, cat = world.ann, world.bob, world.cat
    home = await world.slash(ann, "play")
    assert home.enabled[:3] == ["Learn", "Daily Deal", "Puzzle"] and "Deal 1 is waiting" in home.text
    offer = await world.press(ann, home, "Daily Deal")
    assert f"shown in <#{world.channel.id}>" in offer.text and not dealer.dealt and not world.public()
    result = await strike(world, ann, await world.press(ann, offer, "Play today's"), 20)
    assert "You won by 20" in result.text and "+20 gold · 🔥 Streak: 1 day" in result.text
    assert (await world.slash(ann, "play")).enabled[0] == "Daily Deal"

    [card] = world.public()
    lesson_first = await world.press(bob, card, "Play today's")
    assert lesson_first.enabled[:2] == ["Learn", "Play today's"]
    await strike(world, bob, await world.press(bob, lesson_first, "Play today's"), 23)
    await begin(world, cat)
    await world.resign(cat)
    await privacy(world, cat, "Turn pings off")
    await world.restart(down_for=6)
    assert "🥇 **Bob** +23\n🥈 **Ann** +20\n🏳️ **Cat** resigned" in card.text and len(world.public()) == 1
    again = await world.press(ann, card, "Play today's")
    assert "**Ann** +20 ◂" in again.text and "Play today's" not in again.buttons
    assert await gold(world) == [20, 20, 0] and dealer.dealt == 1

    await next_day(world)
    await world.restart()
    _first, morning = world.public()
    assert (
        "Deal 2" in morning.text
        and "👑 **Bob** took yesterday's crown with +23 · 💰 +20 gold" in morning.text
    )
    assert called(world) == [{ann.id, bob.id}] and morning.stored.attachments[0]["filename"] == "film.gif"
    assert await gold(world) == [20, 40, 0] and dealer.dealt == 1
    await strike(world, ann, await world.press(ann, morning, "Play today's"), 23)
    assert "2 days in a row" in morning.text and "**Today**\n🥇 **Ann** +23" in morning.text
    assert "🥇 **Ann** 18 points · 2 days" in (await world.press(cat, morning, "This week")).text

    await next_day(world)
    assert "👑 **Ann** took yesterday's crown with +23\n" in world.public()[-1].text
    await next_day(world)
    assert len(world.public()) == 3 and await gold(world) == [40, 40, 0] and dealer.dealt == 2
    assert not world.bot.app.shared(Cards)._by_contest


async def test_a_steady_member_tops_the_month_and_a_grinder_all_time(world):
    async def win_alone(member):
        player = Player(member.id, member.name.title())
        plan = against_the_computer(SKIRMISH, player, Level.EASY, world.guild.id, world.channel.id)
        match = await matches.start(replace(plan, seat=0), record=Record(SKIRMISH, ONE_BLOW))
        await matches.change(match.id, referee.act, member.id, BLOWS[23], 0)

    matches, steady, grinder = world.bot.app.matches, world.ann, world.bob
    for _day in range(2):
        for member, margin, wins_alone in ((steady, 23, 2), (grinder, 20, 5), (world.cat, 20, 0)):
            await play(world, member, margin)
            for _ in range(wins_alone):
                await win_alone(member)
        await next_day(world)
    board = await world.slash(world.cat, "leaderboard")
    assert "`1.` **Bob**: 200 gold" in board.text and "a day" not in board.text
    await world.select(world.cat, board, "Leaderboard", "all,gold,season")
    assert re.findall(r"\*\*(\w+)\*\*: (\d+)", board.text) == [("Ann", "144"), ("Bob", "114"), ("Cat", "40")]
    assert "count up to 37 gold a day" in board.text


async def test_a_rank_that_a_crown_brings_is_told_once_with_the_next_deal(world):
    await corrections.correct_gold(world.database, world.guild.id, world.ann.id, "deckdecks", 70, world.now())
    for member in (world.ann, world.bob, world.cat):
        assert "rises" not in (await play(world, member, 23 if member is world.ann else 20)).text
    await next_day(world)
    assert "**Ann** rises to the rank of **Powder Monkey**" in (await play(world, world.ann, 20)).text
    await next_day(world)
    assert "rises" not in (await play(world, world.ann, 20)).text


async def test_no_route_shows_an_attempt_until_its_day_is_over(world):
    screen = await begin(world, world.ann)
    match_id = id_of(screen)
    await strike(world, world.ann, screen, 20)
    routes = [f"{action}:{match_id}:0::0" for action in ("replay", "record", "review", "retry")]

    async def exported():
        data = json.loads(world.file_in(await privacy(world, world.ann, "Send me my data")))
        return data["matches"][0]["record"]

    for member in (world.ann, world.bob):
        anywhere = await world.slash(member, "history", member=world.ann)
        assert match_id not in str(anywhere.stored.components)
        assert "Today's deal stays secret" in anywhere.text and "No finished" not in anywhere.text
        for route in routes:
            assert "stays secret" in (await world.press_old(member, anywhere, route)).text, route
    shared = await world.press_old(world.ann, screen, f"share:{match_id}:0::0")
    assert "**Ann** +20 in 1 turn" in shared.text and not any(each.alt for each in world.public())
    assert not await exported() and not await match_rows.finished(world.database)

    await next_day(world)
    assert await exported() and await match_rows.finished(world.database) == [match_id]
    history = await world.slash(world.bob, "history", member=world.ann)
    assert match_id in str(history.stored.components) and "secret" not in history.text
    assert (await world.press(world.bob, await world.slash(world.bob, "daily"), "Watch the 👑")).alt


async def test_deleting_ones_data_gives_no_second_attempt_and_leaves_nothing_after_the_day(world):
    await play(world, world.bob, 20)
    await play(world, world.ann, 23)
    offer = await world.slash(world.cat, "daily")
    await world.press(world.cat, offer, "Play today's")
    for member in (world.ann, world.cat):
        await privacy(world, member, "Delete my data", "Yes")
    await world.wait(6)
    [card] = world.public()
    assert "🥇 **Bob**" in card.text and "🥈" not in card.text
    assert "before you deleted" in (await world.press(world.cat, offer, "Play today's")).text

    async def kept():
        data = json.loads(world.file_in(await privacy(world, world.ann, "Send me my data")))
        return [name for name, rows in data.items() if rows]

    assert await kept() == ["user_id", "spent_tries"]
    await next_day(world)
    assert await kept() == ["user_id"] and (await begin(world, world.ann)).alt


async def test_an_attempt_in_play_at_midnight_counts_for_its_day_and_an_idle_one_is_void(world):
    idle, midnight = await begin(world, world.bob), days.end_of(today(world), None)
    await skip_to(world, midnight - 60)
    late = await begin(world, world.ann)
    await skip_to(world, midnight + 60)
    assert not world.public() and "Deal 1 is waiting" in (await world.slash(world.cat, "play")).text
    await strike(world, world.ann, late, 20)
    await skip_to(world, midnight + GRACE_SECONDS)
    assert "**Ann** took yesterday's crown" in world.public()[-1].text
    await strike(world, world.bob, idle, 23)
    assert "closed before it was finished" in idle.text and await gold(world) == [20, 0, 0]
    assert "Deal 2" in (await world.press(world.bob, idle, "What next?")).text


async def test_in_a_zone_the_morning_waits_for_nine_and_takes_the_place_of_an_early_card(world):
    zone = "America/New_York"
    await change_settings(world, time_zone=zone)
    await skip_to(world, days.morning_of(date(2026, 3, 7), zone))
    for member in (world.ann, world.bob, world.cat):
        await play(world, member, 20 if member is world.cat else 23)
    # The clocks go forward in this night.
    sunday = date(2026, 3, 8)
    await skip_to(world, days.start_of(sunday, zone) + 1)
    assert len(world.public()) == 1 and await gold(world) == [40, 40, 20]
    await play(world, world.bob, 20)
    await skip_to(world, days.start_of(sunday, zone) + 8 * HOUR - 10)
    assert "👑" not in world.public()[1].text
    await world.wait(20)
    _saturday, card = world.public()
    assert "**Ann**, **Bob** shared yesterday's crown with +23" in card.text and "🥇 **Bob** +20" in card.text
    assert called(world) == [{world.ann.id, world.cat.id}]
    await skip_to(world, days.morning_of(date(2026, 3, 9), zone))
    await world.wait(6)
    assert "Best of last week: **Bob**" in world.public()[-1].text


async def test_a_change_of_zone_moves_the_days_end_and_pays_no_day_twice(world):
    await skip_to(world, days.start_of(today(world), None) + 20 * HOUR)
    await play(world, world.ann, 20)
    await change_settings(world, time_zone="Asia/Tokyo")
    await world.wait(6)
    await play(world, world.ann, 20)
    for zone in ("America/Los_Angeles", None, "Asia/Tokyo"):
        await change_settings(world, time_zone=zone)
        await world.wait(6)
        screen = await world.slash(world.ann, "daily")
        assert "Deal 2" in screen.text and "Play today's" not in screen.buttons
    assert await gold(world) == [40, 0, 0]


async def test_the_card_outlives_its_message_and_its_channel_and_obeys_the_manager(world):
    side, chosen = (world.guild.create_text_channel(name) for name in ("side", "chosen"))
    mute = world.channel_where_bot_lacks(send_messages=False)
    assert "Share" in (await play(world, world.join("Dan"), 20, mute)).buttons
    assert "Share" not in (await play(world, world.ann, 20, side)).buttons
    [card] = world.public(side)
    world.env.backend.delete_message(side.id, card.id)
    await play(world, world.bob, 23)
    assert "**Bob**" in world.public(side)[0].text and not world.public()
    world.env.backend.delete_channel(side.id)
    await play(world, world.cat, 20)
    assert "**Cat**" in world.public()[0].text

    manager = world.manager()
    page = await world.settings(manager, "Daily Deal")
    await world.select(manager, page, "Channel", chosen)
    await world.wait(6)
    assert not world.public() and len(world.public(chosen)) == 1
    await world.press(manager, page, "Turn the card off")
    await world.wait(6)
    await next_day(world)
    assert not world.public() and not world.public(chosen)
    assert await gold(world) == [20, 40, 20]


async def test_a_crowd_gets_one_deal_and_a_card_and_a_morning_that_fit(world, dealer):
    contests, crowd = world.bot.app.shared(service.Contests), [Player(n, "W" * 32) for n in range(1, 501)]
    contest = await contests.today(world.guild.id)
    await asyncio.gather(*(contests.begin(contest, each, world.channel.id) for each in crowd[:5] * 2))
    assert dealer.dealt == 1 and len(await match_rows.of_origin(world.database, contest.origin)) == 5
    here = {"guild_id": world.guild.id}
    score = here | {"contest_id": contest.id, "channel_id": world.channel.id, "turns": 4, "at": 0}
    async with world.database.writing() as connection:
        names = [here | {"user_id": each.id, "name": each.name, "username": ""} for each in crowd[5:]]
        await connection.execute(schema.members.insert(), names)
        await connection.execute(
            schema.scores.insert(), [score | {"user_id": p.id, "margin": p.id % 50 - 20} for p in crowd[1:]]
        )
    result = await play(world, world.ann, 20)
    assert "`91.` **Ann** +20 in 1 turn ◂" in result.text and "and 490 more" in world.public()[0].text
    await next_day(world)
    morning = world.public()[-1]
    assert "and 7 more shared" in morning.text and morning.text.count("<@") == 50 and len(morning.text) < 2000


async def test_mornings_are_spread_over_ticks(world):
    servers = [daily(guild_id, today(world)) for guild_id in range(1, 3 * upkeep.MOST_AT_ONCE + 1)]
    for contest in servers:
        await contest_rows.store_deal(
            world.database, contest, Record(SKIRMISH, ONE_BLOW), contest.ends_at(None)
        )
    await next_day(world)
    for ticks in (1, 2, 3):
        closed = [(await contest_rows.load(world.database, each.id)).is_closed for each in servers]
        assert sum(closed) == ticks * upkeep.MOST_AT_ONCE
        await world.tick()


async def test_a_refused_morning_still_closes_its_day_and_pays(world):
    await play(world, world.ann, 20)
    world.forbid_the_bot(discord.Permissions(send_messages=True))
    await world.env.settle()
    await next_day(world)
    assert len(world.public()) == 1
    assert "Review yesterday's" in (await world.slash(world.ann, "daily")).buttons


@pytest.mark.parametrize("down_for", [1, 72 * HOUR])
async def test_a_kill_at_any_step_of_a_night_loses_no_score_and_repeats_nothing(world, monkeypatch, down_for):
    monkeypatch.setattr(upkeep, "hurry", lambda app, contest_id: None)
    fuse, members = Fuse(world, monkeypatch), (world.ann, world.bob, world.cat)
    for night in count(1):
        seen, calls = len(world.public()), len(called(world))
        for member in members:
            screen = await begin(world, member)
            blow = BLOWS[23 if member is world.ann else 20]
            await world.press_old(member, screen, f"move:{id_of(screen)}:0:{blow}:0")
        async with fuse.after(night - 1):
            await next_day(world)
        # A post whose id was not stored is found again only while Discord remembers its nonce.
        may_repeat = bool(fuse.unstored) and down_for > NONCE_SECONDS
        await world.restart(down_for)
        await world.wait(upkeep.SECONDS_BEFORE_A_RETRY + upkeep.SECONDS_BETWEEN_LOOKS)

        posted = world.public()[seen:]
        cards = [each for each in posted if each.text.count("🥈") == 2 and "🥇 **Ann** +23" in each.text]
        mornings = [each for each in posted if "yesterday's crown" in each.text]
        assert await gold(world) == [40 * night, 20 * night, 20 * night]
        assert 1 <= len(cards) <= 1 + may_repeat and len(mornings) == len(called(world)) - calls <= 1
        if down_for < NONCE_SECONDS:
            assert len(mornings) == 1
        assert may_repeat or all("This week" in each.buttons for each in posted)
        await next_day(world)
        if not fuse.has_blown:
            break
    assert night > 10
    async with world.database.reading() as connection:
        assert not await connection.scalar(sa.select(sa.func.count(schema.contests.c.due_at)))


async def test_a_card_that_discord_holds_up_delays_no_crown_and_comes_however_late(world):
    world.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    for member in (world.ann, world.bob, world.cat):
        await play(world, member, 23 if member is world.ann else 20)
    await next_day(world)
    assert await gold(world) == [40, 20, 20] and not world.public()
    await next_day(world)
    world.env.backend.faults.clear()
    await world.restart(down_for=upkeep.SECONDS_BEFORE_A_RETRY)
    [card] = world.public()
    assert "Deal 1" in card.text and "🥇 **Ann** +23" in card.text


async def test_a_shared_deal_collects_tries_tells_its_sharer_once_and_closes(world):
    ann, bob, cat, dan = world.ann, world.bob, world.cat, world.join("Dan")
    plan = against_the_computer(SKIRMISH, Player(ann.id, "Ann"), Level.EASY, world.guild.id, world.channel.id)
    await world.bot.app.matches.start(plan, record=Record(SKIRMISH, ONE_BLOW))
    final = await strike(world, ann, await world.press(ann, await world.slash(ann, "play"), "Play"), 20)
    dare = await world.press(ann, final, "Share")
    assert "**Ann** beat Captain Cog by **20**" in dare.text and dare.enabled == [
        "Beat this deal",
        "Review",
        "Replay",
    ]
    assert "for the others to beat" in (await world.press(ann, dare, "Beat this deal")).text
    banked = await gold(world)
    # As after a kill that came before its id was stored.
    world.bot.app.registry.forget(f"contest:{id_of(dare)}")
    await world.wait(6)

    await world.press(bob, dare, "Beat this deal")
    await strike(world, bob, world.controller(bob), 20)
    assert "🥇 **Bob** +20" in dare.text and len(world.public()) == 1
    assert "for the others to beat" in (await world.press(bob, dare, "Beat this deal")).text
    for member in (cat, dan):
        result = await strike(world, member, await world.press(member, dare, "Beat this deal"), 23)
        assert "You beat **Ann**'s score" in result.text and "Share" not in result.buttons
        await world.restart()
    _dare, told = world.public()
    assert told.pinged == [ann.id] and "**Cat** beat your score" in told.text
    assert "🥇 **Dan** +23" in dare.text and await gold(world) == banked

    await skip_to(world, world.now() + DARE_SECONDS)
    assert dare.enabled == ["Review", "Replay"]
    assert "has closed" in (await world.press(world.join("Eve"), told, "Beat this deal")).text


async def test_the_card_counts_solvers_and_homecomings_and_every_screen_fits_in_spanish(world):
    await change_settings(world, language="es")
    await play(world, world.ann, 20)
    async with world.database.writing() as connection:
        for feat in (Feat.PUZZLE, Feat.PUZZLE, Feat.HOMECOMING):
            await day_rows.note_feat(connection, world.guild.id, world.ann.id, feat, world.now(), 3)
    await world.wait(6)
    assert "🧩 1 resolvió el reto" in world.public()[0].text and "**Ann** (mar 3)" in world.public()[0].text

    app, contest = world.bot.app, await world.bot.app.shared(service.Contests).today(world.guild.id)
    day, own = await standing(app, contest, world.ann.id, 0)
    match, week = replace(own.attempt, is_sealed=False), await app.shared(service.Contests).week_to(contest)
    yesterday = card_screens.Yesterday(day.table, match, week, (world.ann.id,))
    with speaking("es"):
        for screen in (
            card_screens.card(day, yesterday),
            card_screens.call(day, yesterday),
            daily_screens.today(day, own, own_yesterday=match, best_yesterday=match, is_new=False),
            daily_screens.result(day, own, match),
            daily_screens.week(week, world.ann.id),
            dare_screens.dare(contest, match, day.table, is_open=True),
            dare_screens.dare(contest, None, day.table, is_open=True),
        ):
            check(screen)
