import asyncio
from dataclasses import replace
from itertools import product

import pytest

from engine.game import Level
from engine.games import GAMES
from engine.matches import referee
from engine.matches.match import COMPUTER
from engine.matches.plan import IDLE_SECONDS
from engine.store import personal
from engine.voyage.captains import CAPTAINS, Waters
from engine.voyage.fleet import FLEET, Logbook
from engine.voyage.seas import MOST_GOLD_A_DAY, SEAS, as_met_on, planners_on, spare_lives_on
from engine.voyage.service import Sailor
from engine.voyage.ship import Ship
from engine.voyage.spoils import KINDS, Spoil
from engine.voyage.voyage import STOPS, Engage, Fought, GiveUp, Phase, Refit, Take, advance, chart
from tests.engine.club import ANN, GUILD, export_of

WON, LOST = Fought(is_won=True), Fought(is_won=False)


def after(*events, sea=1):
    voyage = chart("id", "seed", "sloop", sea)
    for event in events:
        voyage = advance(voyage, event)
    return voyage


def test_a_route_has_five_different_rivals_and_all_get_their_turn():
    voyages = [chart("id", str(seed), "sloop", 1) for seed in range(60)]
    assert all(len(set(voyage.route)) == STOPS for voyage in voyages)
    assert all(CAPTAINS[voyage.route[-1]].waters is Waters.FINAL for voyage in voyages)
    assert {captain for voyage in voyages for captain in voyage.route} == set(CAPTAINS)
    offers = [{spoil.kind for spoil in offer} for voyage in voyages for offer in voyage.offers]
    assert {len(kinds) for kinds in offers} == {3} and set().union(*offers) == set(KINDS)


def test_the_spare_life_buys_one_new_deal_against_the_same_rival():
    start, limping = after(), after(Engage(), LOST)
    assert (limping.rival, limping.spare_lives) == (start.rival, 0)
    assert limping.deal != start.deal == after().deal and limping.origin != start.origin
    assert after(Engage(), LOST, Engage(), WON, Take(0), Engage(), LOST).phase is Phase.SUNK


@pytest.mark.parametrize(
    ("earlier", "event"),
    [
        ((), GiveUp()),
        ((), WON),
        ((Engage(),), GiveUp()),
        ((Engage(),), Refit("junk", 1)),
        ((Engage(), WON), Engage()),
        ((Engage(), WON), Take(3)),
        ((Engage(), WON, Take(0)), Take(1)),
        ((Engage(), WON, GiveUp()), Take(0)),
    ],
)
def test_an_event_out_of_its_place_changes_nothing(earlier, event):
    voyage = after(*earlier)
    assert advance(voyage, event) is voyage


def test_hires_replace_the_weakest_and_a_newcomer_moves_the_others_over():
    ship = Ship({"swab": 2, "mate": 1, "monkey": 1}, {2: "cook", 3: "bosun"}, walls={2: 7}, gold=3)
    grown = ship + Ship({"gunner": 3}, {2: "swab"}, walls={2: 5, 4: 1}, gold=-4)
    assert grown == Ship({"gunner": 3, "mate": 1}, {1: "cook", 2: "swab", 3: "bosun"}, walls={2: 9, 4: 1})


def test_every_stack_of_spoils_and_every_rival_on_every_sea_can_be_dealt():
    voyage = after()
    stacks = (replace(voyage, vessel=v, spoils=(Spoil(kind, 3),) * 4) for v, kind in product(FLEET, KINDS))
    rivals = (replace(voyage, sea=sea, route=(captain,)) for sea, captain in product(SEAS, CAPTAINS))
    for each in (*stacks, *rivals):
        ours, theirs = GAMES["deckdecks"].start(each.deal).gangs
        assert len(ours.muster) == len(FLEET[each.vessel].ship.deck)
        assert (ours.gold, theirs.gold) == (each.ship.gold, each.ship_of(each.rival).gold)


def test_each_sea_differs_from_the_one_before_in_one_way():
    def hardships(sea):
        return as_met_on(sea, CAPTAINS["sly"].ship), planners_on(sea), spare_lives_on(sea)

    for sea in list(SEAS)[1:]:
        assert sum(old != new for old, new in zip(hardships(sea - 1), hardships(sea), strict=True)) == 1


def sailor_in(club, guild_id=GUILD):
    return Sailor(club.database, club.matches, lambda: club.now, guild_id, ANN)


async def fight(club, voyage, loser):
    sailor = sailor_in(club)
    match = await sailor.fight(await sailor.advance(voyage, Engage()), 1)
    await club.matches.change(match.id, referee.resign, loser.id)
    return await sailor.voyage(voyage.id)


async def come_home(club):
    voyage = await sailor_in(club).embark()
    while not voyage.is_over:
        voyage = await fight(club, await sailor_in(club).advance(voyage, Take(0)), COMPUTER)
    return voyage


async def test_presses_at_once_start_one_voyage_pay_once_and_take_one_spoil(club):
    sailor = sailor_in(club)
    voyage, twin = await asyncio.gather(sailor.embark(), sailor.embark())
    assert voyage == twin != await sailor_in(club, guild_id=0).embark()
    assert await sailor.advance(voyage, Refit("junk", 1)) == await sailor.advance(voyage, Refit("sloop", 2))

    voyage = await sailor.advance(voyage, Engage())
    await club.boot()
    sailor = sailor_in(club)
    assert await sailor.embark() == voyage
    match = await sailor.fight(voyage, 1)
    await club.matches.change(match.id, referee.resign, COMPUTER.id)
    voyage, _ = await asyncio.gather(sailor.embark(), sailor.embark())
    assert await club.rows("SELECT gold, outcome FROM ledger") == [(8, None)]

    first, second = await asyncio.gather(sailor.advance(voyage, Take(0)), sailor.advance(voyage, Take(1)))
    assert first == second and len(first.spoils) == 1


async def test_resigning_before_a_move_and_leaving_for_a_week_each_cost_a_life(club):
    sailor = sailor_in(club)
    voyage = await fight(club, await sailor.embark(), ANN)
    assert voyage.phase is Phase.LIMPING
    await sailor.fight(await sailor.advance(voyage, Engage()), 1)
    club.now += IDLE_SECONDS
    assert (await sailor.embark()).phase is Phase.SUNK
    assert (await sailor.embark()).phase is Phase.HARBOUR


async def test_coming_home_opens_a_sea_and_pays_within_the_days_bound(club):
    voyages = [await come_home(club) for _ in range(3)]
    assert [(each.sea, each.earned, each.banked) for each in voyages] == [
        (1, 65, 65),
        (2, 75, 75),
        (3, 85, 45),
    ]
    assert await club.rows("SELECT sum(gold) FROM ledger") == [(MOST_GOLD_A_DAY,)]
    assert await club.rows("SELECT feat, number FROM feats") == [("homecoming", 3)]
    assert await sailor_in(club).logbook() == Logbook(most_wins=5, homecomings=3, highest_sea=3)
    club.now += 12 * 3600
    assert (await fight(club, await sailor_in(club).embark(), COMPUTER)).banked == 11


async def test_an_export_tells_nothing_of_what_lies_ahead_and_deletion_leaves_nothing(club):
    sailor = sailor_in(club)
    voyage = await fight(club, await sailor.embark(), ANN)
    [row] = (await export_of(club.database, ANN.id))["voyages"]
    assert (row["route"], row["seed"], row["offers"]) == (list(voyage.route), None, None)
    await sailor.advance(voyage, GiveUp())
    assert (await export_of(club.database, ANN.id))["voyages"][0]["seed"] == voyage.seed
    await personal.erase(club.database, ANN.id, club.now)
    assert not await club.rows("SELECT * FROM voyages")


async def test_solo_matches_and_voyages_share_what_a_day_counts_for_the_month(club):
    async def gold():
        months = "SELECT season, gold FROM standings WHERE game = 'all' AND user_id = 11"
        return dict(await club.rows(months))

    async def play_alone():
        match = await club.solo(Level.EASY, "cardopia")
        return (await club.play_out(match)).banked[match.challenger]

    await fight(club, await sailor_in(club).embark(), COMPUTER)
    assert await gold() == {"": 8, "2026-07": 8}
    alone = await play_alone()
    assert 0 < alone < 29 and await gold() == {"": 8 + alone, "2026-07": 8 + alone}
    await come_home(club)
    alone += await play_alone()
    assert await gold() == {"": 65 + alone, "2026-07": 37}

    duel = (await club.won_by_resignation()).banked[0]
    assert duel and (await gold())["2026-07"] == 37 + duel
    club.now += 12 * 3600
    await come_home(club)
    assert await gold() == {"": 65 + alone + duel + 75, "2026-07": 37 + duel + 37}
