"""The bot in its own process under load, with Discord and the players in this one.

    python -m tests.benchmarks.load [steady | ramp | memory | solo] [--postgresql] [--matches N] ...

steady  2,000 live matches and 60 presses a second for five minutes: time to answer, CPU and memory
ramp    the same matches at ever higher rates, until well past the one at which the bot breaks
memory  beside the live ones, 20,000 matches that are resigned, one in five after both players have moved
solo    50 solo matches at `hard`, whose players press as soon as they can

An answer is timed from the moment that the gateway is given the press until its response has arrived whole.
"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from contextlib import ExitStack
from functools import partial

from tqdm import tqdm

from engine.games import GAMES
from tests.benchmarks.crowd import MEGABYTE, gather, peak_megabytes
from tests.loopback import stored
from tests.loopback.audit import Audit
from tests.loopback.players import Loner, Pair, answer_to
from tests.loopback.process import running_host
from tests.postgres import running_postgres

LIVE_MATCHES, SOLO_MATCHES = 2000, 50
SLOWEST_99TH_PERCENTILE = 0.25
RAMP_STEP, RAMP_SECONDS, HIGHEST_RATE = 20, 15, 1000
OVERLOADS = (1.5, 3)
MEMORY_READINGS, SHORT_MATCHES_AT_ONCE = 10, 10
PLAYED_EVERY = 5


async def steady(host, options):
    crowd = await gather(host, options.matches or LIVE_MATCHES, Pair)
    spell = await crowd.press(options.rate, options.seconds)
    print(spell.describe_answers(), spell.describe_cpu(), sep="\n")


async def ramp(host, options):
    crowd = await gather(host, options.matches or LIVE_MATCHES, Pair)
    for rate in range(options.rate, HIGHEST_RATE, RAMP_STEP):
        spell = await crowd.press(rate, RAMP_SECONDS)
        print(spell.describe_answers())
        if spell.unanswered or spell.told_busy or spell.percentile(99) > SLOWEST_99TH_PERCENTILE:
            print(f"It breaks at {rate} presses a second. Past that, and then at the first rate again:")
            break
    for later_rate in (*(round(rate * times) for times in OVERLOADS), options.rate):
        print((await crowd.press(later_rate, RAMP_SECONDS)).describe_answers())


async def memory(host, options):
    crowd = await gather(host, options.matches or LIVE_MATCHES, Pair)
    games, batch = list(GAMES), options.finished // MEMORY_READINGS

    async def play_each(numbers):
        for number in numbers:
            # The bot would cache every channel that it is told of, and real matches reuse theirs.
            channel = host.discord.new_channel(is_announced=False)
            pair = await Pair(host.discord, games[number % len(games)], seed=number, channel=channel).begin()
            if number % PLAYED_EVERY == 0:
                await pair.both_move()
            await answer_to(pair.press(await pair.reach_resigning(pair.users[0])))
            bar.update()

    began = time.monotonic()
    with tqdm(total=options.finished, unit="match", disable=None, leave=False) as bar:
        for first in range(0, options.finished, batch):
            numbers = iter(range(first, first + batch))
            await asyncio.gather(*(play_each(numbers) for _ in range(SHORT_MATCHES_AT_ONCE)))
            minutes, held = (time.monotonic() - began) / 60, crowd.bot.stats.memory_info().rss / MEGABYTE
            bar.write(f"after {first + batch} matches, in {minutes:.1f} minutes: {held:.1f} MB")


async def solo(host, options):
    crowd = await gather(host, options.matches or SOLO_MATCHES, partial(Loner, level="hard"))
    spell = await crowd.press(options.rate, options.seconds)
    played = await stored.matches(host.database)
    moves = sum(not match.players[move.seat].is_person for match in played for move in match.record.moves)
    workers = [worker.memory_info().rss / MEGABYTE for worker in crowd.bot.workers]
    print(spell.describe_answers())
    print(f"the computer made {moves} moves; workers: {len(workers)}, holding {sum(workers):.0f} MB")


RUNS = {run.__name__: run for run in (steady, ramp, memory, solo)}


async def main(options):
    # This process keeps every message and press, and the collector's pauses would be charged to the bot.
    gc.disable()
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        database = stack.enter_context(running_postgres()).new_database() if options.postgresql else None
        async with running_host(folder, database) as host:
            audit = Audit(host)
            await RUNS[options.run](host, options)
            [bot] = host.processes
            print(f"the bot's peak memory: {peak_megabytes(bot):.0f} MB")
            faults = await audit.faults()
    print(f"{len(faults)} broken promises", *faults, sep="\n")
    return bool(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run", nargs="?", choices=RUNS, default="steady")
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--matches", type=int, help="how many are live")
    parser.add_argument("--rate", type=int, default=60, help="presses a second")
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--finished", type=int, default=20_000, help="how many the memory run plays out")
    sys.exit(asyncio.run(main(parser.parse_args())))
