"""Threads, installs and rematches. The scenarios share one process, which takes two seconds to start."""

import asyncio

from tests.loopback import faults, payloads, stored
from tests.loopback.faults import Fault, When
from tests.loopback.gateway import AUTHENTICATION_FAILED, Mishap
from tests.loopback.model import Install, Kind
from tests.loopback.players import Loner, Pair, answer_to
from tests.loopback.rest import ENTRY_POINT
from tests.loopback.waiting import until

TOO_MANY_THREADS = Fault(400, 160006)


def opening_in(channel, planned):
    return When(lambda call: call.action == "open_thread" and call.channel is channel, planned)


async def challenge(pair, **options):
    asked = pair.command(pair.users[0], "challenge", game=pair.game, opponent=pair.users[1], **options)
    await answer_to(asked)
    return asked


async def accept_in(pair, channel):
    pair.channel = channel
    await until(lambda: pair.board and pair.board.control("Accept"))
    await answer_to(pair.click(pair.users[1], pair.board, "Accept"))
    await until(lambda: pair.is_playing)


async def finish(host, pair):
    await answer_to(pair.press(await pair.reach_resigning(pair.users[0])))
    await until(lambda: pair.board.control("Rematch"))
    return await stored.match(host.database, pair.match_id)


async def both_press(pair, messages, label):
    presses = [pair.click(user, message, label) for user, message in zip(pair.users, messages, strict=True)]
    await asyncio.gather(*map(answer_to, presses))
    return presses


async def check_is_the_rematch(host, pair, channel, played):
    pair.channel = channel
    await until(lambda: pair.is_playing)
    unfinished = [each for each in await stored.matches(host.database) if not each.result]
    rematches = [each for each in unfinished if each.origin.key == played.id]
    assert [each.id for each in rematches] == [pair.match_id]
    assert [player.id for player in rematches[0].players] == [player.id for player in played.players[::-1]]


async def rematch_at_once_in_a_channel(host):
    pair = await Pair(host.discord, "cardopia").begin()
    played = await finish(host, pair)
    await both_press(pair, [pair.board] * 2, "Rematch")
    await check_is_the_rematch(host, pair, pair.channel, played)


async def find_each_other(host):
    """The members are fetched, since only their roles tell whether both can see the channel."""
    pair = Pair(host.discord, "cardopia")
    for user in pair.users:
        screen = pair.command(user, "play")
        for label in ("Find opponent", "Cardopia"):
            await answer_to(screen)
            shown = screen.original
            screen = host.discord.press(user, shown, shown.control(label))
        await answer_to(screen)
    await until(lambda: pair.is_playing and host.discord.notifications(pair.users[0]))


async def rematch_after_one_was_withdrawn(host):
    pair = await Pair(host.discord, "cardopia").begin()
    played, final = await finish(host, pair), pair.board
    await answer_to(pair.click(pair.users[0], final, "Rematch"))
    withdrawn = pair.board
    await answer_to(pair.click(pair.users[0], withdrawn, "Withdraw"))
    await both_press(pair, [final] * 2, "Rematch")
    await check_is_the_rematch(host, pair, pair.channel, played)
    assert "withdrew" in withdrawn.text


async def rematch_at_once_from_an_archived_thread(host):
    pair = Pair(host.discord, "cardopia")
    parent = pair.channel
    await challenge(pair, pace="daily")
    await accept_in(pair, first := parent.threads[0])
    played = await finish(host, pair)
    await until(lambda: any("is void" in message.text for message in parent.newest_first()))
    assert not first.is_archived
    await until(lambda: {user.id for user in pair.users} <= first.members)

    host.discord.threads.change(first, archived=True)
    await both_press(pair, [pair.board] * 2, "Rematch")
    _first, second = parent.threads
    await check_is_the_rematch(host, pair, second, played)


async def rematch_in_a_busy_channel(host):
    pair = await Pair(host.discord, "deckdecks").begin()
    played, final = await finish(host, pair), pair.board
    await challenge(Pair(host.discord, "cardopia", channel=pair.channel))
    told = await both_press(pair, [final] * 2, "Rematch")
    await both_press(pair, [each.original for each in told], "Start in a thread")
    [thread] = pair.channel.threads
    await check_is_the_rematch(host, pair, thread, played)


async def filtered_titles(host):
    for number, words, title in ((1, {"anne"}, "Cardopia"), (2, {"anne", "card"}, "🃏")):
        host.discord.server(number).filtered_words = words
        pair = Pair(host.discord, "cardopia", server=number)
        await challenge(pair, pace="daily")
        assert [thread.name for thread in pair.channel.threads] == [title]


async def renaming_on_acceptance(host):
    for fault in (None, faults.THREADS_THROTTLED, faults.TITLE_BLOCKED):
        pair = Pair(host.discord, "cardopia", server=9)
        anne, jack = pair.users
        host.discord.rest.plan = plan = When(lambda call: call.action == "edit_thread", [fault])
        await answer_to(pair.command(anne, "challenge", game=pair.game, pace="daily"))
        [thread] = pair.channel.threads
        await accept_in(pair, thread)
        await until(lambda plan=plan: plan.calls)
        await finish(host, pair)
        assert plan.calls == 1 and anne.name in thread.name and (jack.name in thread.name) == (not fault)


async def announcement_channel(host):
    pair = Pair(host.discord, "cardopia", channel=host.discord.new_channel(kind=Kind.ANNOUNCEMENTS))
    await challenge(pair, pace="daily")
    [thread] = pair.channel.threads
    assert thread.kind is Kind.ANNOUNCEMENT_THREAD
    await accept_in(pair, thread)


async def private_thread(host):
    parent = host.discord.new_channel()
    pair = Pair(host.discord, "cardopia", channel=host.discord.new_thread(parent, Kind.PRIVATE_THREAD))
    assert "No clock" in (await challenge(pair)).answer
    await answer_to(pair.click(pair.users[0], pair.board, "Withdraw"))
    pair.channel.members.add(payloads.BOT.id)
    await pair.begin()
    assert "Time runs out" in pair.board.text


async def muted_in_the_parent(host):
    pair = Pair(host.discord, "cardopia")
    host.discord.deny(pair.channel, "send_messages")
    assert "the result will stay in the thread" in (await challenge(pair, pace="daily")).answer
    await accept_in(pair, pair.channel.threads[0])
    await finish(host, pair)
    await until(lambda: any("between" in message.text for message in pair.channel.newest_first()))


async def added_without_the_bot(host):
    host.discord.server(3, Install.COMMANDS)
    invite = f"oauth2/authorize?client_id={payloads.BOT.id}&scope=bot"
    for pace in ("normal", "daily"):
        await challenge(pair := Pair(host.discord, "cardopia", server=3), pace=pace)
        await until(
            lambda pair=pair: any(invite in told.text for told in pair.channel.newest_first(pair.users[0]))
        )
    await (await Loner(host.discord, "cardopia", "easy", server=3).begin()).move()


async def no_thread_to_be_had(host):
    pair = Pair(host.discord, "cardopia", server=4)
    here = pair.channel
    host.discord.rest.plan = plan = opening_in(here, [faults.THREADS_THROTTLED, *[TOO_MANY_THREADS] * 2])
    throttled = await challenge(pair, pace="daily")
    assert "another thread <t:" in throttled.answer and plan.calls == 1
    pair.click(pair.users[0], throttled.original, "Play here")
    await accept_in(pair, here)

    others = Pair(host.discord, "cardopia", channel=here)
    full = (await challenge(others, pace="daily")).original
    assert "as many active threads" in full.text and "no free channel" in full.text
    muted, spare = host.discord.new_channel(4), host.discord.new_channel(4)
    host.discord.deny(muted, "send_messages")
    assert f"<#{spare.id}>" in await answer_to(others.click(others.users[0], full, "Start in a thread"))
    others.click(others.users[0], full, "Play there")
    await accept_in(others, spare)
    assert not here.threads


async def only_a_rejected_token_ends_it(host, process):
    pair = await Pair(host.discord, "cardopia").begin()
    gateway = host.discord.gateway
    await gateway.flap(Mishap.UNAVAILABLE, Mishap.CLOSED_BEFORE_HELLO)
    await process.connected()
    assert not gateway.mishaps and gateway.resumes == 1
    await pair.move()

    await gateway.connected[0].socket.send_str("<html>a proxy's error page</html>")
    await until(lambda: gateway.resumes == 2 or not process.is_running)
    await process.connected()
    await pair.move()

    await gateway.connected[0].socket.close(code=AUTHENTICATION_FAILED)
    assert await process.exit_code() == 1 and "rejected DISCORD_TOKEN" in process.output


SCENARIOS = (
    rematch_at_once_in_a_channel,
    rematch_after_one_was_withdrawn,
    rematch_at_once_from_an_archived_thread,
    rematch_in_a_busy_channel,
    filtered_titles,
    announcement_channel,
    private_thread,
    muted_in_the_parent,
    added_without_the_bot,
    no_thread_to_be_had,
)


async def test_matches_find_a_place_or_say_why_not_and_outlive_a_gateway_flap(host):
    rest = host.discord.rest
    rest.add_entry_point()
    host.discord.new_channel()
    process = await host.serve()
    assert {"challenge", ENTRY_POINT["name"]} <= {command["name"] for command in rest.commands}

    await asyncio.gather(*(scenario(host) for scenario in SCENARIOS))
    # On its own, since there is one plan of faults at a time.
    await renaming_on_acceptance(host)
    await find_each_other(host)
    assert "Traceback" not in process.output
    assert "200001" in process.output and "160006" in process.output
    assert not rest.failures[faults.FORBIDDEN] and not rest.failures[faults.ENTRY_POINT_LEFT_OUT]

    await only_a_rejected_token_ends_it(host, process)
