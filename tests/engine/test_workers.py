import asyncio
import os
import time
from functools import partial

import psutil
import pytest

from engine import cpus
from engine.workers import IDLE_SECONDS, Workers
from tests.loopback.waiting import until

HALF_A_CPU = {"cpu/cpu.cfs_quota_us": "50000\n", "cpu/cpu.cfs_period_us": "100000\n"}


@pytest.fixture
def workers():
    workers = Workers(most=1)
    yield workers
    workers.close()


@pytest.fixture
async def let_pass(monkeypatch):
    loop = asyncio.get_running_loop()

    async def let_pass(seconds):
        earlier = loop.time
        monkeypatch.setattr(loop, "time", lambda: earlier() + seconds)
        await asyncio.sleep(0.001)

    return let_pass


async def test_a_worker_stays_while_it_is_used_then_exits_and_is_replaced_when_needed(workers, let_pass):
    first = await workers.run(os.getpid)
    for _ in range(2):
        await let_pass(IDLE_SECONDS * 0.6)
        assert await workers.run(os.getpid) == first

    await let_pass(IDLE_SECONDS)
    await until(lambda: not psutil.pid_exists(first), seconds=10)
    assert await workers.run(os.getpid) != first


async def test_work_that_waits_its_turn_is_not_taken_for_idleness(workers, let_pass):
    first = asyncio.create_task(workers.run(os.getpid))
    slow = asyncio.create_task(workers.run(partial(time.sleep, 0.2)))
    queued = [asyncio.create_task(workers.run(os.getpid)) for _ in range(5)]
    worker = await first
    await let_pass(IDLE_SECONDS * 2)
    assert await asyncio.gather(slow, *queued) == [None, *[worker] * 5]


@pytest.mark.parametrize(
    ("own", "files", "expected"),
    [
        (None, {}, 16),
        ("0::/\n", {"cpu.max": "max 100000\n"}, 16),
        ("0::/\n", {"cpu.max": "250000 100000\n"}, 3),
        ("0::/\n", {"cpu.max": "6400000 100000\n"}, 16),
        ("0::/\n", {"cpu.max": "nonsense"}, 16),
        ("0::/slice/bot\n", {"slice/bot/cpu.max": "400000 100000", "slice/cpu.max": "100000 50000"}, 2),
        ("0::/slice/bot\n", {"slice/other/cpu.max": "100000 100000"}, 16),
        ("3:cpuset:/\n2:cpu,cpuacct:/docker/1f\n0::/\n", HALF_A_CPU, 1),
        ("1:cpu:/\n", {**HALF_A_CPU, "cpu/cpu.cfs_quota_us": "-1\n"}, 16),
    ],
)
def test_usable_cpus_are_those_that_affinity_and_quotas_allow(monkeypatch, tmp_path, own, files, expected):
    for name, text in {**files, **({"own": own} if own else {})}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(cpus, "OWN_CGROUPS", tmp_path / "own")
    monkeypatch.setattr(cpus, "CGROUPS", tmp_path)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: set(range(16)), raising=False)
    assert cpus.usable_cpus() == expected


async def test_one_usable_cpu_gets_one_worker_however_many_the_machine_has(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0}, raising=False)
    workers, before = Workers(), set(psutil.Process().children())
    await asyncio.gather(*(workers.run(os.getpid) for _ in range(4)))
    new = set(psutil.Process().children()) - before
    assert sum("--multiprocessing-fork" in each.cmdline() for each in new) == 1
    workers.close()
