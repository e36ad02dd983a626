"""`deckhand think`."""

import io
import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from engine.game import SEATS, Level
from engine.record import MAX_BYTES, RecordError, parse_record
from engine.think import think


def think_through(source: BinaryIO, level: str, seed: int) -> bool:
    """Answer each line, a bad one with an error. True if there was none."""
    all_well = True
    for line in _lines(source):
        try:
            click.echo(json.dumps({"move": _move(line, Level(level), seed)}))
        except RecordError as error:
            all_well = False
            click.echo(json.dumps({"error": str(error), "at": error.at}))
    return all_well


def _lines(source: BinaryIO) -> Iterator[bytes]:
    """Lines that are not blank. One that is too long is cut, and so refused, without being held whole."""
    stream: Any = source
    if not hasattr(stream, "peek"):
        stream = io.BufferedReader(stream)
    # Decoded before it is split, since in UTF-16 a line does not end with the byte of a newline.
    text = io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4]), errors="replace")
    while line := text.readline(MAX_BYTES + 1):
        rest = line
        while len(rest) > MAX_BYTES and not rest.endswith("\n"):
            rest = text.readline(MAX_BYTES + 1)
        if line.strip():
            yield line.encode()


def _move(line: bytes, level: Level, seed: int) -> str:
    record = parse_record(line)
    seat = record.extras.get("seat")
    if type(seat) is not int or seat not in SEATS:
        raise RecordError('the line must have a "seat" of 0 or 1')
    position = record.final_position()
    if seat not in position.waiting_on:
        raise RecordError("the game is over" if position.outcome else f"seat {seat} has no move to make")
    return think(record.game.name, record.game.view(position, seat), level, seed)
