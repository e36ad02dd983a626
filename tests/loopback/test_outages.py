"""Storage and Discord being slow, down or unwilling while the process lives."""

import asyncio
import time
from itertools import repeat

import psutil

from deckhand.serve import TICK_SECONDS
from tests.loopback import faults, stored
from tests.loopback.audit import Audit
from tests.loopback.faults import Fault, OnMessage, Route
from tests.loopback.players import WARNING, Pair, answer_to
from tests.loopback.process import running_host
from tests.loopback.waiting import until

SHORTEST_TURN = 10


async def test_a_press_is_deferred_while_storage_is_slow_and_then_shown(host):
    audit = Audit(host)
    await host.serve()
    pair = await Pair(host.discord, "deckdecks").begin()
    choice = await pair.reach_a_move()

    with stored.write_lock(host.database):
        slow = pair.press(choice)
        await until(lambda: slow.was_deferred)

    assert WARNING not in await answer_to(slow)
    assert await stored.holds_only(host.database, choice)
    assert await audit.faults() == []


async def test_a_full_disk_refuses_the_move_and_play_goes_on_when_there_is_room(host):
    audit, bot = Audit(host), await host.serve()
    pair = await Pair(host.discord, "deckdecks").begin()
    choice = await pair.reach_a_move()

    # No file of the process may grow past the log's few lines, so the kernel refuses SQLite's writes.
    room = bot.stats.rlimit(psutil.RLIMIT_FSIZE)
    bot.stats.rlimit(psutil.RLIMIT_FSIZE, (4096, room[1]))
    assert "cannot reach my database" in await answer_to(pair.press(choice))
    assert (await stored.match(host.database, pair.match_id)).record.moves == ()
    await until(lambda: "the database has failed" in bot.output)

    bot.stats.rlimit(psutil.RLIMIT_FSIZE, room)
    await until(lambda: "the database works again" in bot.output)
    assert await stored.holds_only(host.database, await pair.move())
    assert await audit.faults() == []


async def test_presses_are_answered_while_edits_hang(host):
    audit = Audit(host)
    await host.serve()
    pair = await Pair(host.discord, "cardopia").begin()
    host.discord.rest.plan = lambda call: None if call.route is Route.ANSWER else Fault(delay=3.5)

    for user in pair.users:
        await pair.move(user)
    host.discord.rest.plan = faults.never

    assert await audit.faults() == []
    assert faults.UNKNOWN_INTERACTION not in host.discord.rest.failures


async def time_lost_to_an_outage(host, *, closes):
    await host.serve(turn_seconds=SHORTEST_TURN)
    pair, gateway = await Pair(host.discord, "deckdecks").begin(), host.discord.gateway
    gateway.go_silent()
    down_at, before = time.time(), await stored.match(host.database, pair.match_id)
    if closes:
        await gateway.go_down()

    # The bot's clock is the real one. It gets a whole turn and a tick in which to call time wrongly.
    await stored.match_once(
        host.database,
        before.id,
        lambda match: match.result or time.time() > down_at + SHORTEST_TURN + TICK_SECONDS,
    )
    gateway.come_back()
    back_at = time.time()

    after = await stored.match_once(
        host.database, before.id, lambda match: match.result or match.deadline > back_at
    )
    assert after.result is None
    assert gateway.resumes == closes
    await pair.move()
    return (before.deadline - down_at) - (after.deadline - back_at)


async def test_a_gateway_that_is_down_or_silent_for_longer_than_a_turn_costs_nobody_time(
    host, tmp_path_factory
):
    # Side by side, since each is mostly waiting.
    async with running_host(tmp_path_factory.mktemp("silent")) as silent:
        lost = await asyncio.gather(
            time_lost_to_an_outage(host, closes=True), time_lost_to_an_outage(silent, closes=False)
        )

    # The bot's clock ticks once a second, and one tick may pass before it hears of a drop.
    assert max(lost) <= 1


async def test_a_board_catches_up_by_itself_after_each_kind_of_failure(host):
    audit = Audit(host)
    await host.serve()
    troubles = (
        [faults.RATE_LIMITED] * 2,
        [faults.UNAVAILABLE],
        [faults.APPLIED_BUT_FAILED],
        [faults.FORBIDDEN] * 4,
        [faults.UNKNOWN_WEBHOOK],
        [faults.UNKNOWN_WEBHOOK, faults.UNAVAILABLE],
        [faults.UNKNOWN_MESSAGE],
    )
    pairs = [await Pair(host.discord, "deckdecks").begin() for _ in troubles]
    plans = {
        pair.board: OnMessage(pair.board, trouble) for pair, trouble in zip(pairs, troubles, strict=True)
    }
    host.discord.rest.plan = lambda call: plans.get(call.message, faults.never)(call)

    for pair in pairs:
        await pair.end_turn()

    assert await audit.faults() == []
    await until(lambda: all(plan.calls >= len(t) for plan, t in zip(plans.values(), troubles, strict=True)))
    assert all(len(list(pair.channel.newest_first())) == 1 for pair in pairs)


async def test_a_refusal_is_not_retried_in_a_loop(host):
    bot = await host.serve()
    pair = await Pair(host.discord, "deckdecks").begin()
    host.discord.rest.plan = refusing = OnMessage(pair.board, repeat(faults.FORBIDDEN))

    await pair.end_turn()
    await until(lambda: "is behind" in bot.output)
    first_attempt = refusing.calls
    await until(lambda: refusing.calls > first_attempt)
    # Retries are made by ticks, and a heartbeat shows that the bot has had them.
    retried_at = time.time()
    await until(lambda: stored.last_heartbeat(host.database) > retried_at + 2 * TICK_SECONDS)

    # An attempt tries the picture and then text, through the token at first and then through the channel.
    assert first_attempt <= 4
    assert refusing.calls <= first_attempt + 2
    assert bot.output.count("is behind") == 1
