"""What happens to contests by itself: news reaches their cards, mornings come, and they close.

Each step is harmless to repeat, and a contest stays due in the store until all of its steps are done.
"""

import asyncio
from dataclasses import replace
from functools import partial

from bot.app import App
from bot.features.contests import dares, days_card
from bot.features.contests.card import Cards
from engine import days
from engine.chores import attempt
from engine.contests.contest import Contest, Mention
from engine.contests.service import Contests
from engine.store import contest_rows

LOOKING = "looking for contests that are due"
SECONDS_BETWEEN_LOOKS = 5
MOST_AT_ONCE = 4
"""And in a tick, which spreads the mornings of 20,000 servers over an hour and a half."""
SECONDS_BEFORE_A_RETRY = 30


def tend(app: App) -> None:
    app.shared(Cards).let_go()
    app.chores.every(SECONDS_BETWEEN_LOOKS, LOOKING, partial(_look, app))


def hurry(app: App, contest_id: str) -> None:
    """For news that someone is waiting to see. If the card has just been edited, the next look shows it."""
    if not app.shared(Cards).is_resting(contest_id):
        app.chores.soon(f"contest {contest_id}", partial(_attend, app, contest_id))


async def _look(app: App) -> None:
    now, uptime = app.clock(), app.matches.uptime
    shards = [shard for shard in uptime.last_up if uptime.is_up(shard, now)]
    due = await contest_rows.due(app.database, shards, now, MOST_AT_ONCE)
    if len(due) == MOST_AT_ONCE or not shards:
        app.chores.hurry(LOOKING)
    await asyncio.gather(*(attempt(f"contest {each}", partial(_attend, app, each)) for each in due))


async def _attend(app: App, contest_id: str) -> None:
    async with app.locks.of(f"attending to {contest_id}"):
        again_at = app.clock() + SECONDS_BEFORE_A_RETRY
        contest = await contest_rows.take_up(app.database, contest_id, again_at)
        if contest and not ((guild := app.client.get_guild(contest.guild_id)) and guild.unavailable):
            await _bring_up_to_date(app, contest, again_at)


async def _bring_up_to_date(app: App, contest: Contest, again_at: float) -> None:
    """Closing comes first, so that no trouble with a card holds up gold, reviews or the next morning."""
    contests = app.shared(Contests)
    due_at = None if contest.is_closed else await contests.close_if_over(contest)
    show = days_card.show if contest.day else dares.show
    if not (shown := await show(app, replace(contest, is_closed=not due_at))):
        return
    if due_at and shown.day and shown.mention is Mention.OWED:
        due_at = min(due_at, days.morning_of(shown.day, contests.zone(shown.guild_id)))
    if await contest_rows.put_to_rest(app.database, shown.id, again_at, due_at) and shown.is_closed:
        if shown.card:
            app.registry.forget(shown.card)
        if shown.day:
            await _attend(app, shown.days_later(1).id)
