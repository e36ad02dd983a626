import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from engine.deckdecks import rules, set_up
from engine.deckdecks.cards import DECK
from engine.deckdecks.judging import weigh
from engine.deckdecks.set_up import Ship
from engine.deckdecks.view import view
from engine.game import Level, Move
from engine.games import GAMES, VARIANTS
from engine.record import Record, RecordError, parse_record
from engine.review.review import review
from engine.think import plan_turn
from tests.engine.deckdecks.positions import after, gang, random_positions, table
from training.deckdecks import deals

CLASSIC = set_up.shuffle(Random(0))
IN_LANE_1 = (2, 0, 0, 0, 0)


def read(deal, version=3):
    return parse_record(
        json.dumps({"format": version, "game": "deckdecks", "deal": deal, "moves": []}).encode()
    )


def fitted(lanes, hand="", gold=0, **fittings):
    return replace(gang(lanes, hand, gold=gold), ship=Ship(**fittings))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("decks", [["swab"] * 4, ["swab"] * 5]),
        ("decks", [["swab"] * 41, ["swab"] * 5]),
        ("decks", [["kraken"] * 5, ["swab"] * 5]),
        ("decks", [[["swab"]] * 5, ["swab"] * 5]),
        ("gold", [50, 0]),
        ("gold", [0, -1]),
        ("gold", [True, 1]),
        ("gold", None),
        ("board", [["swab"] * 5]),
        ("board", [[None] * 5, [""] * 5]),
        ("cannons", [[0] * 5, [10] * 5]),
        ("walls", [[0] * 5, [0] * 4]),
        ("chests", [[0] * 5, [1.0] * 5]),
    ],
)
def test_a_bad_set_up_is_refused_naming_the_key(key, value):
    with pytest.raises(RecordError, match=f'"{key}"'):
        read(CLASSIC | {key: value}).summary()


@pytest.mark.parametrize("version", [1, 2])
def test_the_older_formats_ignore_a_set_up_and_are_written_back_as_they_replay(version):
    record = read(CLASSIC | {"gold": [20, 20], "walls": "thick"}, version)
    assert record.summary()["gold"] == [0, 0]
    assert json.loads(record.to_json())["format"] == version


def test_another_crew_alone_is_a_set_up_and_a_classic_game_is_written_as_format_2():
    assert read({"decks": [["swab"] * 5, list(DECK)]}).format == 3
    assert read(CLASSIC).format == 2


@pytest.mark.parametrize("seed", range(5))
def test_a_stored_deal_knows_its_variant(seed):
    for key, game in VARIANTS.items():
        stored = Record(game, game.shuffle(Random(seed))).to_json()
        assert parse_record(stored.encode()).variant.variant == key
    assert read(deals.crews(Random(seed))).variant is GAMES["deckdecks"]


def test_a_skirmish_is_dealt_as_its_rules_say():
    red, blue = set_up.sides(set_up.skirmish(Random(1)))
    assert red._replace(deck=()) == blue._replace(deck=())
    assert (red.gold, sum(map(bool, red.aboard))) == (20, 3)
    lanes = [red.ship.fittings(lane) for lane in set_up.LANES]
    assert sorted(map(str, filter(None, lanes))) == ["{'cannons': 2}", "{'chests': 3}", "{'walls': 2}"]


def test_a_score_is_the_gold_won_and_never_less_than_none():
    board = [["gunner", None, None, None, None], [None] * 5]
    position = after(rules.start(CLASSIC | {"gold": [20, 20], "board": board}, 2), "attack 1")
    assert ([each.gold for each in position.gangs], position.scores) == ([27, 13], (7, 0))


def test_a_chest_adds_to_a_sinking_and_a_cannon_to_a_plunder():
    red = fitted("bosun", "bosun", cannons=(2, 3, 0, 0, 0), chests=(3, 9, 0, 0, 0))
    position = after(table(red, gang("gunner", gold=20), edition=2), "attack 1")
    assert position.scores == (8 + 3, 20)
    assert after(position, "play bosun 2", "attack 2").scores == (11 + 7, 20 - 7)


def test_a_wall_stays_in_its_lane():
    position = table(fitted("bosun", walls=IN_LANE_1), gang("gunner gunner"), edition=2)
    assert "attack 1" not in rules.legal_moves(after(position, "end"), 1)
    assert "attack 2" in rules.legal_moves(after(position, "move 1 2", "end"), 1)


@pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
def test_a_planner_makes_use_of_fittings(level):
    def turn(red, blue):
        return plan_turn("deckdecks", view(table(red, blue, edition=2), 0), level, 0)

    assert "attack 1" in turn(fitted("", "bosun", cannons=IN_LANE_1), gang("gunner", "swab"))
    win = turn(fitted("", "gunner", gold=44, chests=(0, 0, 5, 0, 0)), gang("swab swab swab"))
    assert win == ("play gunner 3", "attack 3")
    assert "move 2 1" in turn(fitted("- mate", walls=(4, 0, 0, 0, 0)), gang("", "bomber gunner swab"))


@pytest.mark.parametrize("seed", range(4))
def test_any_set_up_is_judged_at_every_moment(seed):
    for position in islice(random_positions(seed, 2, deals.anything), 0, 60, 5):
        assert position.outcome or 0 <= weigh(view(position, position.to_move), (), 0.1).best <= 1


def test_a_review_finds_the_win_that_a_cannon_gave():
    board = [["bosun", None, None, None, None], ["gunner", None, None, None, None]]
    deal = {"decks": [["swab"] * 5] * 2, "gold": [42, 45], "board": board, "cannons": [[*IN_LANE_1], [0] * 5]}
    [turn] = review(replace(read(deal), moves=(Move(0, "end"),))).turns
    assert turn.better == ("attack 1",)
