"""Start-up and the leaderboard on a large database, and on one a tenth of its size.

The finished matches are copies of one real row under different ids and players, as playing a million
would take hours. The live ones are played through the service.
"""

import argparse
import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from tqdm import tqdm

from deckhand.bot.screens.leaderboard import Tabs, leaderboard
from deckhand.engine.match import Player
from deckhand.engine.seasons import ALL_TIME, season_at
from deckhand.engine.store import careers
from deckhand.engine.store.leaderboard import Ranking, page
from deckhand.engine.store.schema import ALL_GAMES
from deckhand.renderer.boards import warm_up
from tests.engine.club import GUILD, NOON, open_club

FIRST_USER = 1000
MOVES_OF_A_LIVE_MATCH = 20


async def play_real_matches(path, live):
    async with open_club(str(path)) as club:
        template = await club.play_out(await club.start("cardopia"))
        await club.matches.close(template.id)
        for number in tqdm(range(live), desc="live matches", leave=False):
            game = ("deckdecks", "cardopia")[number % 2]
            pair = Player(FIRST_USER + 2 * number, "A"), Player(FIRST_USER + 2 * number + 1, "B")
            match = await club.start(game, *pair, channel_id=10 + number)
            for _ in range(MOVES_OF_A_LIVE_MATCH):
                if match.waiting_on:
                    seat = match.waiting_on[0]
                    match = await club.act(match, seat, club.random.choice(match.view(seat).legal))
    return template.id


def add_finished_matches(path, template_id, finished, players):
    random = Random("finished matches")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA cache_size=-2000000")
        connection.row_factory = sqlite3.Row
        template = dict(connection.execute("SELECT * FROM matches WHERE id = ?", [template_id]).fetchone())
        insert = f"INSERT INTO matches VALUES ({', '.join(f':{name}' for name in template)})"
        for number in tqdm(range(finished), desc="finished matches", leave=False):
            pair = [FIRST_USER + each for each in random.sample(range(players), 2)]
            match_id = f"{random.getrandbits(64):016x}"
            connection.execute(insert, template | {"id": match_id, "player_0": pair[0], "player_1": pair[1]})
            for user_id, outcome in zip(pair, ("win", "loss"), strict=True):
                row = (match_id, user_id, GUILD, random.randrange(76), outcome, NOON - number)
                connection.execute("INSERT INTO ledger VALUES (?, ?, ?, 'cardopia', ?, ?, ?, 1500)", row)
        names = [(GUILD, FIRST_USER + each, f"Player {each}", f"p{each}") for each in range(players)]
        connection.executemany("REPLACE INTO members VALUES (?, ?, ?, ?)", names)
        for game in (ALL_GAMES, "cardopia"):
            for season in (ALL_TIME, season_at(NOON)):
                connection.execute(
                    "REPLACE INTO standings SELECT guild_id, ?, ?, user_id, sum(gold), sum(outcome = 'win'), "
                    "sum(outcome = 'loss'), count(*), 25, 3, 1000 + sum(gold) FROM ledger GROUP BY 1, 4",
                    (game, season),
                )


async def median_ms(work, times=15):
    spans = []
    for _ in range(times):
        began = time.perf_counter()
        await work()
        spans.append(time.perf_counter() - began)
    return 1000 * statistics.median(spans)


async def measure(path):
    async def start():
        async with open_club(str(path)):
            pass

    figures = {
        "start-up: open, check the schema, load and credit the live matches": await median_ms(start, 3)
    }
    async with open_club(str(path)) as club:
        last = (await page(club.database, Ranking(GUILD), 10**9, 0)).standings[-1].player.id

        async def show(number):
            screen = leaderboard(Tabs(), await page(club.database, Ranking(GUILD), number, last))
            return screen.picture and screen.picture.png()

        figures["/leaderboard with its podium, for the player in last place"] = await median_ms(
            lambda: show(0)
        )
        figures["/leaderboard, last page"] = await median_ms(lambda: show(10**9))
        figures["/profile's queries"] = await median_ms(
            lambda: careers.profile(club.database, GUILD, last, 1)
        )
        figures["/history's queries"] = await median_ms(
            lambda: careers.history(club.database, GUILD, last, 0)
        )
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--finished", type=int, default=1_000_000)
    parser.add_argument("--players", type=int, default=100_000)
    parser.add_argument("--live", type=int, default=200, help="the same at both sizes")
    options = parser.parse_args()
    warm_up()
    results = []
    for divisor in (10, 1):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "deckhand.sqlite3"
            template_id = asyncio.run(play_real_matches(path, options.live))
            add_finished_matches(path, template_id, options.finished // divisor, options.players // divisor)
            results.append(asyncio.run(measure(path)))
            print(f"{options.finished // divisor:,} finished matches: {path.stat().st_size / 1e6:,.0f} MB")
    tenth, full = results
    for name, large in full.items():
        print(f"{name}: {tenth[name]:.1f} ms at a tenth, {large:.1f} ms in full ({large / tenth[name]:.1f}x)")


if __name__ == "__main__":
    main()
