"""Beat this deal: a shared solo match, on whose message everyone's tries collect."""

from bot.app import App
from bot.call import Call
from bot.features.contests.card import Card, Cards, writable
from bot.features.contests.screens import dare as screens
from bot.match.admission import check_may_start
from bot.match.screens.focus import Focus
from bot.match.seating import seat_caller
from bot.press import Press
from bot.screens.screen import Screen
from engine.contests.contest import Contest, Mention, dare
from engine.contests.scores import ahead_of, find
from engine.contests.service import Contests
from engine.matches.match import Match
from engine.refusal import Reason, Refusal
from engine.store import contest_rows, personal
from engine.store.notice_rows import Notice
from renderer.language import speaking

BEATEN = "beaten"


async def post(call: Call, match: Match) -> None:
    contest = dare(match, call.channel_id, call.public_language, call.app.clock())
    await contest_rows.add_dare(call.app.database, contest, match)
    await (await _card(call.app, contest)).send(call.reply)


async def _is_lost(app: App, contest_id: str) -> bool:
    """It is open, but a kill came before its message's id was stored."""
    contest = await contest_rows.load(app.database, contest_id)
    if not (contest and contest.card and contest.is_open(app.clock(), None)):
        return False
    return not (app.shared(Cards).is_resting(contest_id) or await app.registry.find(contest.card))


async def _card(app: App, contest: Contest) -> Card:
    """With the newest scores on it."""
    assert contest.card and contest.channel_id
    table = await contest_rows.table(app.database, contest)
    shared = await app.shared(Contests).stored_match(contest.id)
    card = app.shared(Cards).of(contest, contest.card, contest.channel_id)
    is_in_reach = bool(writable(app, contest.guild_id, contest.channel_id))
    with speaking(app.public_language(contest.guild_id, contest.language)):
        screen = screens.dare(contest, shared, table, is_open=contest.is_open(app.clock(), None))
    card.prepare(screen, is_in_reach=is_in_reach)
    return card


async def pressed(call: Call, press: Press) -> None:
    app, contests = call.app, call.app.shared(Contests)
    contest = await contest_rows.load(app.database, press.subject)
    if not contest or contest.day or contest.guild_id != call.guild_id:
        raise Refusal(Reason.CONTEST_CLOSED)
    is_in_reach = writable(app, contest.guild_id, contest.channel_id) and not await _is_lost(app, contest.id)
    if call.reply.pressed_is_public and not is_in_reach:
        # Only a press can edit it, and its token then serves for as long as a try takes.
        await (await _card(app, contest)).update_first(call.reply)
    match, is_open = await contests.attempt_of(contest, call.player.id), contest.is_open(app.clock(), None)
    if not match and is_open and contest.host_id != call.player.id:
        check_may_start(call)
        match = await contests.begin(contest, call.player, call.channel_id)
    if match and not match.result:
        await seat_caller(call, match).open(call.reply, Focus())
    else:
        table = await contest_rows.table(app.database, contest)
        await call.reply.send(screens.scores(contest, table, call.player.id, is_open=is_open))


async def show(app: App, contest: Contest) -> Contest | None:
    """The contest as it then stands, or `None` if Discord holds its card up."""
    assert contest.channel_id
    is_behind = contest.has_news or not contest.is_open(app.clock(), None)
    if is_behind and not await (await _card(app, contest)).show():
        return None
    if contest.mention is Mention.MADE or not writable(app, contest.guild_id, contest.channel_id):
        return contest
    if not ahead_of(await contest_rows.table(app.database, contest), contest.host_id):
        return contest
    name, until = f"{BEATEN}:{contest.id}", contest.ends_at(None)
    app.outbox.owe(Notice(name, BEATEN, name, contest.guild_id, contest.channel_id, until, contest.host_id))
    await app.outbox.save()
    return await contest_rows.amend(app.database, contest, mention=Mention.MADE)


async def beaten(app: App, notice: Notice) -> Screen | None:
    contest = await contest_rows.load(app.database, notice.subject.removeprefix(f"{BEATEN}:"))
    table = await contest_rows.table(app.database, contest) if contest else ()
    if not (
        contest and (host := find(table, contest.host_id)) and (ahead := ahead_of(table, contest.host_id))
    ):
        return None
    may_ping = not await personal.not_to_be_pinged(app.database, [host.entry.player.id])
    with speaking(app.public_language(contest.guild_id, contest.language)):
        return screens.beaten(contest, host.entry, ahead[0], may_ping=may_ping)
