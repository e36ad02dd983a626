"""Kill the bot again and again while people play and Discord fails, and then check its promises.

    python -m tests.benchmarks.chaos [--postgresql] [--kills 200] [--matches 50] [--tournaments 4] ...

Discord has the real one's delays and limits, unless --instant is given. One pair in five plays daily matches
in threads, whose result lines and pings must each arrive once. Beside the pairs, arenas and knockouts
are held one after another, two in each server, so that only the first may pay prizes.
Others fall due while the bot is down. Their calls are refused for a while, and at most one player comes.
In other servers, regulars play the Daily Deal through days of two minutes, and dare each other.
With --hosts, that many bots, each with its own Discord and pairs, share the kills: no life is any shorter.
With --postgresql, two processes with a shard each share one database, and either may be the one killed.
The seed fixes the players' dice, the faults and the moments of the kills, but not the deals or the races.
"""

import argparse
import asyncio
import re
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, cycle, islice
from random import Random
from statistics import mean

from tqdm import tqdm

from engine.games import GAMES
from engine.matches.result import NEVER_STARTED, TIMED_OUT
from engine.tournaments.director import FEWEST_FOR_PRIZES
from engine.tournaments.tournament import MOST_MINUTES, Format, Phase
from tests.loopback import faults, short_days, stored
from tests.loopback.absentees import FAR_TOO_LATE, JUST_LATE, Absentees
from tests.loopback.audit import Audit
from tests.loopback.contests import ContestAudit, Regulars
from tests.loopback.entrants import Field
from tests.loopback.notices import Notices
from tests.loopback.players import WARNING, DailyPair, Pair, move_of, outcome_of
from tests.loopback.process import running_host
from tests.loopback.profile import INSTANT, REALISTIC
from tests.loopback.tournament_audit import TournamentAudit
from tests.loopback.waiting import until
from tests.postgres import running_postgres

FAILING_CALLS, DOUBLE_PRESSES, RESIGNATIONS, KILLS_WHILE_STARTING = 0.1, 0.2, 0.03, 0.1
PRESSES_A_SECOND = 60
PAIRS_FOR_A_DAILY_ONE = 5
NAPS, NAP_SECONDS = 0.02, 60
"""A daily pair goes quiet now and then, for long enough to be pinged."""
RESIGNATIONS_IN_A_TOURNAMENT = 0.3
"""Once enough have moved for prizes, so that many tournaments reach them."""
SECONDS_BEFORE_LOOKING_AGAIN = 1
SECONDS_FOR_A_DEFERRED_PRESS = 5
SECONDS_TO_START = 2
MOST_WRITES_IN_A_LIFE = 150
"""A life is measured in messages written, so that a slow machine gets through as much play as a fast one."""
TURN_SECONDS = 24 * 60 * 60
SECONDS_TO_CATCH_UP = 180
"""Enough for the bot's three spaced retries after a refusal."""
SECONDS_INTO_A_DAY, SECONDS_SPARED = 80, 12
"""A morning is owed only within its day, and most lives end before a card's turn among the boards comes.
So one life is spared in each day, but only after its midnight and its morning have had their kills."""
SECONDS_REFUSED = 90
"""Longer than a quick turn, so that a clock which ran meanwhile would run out."""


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
    tournaments: int
    """That were played to their end."""
    prizes: int
    called_off: int
    no_shows: int
    scores: int
    mornings: int
    faults: list[str]


async def keep_playing(pair, pause):
    while True:
        await asyncio.sleep(pair.random.expovariate(1 / pause))
        if isinstance(pair, DailyPair) and pair.random.random() < NAPS:
            await asyncio.sleep(NAP_SECONDS)
        if not pair.discord.gateway.reaches(pair.channel.guild_id):
            continue
        resigns = pair.random.random() < RESIGNATIONS
        step = resigns and await _resignation(pair, pair.random.choice(pair.users))
        await _take(step or pair.next_step(), pair.random)


async def keep_contesting(regulars, user):
    while True:
        await asyncio.sleep(regulars.random.expovariate(1 / SECONDS_BEFORE_LOOKING_AGAIN))
        if regulars.discord.gateway.reaches(regulars.channel.guild_id):
            step = regulars.random.random() < RESIGNATIONS and await _resignation(regulars, user)
            await _take(step or regulars.step_of(user), regulars.random)


async def _take(step, random):
    interaction = step()
    if random.random() < DOUBLE_PRESSES:
        step()
    await outcome_of(interaction, SECONDS_FOR_A_DEFERRED_PRESS)
    return interaction


async def _resignation(pair, user):
    asked = pair.command(user, "resign")
    await outcome_of(asked, SECONDS_FOR_A_DEFERRED_PRESS)
    if asked.original and (control := asked.original.control("Yes, resign")):
        return lambda: pair.discord.press(user, asked.original, control)
    return None


class Night:
    """A tournament in a channel of its own, played as quickly as still earns its prizes."""

    def __init__(self, field, pause):
        self.field = field
        self._pause = pause
        self._movers = set()

    async def post(self):
        field = self.field
        length = {"minutes": MOST_MINUTES} if field.format == Format.ARENA else {}
        while not field.card:
            field.post(pace="normal", **length)
            with suppress(TimeoutError):
                await until(lambda: field.card, SECONDS_FOR_A_DEFERRED_PRESS)

    async def play_out(self):
        await asyncio.gather(*map(self._attend, (self.field.organiser, *self.field.users)))

    async def _attend(self, user):
        field = self.field
        while not field.is_over:
            await asyncio.sleep(field.random.expovariate(1 / self._pause))
            if not (field.discord.gateway.reaches(field.channel.guild_id) and (card := field.card)):
                continue
            step = await (self._organise(card) if user == field.organiser else self._play(user, card))
            if step:
                made = await _take(step, field.random)
                if move_of(made) and made.answer and WARNING not in made.answer:
                    self._movers.add(user)

    async def _organise(self, card):
        field, organiser = self.field, self.field.organiser
        if card.control("Start"):
            is_full = all(field.has_joined(user, card) for user in field.users)
            return is_full and await self._slowly(organiser, card, "Start")
        if card.control("Join") and re.search(r"[1-9]\d* points", card.text):
            asked = await _take(partial(field.click, organiser, card, "Manage"), field.random)
            return asked.original and await self._slowly(organiser, asked.original, "End now")
        return None

    async def _play(self, user, card):
        field = self.field
        if card.control("Start"):
            return not field.has_joined(user, card) and partial(field.click, user, card, "Join")
        if not (step := field.step_of(user)):
            return await self._slowly(user, card, "Play")
        if len(self._movers) >= FEWEST_FOR_PRIZES and field.random.random() < RESIGNATIONS_IN_A_TOURNAMENT:
            return await _resignation(field, user)
        return step

    async def _slowly(self, user, message, label):
        """For a button that stays after it is pressed."""
        control = message.control(label)
        await asyncio.sleep(SECONDS_BEFORE_LOOKING_AGAIN)
        return control and partial(self.field.discord.press, user, message, control)


async def keep_holding(nights, is_the_last):
    for night in nights:
        await night.post()
        await night.play_out()
        if is_the_last.is_set():
            return


def _nights(discord, servers, game, format, pause, random):
    for server in servers:
        for size in (FEWEST_FOR_PRIZES, FEWEST_FOR_PRIZES + 1):
            yield Night(Field(discord, game, format.value, size, server, random.random()), pause)


async def keep_missing(fields, seconds_ago, kills, kills_are_over, seconds_refused):
    """Gives its faults. `kills` is an event that is set at each."""
    found = []
    for field in fields:
        await field.schedule()
        kills.clear()
        await until(lambda: kills.is_set() or kills_are_over.is_set(), float("inf"))
        field.discord.deny(field.channel, "send_messages")
        await field.pass_the_start(seconds_ago)
        if seconds_ago == JUST_LATE:
            await asyncio.sleep(seconds_refused)
        field.discord.deny(field.channel)
        comer = field.random.choice([None, *field.users])
        while (phases := await field.phases()) & {Phase.OPEN, Phase.RUNNING}:
            if comer and (call := field.call_to(comer)) and not field.controller(comer):
                field.click(comer, call, "Play")
            await asyncio.sleep(SECONDS_BEFORE_LOOKING_AGAIN)
        if (Phase.OVER if seconds_ago == JUST_LATE else Phase.MISSED) not in phases:
            found.append(f"a start that was {seconds_ago} s late ended as {phases}")
        if kills_are_over.is_set():
            break
    return found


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


def _day_of_the_run(host):
    began = (host.folder / "first-day").stat().st_mtime
    return (time.time() - began - SECONDS_INTO_A_DAY) // short_days.DAY_SECONDS


async def run(
    host,
    *,
    processes,
    kills,
    matches,
    seed,
    tournaments,
    daily=0,
    deals=0,
    profile=INSTANT,
    refused=SECONDS_REFUSED,
):
    random, discord, audit = Random(seed), host.discord, Audit(host)
    notices, halls, contests = Notices(host), TournamentAudit(host), ContestAudit(host)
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
    found, live, pause = [], [], matches / PRESSES_A_SECOND
    servers, kills_are_over = count(matches), asyncio.Event()
    kinds = islice(cycle(zip([*GAMES, *reversed(GAMES)], cycle(Format))), tournaments)
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(keep_playing(pair, pause)) for pair in pairs]
        for regulars in (Regulars(discord, next(servers), random.random()) for _ in range(deals)):
            playing += (group.create_task(keep_contesting(regulars, user)) for user in regulars.users)
        series = (_nights(discord, servers, *kind, pause, Random(random.random())) for kind in kinds)
        holding = [group.create_task(keep_holding(nights, kills_are_over)) for nights in series]
        killings = {lateness: asyncio.Event() for lateness in (JUST_LATE, FAR_TOO_LATE) if tournaments}
        for lateness, killing in killings.items():
            fields = (Absentees(host, game, next(servers), random.random()) for game in cycle(GAMES))
            holding.append(
                group.create_task(keep_missing(fields, lateness, killing, kills_are_over, refused))
            )
        spared_on = 0
        for _ in tqdm(range(kills), unit="kill", disable=None):
            if deals and (day := _day_of_the_run(host)) > spared_on:
                spared_on = day
                await until(fleet.is_connected)
                await asyncio.sleep(SECONDS_SPARED)
            await _random_moment(fleet, discord, random)
            await random.choice(fleet.processes).kill()
            for killing in killings.values():
                killing.set()
            live.append(sum(pair.is_playing for pair in pairs))
            found += await audit.lost_moves() + await halls.lost_pairings()
        kills_are_over.set()
        for task in playing:
            task.cancel()
        await until(fleet.is_connected)
        done, stuck = (
            await asyncio.wait(holding, timeout=refused + 2 * SECONDS_TO_CATCH_UP) if holding else ((), ())
        )
        found += (fault for task in done for fault in task.result() or ())
        for task in stuck:
            task.cancel()
            found.append("a tournament could not be played to its end")

    found += await halls.faults(SECONDS_TO_CATCH_UP)
    found += await contests.faults(SECONDS_TO_CATCH_UP)
    found += ["no morning came, so contests were hardly tried"] if deals and not contests.mornings else []
    found += await audit.faults(SECONDS_TO_CATCH_UP)
    found += await notices.faults(SECONDS_TO_CATCH_UP)
    found += (f"a process logged:\n{each.output}" for each in host.processes if "Traceback" in each.output)
    played = await stored.matches(host.database)
    agreed = [match for match in played if not (match.terms.is_arranged or match.level)]
    arranged = [match for match in played if match.terms.is_arranged]
    held = await stored.tournaments(host.database)
    return Report(
        live_matches=mean(live),
        presses=len(discord.interactions),
        failed_calls=discord.rest.failures.total(),
        moves=sum(len(match.record.moves) for match in played),
        results=sum(1 for match in played if match.result and not match.result.is_void),
        strays=sum(len(list(pair.boards)) for pair in pairs) - len(agreed),
        result_lines=sum(map(len, notices.result_lines.values())),
        pings=sum(map(len, notices.pings.values())),
        tournaments=sum(each.phase is Phase.OVER for each in held),
        called_off=sum(each.phase is Phase.MISSED for each in held),
        no_shows=sum(each.result.ending in (TIMED_OUT, NEVER_STARTED) for each in arranged if each.result),
        prizes=sum(bool(entrant.prize) for each in held for entrant in each.entrants),
        scores=sum(bool(match.result and not match.result.is_void) for match in arranged if match.level),
        mornings=len(contests.mornings),
        faults=list(dict.fromkeys(found)),
    )


async def _run_one(postgres, **sizes):
    with tempfile.TemporaryDirectory() as folder:
        async with running_host(folder, postgres and postgres.new_database()) as host:
            host.module = short_days.__name__
            report = await run(host, processes=2 if postgres else 1, **sizes)
    print(
        f"{sizes['kills']} kills among {sizes['matches']} pairs, "
        f"{report.live_matches:.1f} of them in a match: {report.presses} presses, "
        f"{report.failed_calls} failed calls, {report.moves} moves, {report.results} results, "
        f"{report.result_lines} result lines, {report.pings} pings, "
        f"{report.tournaments} tournaments, {report.prizes} prizes, "
        f"{report.called_off} missed starts, {report.no_shows} no-shows, "
        f"{report.scores} contest scores, {report.mornings} mornings, "
        f"{report.strays} stray messages, {len(report.faults)} broken promises",
        *report.faults,
        sep="\n",
    )
    return bool(report.faults)


async def main(postgresql, instant, hosts, kills, matches, tournaments, deals, seed):
    profile, daily = INSTANT if instant else REALISTIC, matches // PAIRS_FOR_A_DAILY_ONE
    with ExitStack() as stack:
        postgres = stack.enter_context(running_postgres()) if postgresql else None
        shares = [len(range(number, kills, hosts)) for number in range(hosts)]
        sizes = {"matches": matches, "tournaments": tournaments, "daily": daily, "deals": deals}
        runs = (
            _run_one(postgres, kills=share, seed=seed + number, profile=profile, **sizes)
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
    parser.add_argument("--tournaments", type=int, default=4, help="at a time")
    parser.add_argument("--deals", type=int, default=2, help="servers that play the Daily Deal")
    parser.add_argument("--seed", type=int, default=0)
    sys.exit(asyncio.run(main(**vars(parser.parse_args()))))
