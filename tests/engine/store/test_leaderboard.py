from engine.matches.match import Player
from engine.standings.places import Ranking
from engine.store.leaderboard import page
from tests.engine.club import ANN, GUILD


async def test_pages_places_and_the_callers_own(club):
    for number in range(1, 24):
        await club.won_by_resignation(Player(100 + number, f"P{number}"), ANN)
    # Three tie across the end of the first page.
    await club.execute(
        "UPDATE standings SET gold = CASE WHEN user_id IN (113, 114, 115) THEN 114 ELSE user_id END"
    )

    pages = [await page(club.database, Ranking(GUILD), number, ANN.id) for number in (0, 1, 99)]
    assert [(each.number, each.last_number) for each in pages] == [(0, 2), (1, 2), (2, 2)]
    listed = [standing for each in pages for standing in each.standings]
    assert [standing.place for standing in listed] == [*range(1, 9), 9, 9, 9, *range(12, 25)]
    assert listed[0].player.name == "P23"
    assert pages[0].own == listed[-1]
    assert (listed[-1].wins, listed[-1].losses) == (0, 23)


async def test_each_server_and_game_has_its_own(club):
    cardopia = await club.won_by_resignation()
    deck_decks = await club.play_out(await club.start())
    await club.won_by_resignation(guild_id=5)

    async def anns_gold(*game):
        return (await page(club.database, Ranking(GUILD, *game), 0, ANN.id)).own.score

    assert await anns_gold("cardopia") == cardopia.banked[0]
    assert await anns_gold("deckdecks") == deck_decks.banked[0]
    assert await anns_gold() == cardopia.banked[0] + deck_decks.banked[0]
    assert (await page(club.database, Ranking(6), 0, ANN.id)).standings == ()
