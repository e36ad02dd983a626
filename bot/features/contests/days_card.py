"""The day's card. The morning's notice is that card, posted afresh with yesterday on it."""

from bot.app import App
from bot.features.contests.card import Cards, place_of_card, writable
from bot.features.contests.screens import card as screens
from engine import days
from engine.contests.contest import Contest, Mention
from engine.contests.day import Day
from engine.contests.scores import Table
from engine.contests.service import Contests
from engine.store import contest_rows, personal
from renderer.language import speaking

MOST_MENTIONS = 50
SUNDAY = 6


async def show(app: App, contest: Contest) -> Contest | None:
    """The contest as it then stands, or `None` if Discord holds its card up."""
    assert contest.day
    contests, cards = app.shared(Contests), app.shared(Cards)
    morning_at = days.morning_of(contest.day, contests.zone(contest.guild_id))
    is_morning = contest.mention is Mention.OWED and app.clock() >= morning_at
    if not (is_morning or contest.has_news):
        return contest
    day, has_yesterday = await contests.day_of(contest), is_morning or contest.mention is Mention.MADE
    place = await _place(app, day, has_yesterday=has_yesterday)
    name = f"contest:{contest.id}:{place}:{'morning' if has_yesterday else 'early'}" if place else None
    if name != contest.card:
        if contest.card:
            await cards.take_down(contest.card)
        # Before the post, so that no kill leaves a card that its contest does not know of.
        contest = await contest_rows.amend(app.database, contest, card=name, channel_id=place)
    if name and place:
        # Players were told that their scores would show, however late. A bare morning is stale by now.
        if contest.is_closed and not (day.table or await app.registry.find(name)):
            return contest
        is_calling = is_morning and not contest.is_closed
        yesterday = await _yesterday(app, day, is_calling=is_calling) if has_yesterday else None
        card, channel = cards.of(contest, name, place), writable(app, contest.guild_id, place)
        card.allow_pictures(bool(channel and channel.permissions_for(channel.guild.me).attach_files))
        with speaking(app.public_language(contest.guild_id, contest.language)):
            card.prepare(screens.card(day, yesterday), screens.call(day, yesterday))
        if not await card.show():
            return None
    return await contest_rows.amend(app.database, contest, mention=Mention.MADE) if is_morning else contest


async def _place(app: App, day: Day, *, has_yesterday: bool) -> int | None:
    """`None` too if there is nothing to show."""
    contest = day.contest
    played_in = await contest_rows.channels_played_in(app.database, contest) if day.table else []
    if has_yesterday:
        played_in += await contest_rows.channels_played_in(app.database, contest.days_later(-1))
    elif not played_in:
        return None
    return place_of_card(app, contest.guild_id, contest.channel_id, *played_in)


async def _yesterday(app: App, today: Day, *, is_calling: bool) -> screens.Yesterday:
    contests, contest = app.shared(Contests), today.contest.days_later(-1)
    table = await contest_rows.table(app.database, contest)
    ends_a_week = contest.day and contest.day.weekday() == SUNDAY
    return screens.Yesterday(
        table,
        await contests.best_attempt(contest),
        await contests.week_to(contest) if ends_a_week else (),
        await _to_call(app, today, table) if is_calling else (),
    )


async def _to_call(app: App, today: Day, yesterday: Table) -> tuple[int, ...]:
    """Whoever has played today already needs no call."""
    played = [score.player.id for _place, score in yesterday if score.player.is_person]
    left_out = await personal.not_to_be_pinged(app.database, played)
    left_out.update(app.servers.settings(today.contest.guild_id).barred)
    left_out.update(score.player.id for _place, score in today.table)
    return tuple(user_id for user_id in played if user_id not in left_out)[:MOST_MENTIONS]
