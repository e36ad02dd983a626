"""Short chaos runs. `tests/benchmarks/chaos.py` makes the long ones."""

from tests.benchmarks import chaos
from tests.loopback.audit import Audit
from tests.loopback.players import Pair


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
