"""Kill the bot again and again while people play and Discord fails, and then check its promises.

    python -m tests.benchmarks.chaos [--postgresql] [--kills 200] [--matches 50] [--seed 0] [--hosts 1]

Discord has the real one's delays and limits, unless --instant is given. One pair in five plays daily matches
in threads, whose result lines and pings must each arrive once.
With --hosts, that many bots, each with its own Discord and pairs, share the kills: no life is any shorter.
With --postgresql, two processes with a shard each share one database, and either may be the one killed.
The seed fixes the players' dice, the faults and the moments of the kills, but not the deals or the races.
"""

import argparse
import asyncio
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle
from random import Random
from statistics import mean

from tqdm import tqdm

from engine.games import GAMES
from tests.loopback import faults, stored
from tests.loopback.audit import Audit
from tests.loopback.notices import Notices
from tests.loopback.players import DailyPair, Pair, outcome_of
from tests.loopback.process import running_host
from tests.loopback.profile import INSTANT, REALISTIC
from tests.loopback.waiting import until
from tests.postgres import running_postgres

FAILING_CALLS, DOUBLE_PRESSES, RESIGNATIONS, KILLS_WHILE_STARTING = 0.1, 0.2, 0.03, 0.1
PRESSES_A_SECOND = 60
PAIRS_FOR_A_DAILY_ONE = 5
NAPS, NAP_SECONDS = 0.02, 60
"""A daily pair goes quiet now and then, for long enough to be pinged."""
SECONDS_FOR_A_DEFERRED_PRESS = 5
SECONDS_TO_START = 2
MOST_WRITES_IN_A_LIFE = 150
"""A life is measured in messages written, so that a slow machine gets through as much play as a fast one."""
TURN_SECONDS = 24 * 60 * 60
SECONDS_TO_CATCH_UP = 180
"""Enough for the bot's three spaced retries after a refusal."""


@dataclass
class Report:
    live_matches: float
    """At a kill, on average: the others were between one match and the next."""
    presses: int
    failed_calls: int
    moves: int
    results: int
    strays: int
    """Challenges and boards that the bot posted but never learnt of, or could not delete."""
    result_lines: int
    pings: int
    faults: list[str]


async def keep_playing(pair, pause):
    while True:
        await asyncio.sleep(pair.random.expovariate(1 / pause))
        if isinstance(pair, DailyPair) and pair.random.random() < NAPS:
            await asyncio.sleep(NAP_SECONDS)
        if not pair.discord.gateway.reaches(pair.channel.guild_id):
            continue
        step = await _resignation(pair) if pair.random.random() < RESIGNATIONS else None
        step = step or pair.next_step()
        interaction = step()
        if pair.random.random() < DOUBLE_PRESSES:
            step()
        await outcome_of(interaction, SECONDS_FOR_A_DEFERRED_PRESS)


async def _resignation(pair):
    user = pair.random.choice(pair.users)
    asked = pair.command(user, "resign")
    await outcome_of(asked, SECONDS_FOR_A_DEFERRED_PRESS)
    if asked.original and (control := asked.original.control("Yes, resign")):
        return lambda: pair.discord.press(user, asked.original, control)
    return None


class Fleet:
    """One process for each shard, started again whenever it is gone, as a service manager would."""

    def __init__(self, host, size):
        self._host = host
        self._size = size
        self.processes = [self._start(shard) for shard in range(size)]

    def _start(self, shard):
        return self._host.start("serve", shard_count=self._size, shard_ids=shard, turn_seconds=TURN_SECONDS)

    def revive(self):
        self.processes = [
            each if each.is_running else self._start(at) for at, each in enumerate(self.processes)
        ]

    def is_connected(self):
        self.revive()
        return all(process.is_connected for process in self.processes)


async def _random_moment(fleet, discord, random):
    fleet.revive()
    if random.random() < KILLS_WHILE_STARTING:
        await asyncio.sleep(random.uniform(0, SECONDS_TO_START))
        return
    await until(fleet.is_connected)
    enough = discord.rest.writes + random.randrange(MOST_WRITES_IN_A_LIFE)
    await until(lambda: discord.rest.writes >= enough)


async def run(host, *, processes, kills, matches, seed, daily=0, profile=INSTANT):
    random, discord, audit = Random(seed), host.discord, Audit(host)
    notices = Notices(host)
    pairs = [
        (DailyPair if number < daily else Pair)(
            discord, game, server=number // len(GAMES), seed=random.random()
        )
        for number, game in zip(range(matches), cycle(GAMES))
    ]
    fleet = Fleet(host, processes)
    await until(fleet.is_connected)
    await asyncio.gather(*(pair.begin() for pair in pairs))

    discord.rest.profile, discord.rest.jitter = profile, Random(seed)
    discord.rest.plan = faults.at_random(Random(random.random()), FAILING_CALLS)
    found, live = [], []
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(keep_playing(pair, matches / PRESSES_A_SECOND)) for pair in pairs]
        for _ in tqdm(range(kills), unit="kill", disable=None):
            await _random_moment(fleet, discord, random)
            await random.choice(fleet.processes).kill()
            live.append(sum(pair.is_playing for pair in pairs))
            found += await audit.lost_moves()
        for task in playing:
            task.cancel()

    await until(fleet.is_connected)
    found += await audit.faults(SECONDS_TO_CATCH_UP)
    found += await notices.faults(SECONDS_TO_CATCH_UP)
    found += (f"a process logged:\n{each.output}" for each in host.processes if "Traceback" in each.output)
    played = await stored.matches(host.database)
    return Report(
        live_matches=mean(live),
        presses=len(discord.interactions),
        failed_calls=discord.rest.failures.total(),
        moves=sum(len(match.record.moves) for match in played),
        results=sum(1 for match in played if match.result and not match.result.is_void),
        strays=sum(len(list(pair.boards)) for pair in pairs) - len(played),
        result_lines=sum(map(len, notices.result_lines.values())),
        pings=sum(map(len, notices.pings.values())),
        faults=list(dict.fromkeys(found)),
    )


async def _run_one(postgres, **sizes):
    with tempfile.TemporaryDirectory() as folder:
        async with running_host(folder, postgres and postgres.new_database()) as host:
            report = await run(host, processes=2 if postgres else 1, **sizes)
    print(
        f"{sizes['kills']} kills among {sizes['matches']} pairs, "
        f"{report.live_matches:.1f} of them in a match: {report.presses} presses, "
        f"{report.failed_calls} failed calls, {report.moves} moves, {report.results} results, "
        f"{report.result_lines} result lines, {report.pings} pings, "
        f"{report.strays} stray messages, {len(report.faults)} broken promises",
        *report.faults,
        sep="\n",
    )
    return bool(report.faults)


async def main(postgresql, instant, hosts, kills, matches, seed):
    profile, daily = INSTANT if instant else REALISTIC, matches // PAIRS_FOR_A_DAILY_ONE
    with ExitStack() as stack:
        postgres = stack.enter_context(running_postgres()) if postgresql else None
        shares = [len(range(number, kills, hosts)) for number in range(hosts)]
        runs = (
            _run_one(postgres, kills=share, matches=matches, seed=seed + number, daily=daily, profile=profile)
            for number, share in enumerate(shares)
        )
        return any(await asyncio.gather(*runs))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--instant", action="store_true")
    parser.add_argument("--hosts", type=int, default=1)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--matches", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
