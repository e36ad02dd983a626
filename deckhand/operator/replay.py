"""`deckhand replay`."""

import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import click

from engine.matches.result import Result
from engine.record import Record, RecordError, read_record


def replay(files: Sequence[Path], *, as_json: bool, frames: Path | None) -> bool:
    """True if every file could be replayed."""
    all_well = True
    for number, path in enumerate(files, start=1):
        try:
            record = read_record(path)
            summary = record.summary()
        except RecordError as error:
            all_well = False
            where = "" if error.at is None else f" (move {error.at}, counting from 0)"
            fault = json.dumps({"error": str(error), "at": error.at})
            click.echo(fault if as_json else f"{path}: {error}{where}", err=not as_json)
            continue
        click.echo(json.dumps(summary) if as_json else f"{path}: {_in_words(record)}")
        if frames:
            is_unique = [each.stem for each in files].count(path.stem) == 1
            _write_frames(record, frames, path.stem if is_unique else f"{path.stem}-{number}")
    return all_well


def _in_words(record: Record) -> str:
    position = record.final_position()
    if position.outcome is None:
        state = "not played to its end"
    elif position.outcome.winner is None:
        state = f"a tie ({position.outcome.ending})"
    else:
        state = f"seat {position.outcome.winner} won ({position.outcome.ending})"
    scores = " to ".join(map(str, position.scores))
    return f"{record.game.name}, {len(record.moves)} moves, {scores}, {state}"


def _write_frames(record: Record, folder: Path, prefix: str) -> None:
    from renderer.boards import board
    from renderer.scene import Scene

    try:
        folder.mkdir(parents=True, exist_ok=True)
        for number, position in enumerate(islice(record.positions(), 1, None), start=1):
            result = position.outcome and Result(position.outcome.ending, position.outcome.winner)
            scene = Scene(record.game.view(position, None), _names(record.extras.get("players")), result)
            (folder / f"{prefix}-{number:04}.png").write_bytes(board(record.game.name, scene).png())
    except OSError as error:
        raise click.ClickException(f"cannot write frames to {folder}: {error.strerror}") from None


def _names(players: Any) -> tuple[tuple[str, ...], ...]:
    match players:
        case [first, second]:
            return tuple((name[:100],) if isinstance(name, str) else () for name in (first, second))
    return (), ()
