"""Reviews, as pure functions and on the command line."""

import json
from dataclasses import replace
from random import Random

import pytest
from click.testing import CliRunner

from deckhand.cli import main
from engine.game import Level, Move, Verdict
from engine.games import GAMES, edition_of
from engine.record import Record, RecordError
from engine.review.review import STEPS_AT_FULL_EFFORT, review
from engine.think import views_along
from tests.benchmarks.reviews import blunders, play

each_game = pytest.mark.parametrize("name", GAMES)


def opening(name, moves, seed=1):
    record = play(edition_of(name), Level.EASY, seed)
    return replace(record, moves=record.moves[:moves])


def dealt(*top):
    """Cardopia, with these cards first: five for seat 0, five for seat 1, and then the draws."""
    game = edition_of("cardopia")
    rest = list(game.shuffle(Random(0))["deck"])
    for card in (cards := " ".join(top).split()):
        rest.remove(card)
    return Record(game, {"deck": cards + rest})


def with_moves(record, *moves):
    return replace(record, moves=tuple(Move(int(move[0]), move[2:]) for move in moves))


@each_game
def test_every_turn_has_a_chance_and_a_better_turn_that_could_be_played(name):
    record = opening(name, 14)
    found, positions = review(record), list(record.positions())
    assert found == review(record) and any(turn.loss for turn in found.turns)
    assert len(found.turns) == len({(positions[at].turn, move.seat) for at, move in enumerate(record.moves)})
    for turn in found.turns:
        assert (
            0 <= turn.chance <= turn.chance + turn.loss <= 1.001 and record.moves[turn.at].seat == turn.seat
        )
        assert views_along(record.game, record.game.view(positions[turn.slip_at], turn.seat), turn.instead)
        assert turn.better[-len(turn.instead) :] == turn.instead


def test_a_cardopia_turn_is_one_seats_moves_in_a_round_however_they_interleave():
    record = dealt("2H 2D 9S KS 5C", "3S 3C 8H QD 6D")
    record = with_moves(record, "1 fuse 3S 3C", "0 fuse 2H 2D", "1 play QD", "0 play KS", "0 play 9S")
    assert [(turn.at, turn.seat, turn.number) for turn in review(record).turns] == [
        (0, 1, 1),
        (1, 0, 1),
        (4, 0, 2),
    ]


def test_neither_the_other_card_nor_the_draw_changes_the_verdict_in_cardopia():
    def verdict(theirs, draw, move):
        record = dealt("QH QD 9S 4S 5C", f"{theirs} 3C 8H 7D 6D", draw)
        return review(with_moves(record, f"1 play {theirs}", move)).turns[1]

    for move in ("0 play 9S", "0 fuse QH QD"):
        assert verdict("AS", "JOKER", move) == verdict("KS", "AH", move)
    assert verdict("AS", "JOKER", "0 fuse QH QD").loss > 0


def test_the_hidden_cards_do_not_change_the_verdict_in_deck_decks():
    record = opening("deckdecks", 2)
    red, blue = record.deal["decks"]
    other_deal = {"decks": [red[:5] + red[:4:-1], blue[::-1]]}
    assert review(record).turns[0] == review(replace(record, deal=other_deal)).turns[0]


def test_passing_instead_of_winning_is_costly_and_the_win_is_shown():
    record = play(edition_of("deckdecks"), Level.EASY, 2)
    at, blunder = blunders(record)[-1]
    view = record.game.view(list(record.positions())[at], blunder.seat)
    won = record.game.judge(view, tuple(move.text for move in record.moves[at:]), 1)
    passed = record.game.judge(view, ("end",), 1)
    assert won.played == passed.best == 1 > passed.played
    assert views_along(record.game, view, passed.best_moves)[-1].outcome.winner == blunder.seat


def test_a_long_game_shares_out_the_same_search_and_a_game_needs_no_judge():
    efforts = []

    def weigh(view, moves, effort):
        efforts.append(effort)
        return Verdict(0.5, moves, 0.5)

    game = replace(edition_of("deckdecks"), judge=weigh)
    position, moves = game.start(deal := game.shuffle(Random(0))), []
    while len(moves) < 80:
        legal = game.legal_moves(position, position.to_move)
        plays = [move for move in legal if move.startswith("play") and position.turn % 7 == 0]
        moves.append(Move(position.to_move, (plays or ["end"])[0]))
        position = game.apply(position, *moves[-1])
    review(Record(game, deal, tuple(moves)))
    assert len(efforts) > STEPS_AT_FULL_EFFORT == pytest.approx(sum(efforts))
    with pytest.raises(RecordError, match="has no review"):
        review(Record(replace(game, judge=None), deal))


def test_the_command_prints_a_line_for_each_file_with_the_errors_of_replay(tmp_path):
    good = opening("cardopia", 4)
    texts = good.to_json(), "{", with_moves(good, "0 dance").to_json(), with_moves(good).to_json()
    for number, text in enumerate(texts):
        (tmp_path / str(number)).write_text(text)
    files = [str(tmp_path / str(number)) for number in range(5)]
    reviewed, replayed = (CliRunner().invoke(main, [each, "--json", *files]) for each in ("review", "replay"))
    lines, faults = ([json.loads(line) for line in each.stdout.splitlines()] for each in (reviewed, replayed))
    assert reviewed.exit_code == 1 and [lines[at] for at in (1, 2, 4)] == [faults[at] for at in (1, 2, 4)]
    assert list(lines[0]["turns"][0]) == ["at", "seat", "chance", "loss", "better"] and lines[3] == {
        "turns": []
    }
    in_words = CliRunner().invoke(main, ["review", files[0]])
    assert (
        in_words.exit_code == 0
        and in_words.stdout.count("\n") == 1
        and "seat 1 had no costly turn" in in_words.stdout
    )
