"""Short chaos runs. `tests/benchmarks/chaos.py` makes the long ones."""

from tests.benchmarks import chaos
from tests.loopback import faults
from tests.loopback.audit import Audit
from tests.loopback.faults import Route
from tests.loopback.notices import Notices
from tests.loopback.players import DailyPair, Pair, answer_to
from tests.loopback.waiting import until


async def test_one_process_on_sqlite_keeps_its_promises(host):
    report = await chaos.run(host, processes=1, kills=3, matches=8, seed=2)

    assert report.faults == []
    assert report.moves and report.failed_calls


async def test_two_processes_on_postgresql_keep_their_promises(postgres_host):
    report = await chaos.run(postgres_host, processes=2, kills=3, matches=8, seed=2)

    assert report.faults == []
    assert report.moves and report.failed_calls


async def test_the_audit_reports_a_board_that_stays_missing(host):
    audit, bot = Audit(host), await host.serve()
    pair = await Pair(host.discord, "deckdecks").begin()
    assert await audit.faults() == []

    await bot.kill()
    pair.board.delete()
    [fault] = await audit.faults(patience=1)
    assert "its board shows None" in fault


async def test_a_result_line_that_stays_missing_is_reported(host):
    notices = Notices(host)
    await host.serve()
    told, untold = pairs = [await DailyPair(host.discord, "deckdecks").begin() for _ in range(2)]
    host.discord.rest.plan = lambda call: (
        faults.UNAVAILABLE if call.route is Route.CHANNEL and call.channel is untold.home else None
    )

    for pair in pairs:
        await answer_to(pair.press(await pair.reach_resigning(pair.users[0])))
    await until(lambda: (told.match_id, told.home.id) in notices.result_lines)

    assert await notices.faults(patience=0) == [f"match {untold.match_id}: 0 result lines"]
