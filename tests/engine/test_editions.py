"""What is dealt in which edition, and that the first stays as it was released."""

import json
from pathlib import Path
from random import Random

import pytest

from engine.cardopia.computer.showdown import aftermath
from engine.game import SEATS, Level, by_seat
from engine.games import GAMES, edition_of
from engine.matches.match import Player
from engine.matches.plan import against_the_computer, deal
from engine.record import Record
from engine.think import think

RELEASED_MOVES = Path(__file__).parents[1] / "fixtures" / "f46029c" / "computer.json"
"""The games of `hard` against `easy` and `normal` that the release played, with seed 0."""

each_game = pytest.mark.parametrize("name", GAMES)


def dealt(game, record=None):
    return deal(against_the_computer(game, Player(1), Level.EASY, 1, 1), Random(0), 0, record=record)


@each_game
def test_a_new_match_is_edition_2_whichever_its_plan_names(name, edition):
    match = dealt(edition_of(name, edition))
    assert json.loads(match.record.to_json())["format"] == match.view(0).edition == 2


@each_game
def test_a_match_that_goes_on_from_a_record_keeps_its_edition(name):
    game = GAMES[name]
    match = dealt(edition_of(name), Record(game, game.shuffle(Random(0))))
    assert json.loads(match.record.to_json())["format"] == match.view(0).edition == 1


@each_game
@pytest.mark.parametrize("level", [Level.EASY, Level.NORMAL])
def test_the_computer_plays_edition_1_as_released_between_thoughts_on_edition_2(name, level):
    game, newer, levels = GAMES[name], edition_of(name, 2), by_seat(0, level, Level.HARD)
    cards = game.shuffle(Random(0))
    for seat in SEATS:
        if (view := newer.view(newer.start(cards), seat)).legal:
            think(name, view, levels[seat], 0)
    position, moves = game.start(cards), []
    while position.waiting_on:
        seat = position.waiting_on[0]
        moves.append(think(name, game.view(position, seat), levels[seat], 0))
        position = game.apply(position, seat, moves[-1])
    assert "; ".join(moves) == json.loads(RELEASED_MOVES.read_text())[f"{name} {level}"]


def test_the_computer_knows_where_healing_stops(edition):
    game = edition_of("cardopia", edition)
    view = game.view(game.start(game.shuffle(Random(0))), 0)
    assert aftermath(view, "KH", "2C").life == {1: 40, 2: 25}[edition]
