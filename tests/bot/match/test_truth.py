"""What the bot says is so: of names, clocks, endings and what a match is played for."""

import asyncio
import json
from dataclasses import replace
from itertools import pairwise

import pytest
import sqlalchemy as sa

from bot.features.standings.screens import history
from bot.match.screens.controller import Focus, Panel, controller
from bot.match.sharing import post_once
from deckhand.operator.replay import replay
from engine.cardopia.cards import WHITE
from engine.matches.match import Player
from engine.review.turns import turn_starts
from engine.store import corrections, match_rows, payouts
from renderer.language import speaking
from tests.bot.screens.test_limits import matches
from tests.bot.world import TURN_SECONDS
from tests.engine.test_referee import act, run_out, started, under_way

DAY = 24 * 3600


async def delete_data(world, member):
    screen = await world.press(member, await world.slash(member, "privacy"), "Delete my data")
    await world.press(member, screen, "Yes, delete it")


async def set_bar(world, member):
    manager = world.manager()
    screen = await world.select(manager, await world.settings(manager, "Players"), "Bar a player", member)
    await world.press(manager, screen, "Bar")
    await world.wait(1)


def nickname(world, member, name):
    world.env.backend.get_member(world.guild.id, member.id).nick = name


async def test_nothing_written_after_a_deletion_has_the_name_or_the_rating(world):
    await world.bot.app.servers.change(world.guild.id, lambda current: replace(current, own_threads=True))
    await world.slash(world.ann, "challenge", game="cardopia", opponent=world.bob)
    [thread] = world.channel.threads
    await world.press(world.bob, world.board(thread), "Accept")
    await world.press(world.ann, world.board(thread), "Play")
    await world.lay(world.ann, thread)
    await world.lay(world.bob, thread)
    before = len(world.env.http_requests)
    await delete_data(world, world.bob)
    await world.wait(20)

    assert "**Ann** beat **A former player**" in world.board().text
    board = world.board(thread)
    assert "**A former player** resigned" in board.text and "A former player" in board.alt
    [ratings] = [line for line in board.text.splitlines() if line.startswith("Rating")]
    assert "Ann" in ratings and "former" not in ratings
    written = str([call.json for call in world.env.http_requests[before:]])
    assert "A former player" in written and "Bob" not in written


async def test_a_challenge_to_someone_who_deletes_their_data_closes_without_naming_them(world):
    board = await world.slash(world.ann, "challenge", game="cardopia", opponent=world.bob)
    await delete_data(world, world.bob)
    await world.wait(1)
    assert "called off" in board.text and str(world.bob.id) not in board.text


@pytest.mark.parametrize("barred", ["ann", "bob"])
async def test_a_bar_calls_off_a_challenge_by_or_to_the_member(world, barred):
    board = await world.slash(world.ann, "challenge", game="cardopia", opponent=world.bob)
    await set_bar(world, getattr(world, barred))
    assert "called off" in board.text and not board.enabled


async def test_a_challenge_that_outlived_a_bar_cannot_be_accepted(world):
    board = await world.slash(world.ann, "challenge", game="cardopia")
    await world.bot.app.servers.change(
        world.guild.id, lambda current: replace(current, barred=(world.ann.id,))
    )
    assert "no longer open" in (await world.press(world.bob, board, "Accept")).text
    assert "called off" in board.text


async def test_a_bar_leaves_a_match_under_way_alone(world):
    await world.start("cardopia")
    await set_bar(world, world.bob)
    assert "Play" in world.board().enabled


async def test_any_interaction_refreshes_a_known_name_and_only_a_change_costs_a_query(world):
    await world.start("cardopia")
    nickname(world, world.ann, "Annie")
    await world.slash(world.ann, "rules", game="cardopia")
    await world.lay(world.ann)
    assert "**Annie** has laid" in world.board().text
    await world.lay(world.bob)
    await world.resign(world.bob)
    assert "**Annie**" in (await world.slash(world.cat, "leaderboard")).text

    statements = []
    with world.env.time_context():
        sa.event.listen(sa.Engine, "before_execute", note := lambda *call: statements.append(call))
        await world.bot.app.names.refresh(world.guild.id, Player(world.ann.id, "Annie", "ann"))
        sa.event.remove(sa.Engine, "before_execute", note)
    assert not statements
    sent = await world.press(world.cat, await world.slash(world.cat, "privacy"), "Send me my data")
    assert json.loads(world.file_in(sent))["members"] == []


async def test_equal_gold_shares_a_step_and_every_joint_winner_is_counted(world):
    for user_id in range(1, 13):
        async with world.database.writing() as connection:
            await payouts.remember(connection, world.guild.id, Player(user_id, f"P{user_id}", "p"))
        await corrections.correct_gold(world.database, world.guild.id, user_id, "cardopia", 90, world.now())
    screen = await world.slash(world.cat, "leaderboard")
    assert screen.alt.count("Place 1:") == 3 and "and 9 more" in screen.alt
    await world.restart(down_for=32 * DAY)
    screen = await world.select(
        world.cat, await world.slash(world.cat, "leaderboard"), "Leaderboard", "all,gold,past"
    )
    assert "**P10** and 9 more" in screen.text


@pytest.mark.parametrize("game", ["deckdecks", "cardopia"])
async def test_a_turn_that_ran_out_is_told_so_after_a_restart_and_in_the_record(
    world, game, tmp_path, capsys
):
    first, second = await world.start(game)
    for member in (first, second):
        if game == "cardopia":
            await world.lay(member)
        else:
            await world.press(member, world.controller(member), "End turn")
    if game == "cardopia":
        await world.lay(second)
    await world.wait(TURN_SECONDS + 1)
    await world.restart()
    log = await world.press(first, await world.press(first, world.board(), "Play"), "More")
    assert world.board().text.count("ran out of time") == log.text.count("ran out of time") == 1

    viewer = await world.press(second, await world.resign(second), "Replay")
    assert "ran out of time" in (await world.press(second, viewer, "⏭")).text.splitlines()[-1]
    assert "ran out of time" not in (await world.press(second, viewer, "◀")).text
    path = tmp_path / "record.json"
    path.write_bytes(world.file_in(await world.press(second, viewer, "Get the record")))
    record = json.loads(path.read_text())
    assert record["clock_moves"] == [len(record["moves"]) - 1]
    assert replay([path], as_json=False, frames=None)
    told = capsys.readouterr().out
    assert "seat 0 won (resigned)" in told and "1 made for a player who ran out of time" in told


@pytest.mark.parametrize("stated", [7, {"ending": []}, {"ending": "resigned", "winner": 2}])
def test_a_result_that_makes_no_sense_is_skipped_like_any_extra_key(stated, tmp_path, capsys):
    path = tmp_path / "record.json"
    path.write_text(replace(under_way().record, extras={"result": stated, "clock_moves": 3}).to_json())
    assert replay([path], as_json=False, frames=None)
    assert "2 moves, 0 to 0, not played to its end" in capsys.readouterr().out


@pytest.mark.parametrize("panel", Panel)
def test_every_panel_has_the_clock_the_warning_and_what_is_at_stake(panel):
    match = replace(act(run_out(under_way()), 1), for_fun=True)
    text = controller(match, 0, Focus(panel=panel)).text
    assert "Time runs out" in text and "you forfeit" in text and "For fun only" in text


async def test_a_void_match_says_who_and_which(world):
    await world.start("cardopia")
    await world.resign(world.bob)
    await world.wait(5)
    board = world.board()
    assert "**Bob** resigned before making a move" in board.text and "Bob resigned" in board.alt

    await world.start("cardopia")
    await world.lay(world.bob)
    await world.wait(TURN_SECONDS + 5)
    await world.restart()
    viewer = await world.press(world.cat, await world.press(world.cat, world.board(), "Replay"), "⏭")
    assert "**Ann** ran out of time before making a move" in viewer.text


def test_timeouts_and_voids_are_told_in_spanish_too():
    with speaking("es"):
        assert "se quedó sin tiempo." in controller(run_out(under_way()), 1, Focus()).text
        nobody_came = controller(run_out(started("cardopia")), 1, Focus())
        assert "Los dos se quedaron sin tiempo antes de jugar." in nobody_came.text


async def test_resign_names_the_opponent_and_offers_a_choice(world):
    elsewhere = world.guild.create_text_channel("elsewhere")
    await world.start("cardopia", elsewhere)
    assert "Cardopia against Bob?" in (await world.slash(world.ann, "resign")).text
    for game in ("deckdecks", "cardopia"):
        await world.slash(world.ann, "solo", game=game)
    assert "Cardopia against Bob?" in (await world.slash(world.ann, "resign", elsewhere)).text

    screen = await world.slash(world.ann, "resign")
    assert all(name in screen.text for name in ("Bob", "Captain Cog", "The Stranger"))
    await world.restart()
    [chosen] = [each["value"] for each in screen.parts(3)[0]["options"] if "Cog" in each["label"]]
    screen = await world.select(world.ann, screen, "Choose a match", chosen)
    assert "Deck Decks against Captain Cog" in screen.text
    await world.press(world.ann, screen, "Yes, resign")
    left = (await world.slash(world.ann, "resign")).text
    assert "Cog" not in left and "Bob" in left and "The Stranger" in left


async def test_a_profile_says_when_it_was_reset(world):
    await world.quick_win()
    reset_at = world.now()
    await corrections.reset(world.database, world.guild.id, reset_at)
    said = f"was reset <t:{int(reset_at)}:R>"
    text = (await world.slash(world.ann, "profile")).text
    assert said in text and "here yet" not in text
    await world.wait(5)
    await world.quick_win()
    assert said in (await world.slash(world.ann, "profile")).text


async def test_the_days_sixth_challenge_says_that_it_is_for_fun_and_midnight_undoes_that(world):
    for _ in range(5):
        board = await world.slash(world.ann, "challenge", game="cardopia", opponent=world.bob)
        assert "For fun" not in board.text
        await world.press(world.bob, board, "Accept")
        await world.resign(world.bob)
        await world.wait(65)
    board = await world.slash(world.ann, "challenge", game="cardopia", opponent=world.bob)
    assert "For fun only if it starts today" in board.text

    offer = world.match(board)
    tomorrow = replace(offer, started_at=world.now() + DAY, updated_at=world.now() + DAY)
    assert not (await match_rows.update(world.database, offer, tomorrow)).for_fun


async def test_a_hinted_match_says_for_fun_to_its_end_and_in_the_history(world):
    screen = await world.slash(world.ann, "solo", game="deckdecks", level="easy")
    for label in ("More", "Hint (then no gold is banked)", "End turn"):
        await world.press(world.ann, screen, label)
    assert "For fun only" in screen.text
    await world.resign(world.ann)
    assert "for fun" in (await world.slash(world.ann, "history")).text


async def test_a_match_is_shared_once_unless_its_post_fails(world):
    await world.slash(world.ann, "solo", game="cardopia", level="easy")
    await world.lay(world.ann)
    final = await world.resign(world.ann)
    share = final.custom_id("Share")
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=1)
    await world.ann.click(final, custom_id=share)
    assert not world.public()

    await world.press(world.ann, final, "Share")
    assert len(world.public()) == 1
    await world.restart()
    assert "shared already" in (await world.press(world.ann, final, "Share")).text
    assert len(world.public()) == 1


async def test_a_post_that_a_kill_cuts_short_can_be_made_again_and_two_at_once_make_one(world):
    await world.slash(world.ann, "solo", game="cardopia", level="easy")
    mark, posts = match_rows.sharing(world.match(world.controller(world.ann)).id), asyncio.Queue()

    async def hang():
        await posts.put("begun")
        await asyncio.Event().wait()

    killed = asyncio.create_task(post_once(world.bot.app, mark, hang))
    await posts.get()
    killed.cancel()
    await world.restart()
    twice = (post_once(world.bot.app, mark, lambda: posts.put("made")) for _ in range(2))
    assert await asyncio.gather(*twice) == [True, False] and posts.get_nowait() == "made"


async def test_a_solo_match_that_lapsed_is_mentioned_once(world):
    await world.slash(world.ann, "solo", game="deckdecks")
    await world.restart(down_for=7 * DAY + 1)
    assert "it lapsed" in (await world.slash(world.ann, "solo", game="deckdecks")).text
    await world.resign(world.ann)
    assert "lapsed" not in (await world.slash(world.ann, "solo", game="deckdecks")).text


async def test_the_history_of_someone_who_has_not_played_says_whose_it_is(world):
    profile = await world.slash(world.ann, "profile", member=world.cat)
    assert f"Matches of <@{world.cat.id}>" in (await world.press(world.ann, profile, "History")).text
    assert (
        "Matches of **Cat**"
        in (await world.press(world.cat, await world.slash(world.cat, "profile"), "History")).text
    )


def test_a_becalmed_tie_is_a_tie_in_words_and_picture_and_its_captions_are_in_the_past():
    match = started()
    while not match.result:
        match = act(match, match.waiting_on[0])
    screen = history.replay(match, 99, None)
    assert "A tie" in screen.text and "A tie" in screen.picture.alt
    assert "draw" not in screen.as_text().text and screen.text.endswith(": passed")


def holding(match, seat, *hand):
    players = list(match.position.players)
    players[seat] = replace(players[seat], hand=hand)
    return replace(match, position=replace(match.position, players=tuple(players)))


def test_an_opponents_white_card_is_told_and_what_it_took_is_not():
    match = act(holding(started("cardopia"), 1, WHITE, "6D", "KS", "2C", "9H"), 1, "white")
    text = controller(act(match, 1), 0, Focus()).text
    assert "used ⬜" in text and "took" not in text


def test_a_replays_caption_says_what_the_turn_came_to():
    *_, over = matches("deckdecks", seed=2)
    positions = list(over.record.positions())
    gains = set()
    for start, end in pairwise(turn_starts(positions)[:-1]):
        seat = positions[start].to_move
        gain = positions[end].gangs[seat].gold - positions[start].gangs[seat].gold
        gains.add(bool(gain))
        assert history.replay(over, end, None).text.endswith(f"took {gain} gold") == bool(gain)
    assert gains == {True, False}
