"""`deckhand replay`."""

import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import click

from engine.game import SEATS
from engine.matches.result import (
    ABANDONED,
    ABORTED,
    BOTH_TIMED_OUT,
    DAMAGED,
    FORFEITS,
    NEVER_STARTED,
    Cause,
    Result,
)
from engine.record import Record, RecordError, read_record
from renderer.endings import cause_in_words

_VOID_GAMES = (NEVER_STARTED, BOTH_TIMED_OUT, ABORTED, ABANDONED, DAMAGED)


def replay(files: Sequence[Path], *, as_json: bool, frames: Path | None) -> bool:
    """True if every file could be replayed."""
    all_well = True
    for number, path in enumerate(files, start=1):
        try:
            record = read_record(path)
            summary = record.summary()
        except RecordError as error:
            all_well = False
            report_fault(path, error, as_json=as_json)
            continue
        click.echo(json.dumps(summary) if as_json else f"{path}: {_in_words(record)}")
        if frames:
            is_unique = [each.stem for each in files].count(path.stem) == 1
            _write_frames(record, frames, path.stem if is_unique else f"{path.stem}-{number}")
    return all_well


def report_fault(path: Path, error: RecordError, *, as_json: bool) -> None:
    where = "" if error.at is None else f" (move {error.at}, counting from 0)"
    fault = json.dumps({"error": str(error), "at": error.at})
    click.echo(fault if as_json else f"{path}: {error}{where}", err=not as_json)


def _result(record: Record) -> Result | None:
    """By the rules, or else as the record says its match ended. Extra keys may hold anything."""
    if outcome := record.final_position().outcome:
        return Result(outcome.ending, outcome.winner)
    match record.extras.get("result"):
        case {"ending": ending, "winner": 0 | 1 as winner} if ending in FORFEITS:
            return Result(ending, int(winner))
        case {"ending": ending} if ending in _VOID_GAMES:
            return Result(ending, cause=_cause(record.extras.get("void_cause")))
    return None


def _cause(stated: Any) -> Cause | None:
    match stated:
        case {"how": str(how), "seats": [*seats]} if all(seat in SEATS for seat in seats):
            return Cause(how, tuple(map(int, seats)))
    return None


def _in_words(record: Record) -> str:
    result = _result(record)
    if result is None:
        state = "not played to its end"
    elif result.is_void:
        state = f"void ({cause_in_words(result.cause, ('seat 0', 'seat 1')) or result.ending})"
    elif result.winner is None:
        state = f"a tie ({result.ending})"
    else:
        state = f"seat {result.winner} won ({result.ending})"
    moves, by_clock = f"{len(record.moves)} moves", record.extras.get("clock_moves")
    if by_clock and isinstance(by_clock, list):
        moves += f" ({len(by_clock)} made for a player who ran out of time)"
    scores = " to ".join(map(str, record.final_position().scores))
    return f"{record.game.name}, {moves}, {scores}, {state}"


def _write_frames(record: Record, folder: Path, prefix: str) -> None:
    from renderer.boards import board
    from renderer.scene import Scene

    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number, position in enumerate(islice(record.positions(), 1, None), start=1):
            result = _result(record) if number == len(record.moves) else None
            scene = Scene(record.game.view(position, None), _names(record.extras.get("players")), result)
            (folder / f"{prefix}-{number:04}.png").write_bytes(board(record.game.name, scene).png())
    except OSError as error:
        raise click.ClickException(f"cannot write frames to {folder}: {error.strerror}") from None


def _names(players: Any) -> tuple[tuple[str, ...], ...]:
    match players:
        case [first, second]:
            return tuple((name[:100],) if isinstance(name, str) else () for name in (first, second))
    return (), ()
