"""`.env` as people save it: its encoding, a token in nearly the right place, and writing one in."""

import json
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

ENV_FILE = Path(".env")
TOKEN_NAME = "DISCORD_TOKEN"

_TOKEN_LINE = re.compile(
    rf"(?<![^\r\n])([ \t]*(?:export[ \t]+)?){TOKEN_NAME}[ \t]*=.*?(?=[ \t]+#|[\r\n]|\Z)", re.IGNORECASE
)
_NEAR_FILE = re.compile(r"(\.|deckhand\.)?env(\.(txt|example|local|env))*\s*", re.IGNORECASE)
_NEAR_NAME = re.compile(r"(?:(?:DECKHAND|DISCORD|BOT)[-_ ]?)*TOKEN", re.IGNORECASE)
_NAMED_TOKEN = re.compile(
    rf"""\s*(?:export\s+|set\s+|\$env:)?["']?({_NEAR_NAME.pattern})["']?\s*[=:]\W*\w""", re.IGNORECASE
)
_LOOKS_LIKE_A_TOKEN = re.compile(r"[\w-]{23,}\.[\w-]{6,7}\.[\w-]{27,}")


def encoding_of(path: Path) -> str:
    """Windows saves text with a byte-order mark, as UTF-16, or in its old code page."""
    data = path.read_bytes() if path.is_file() else b""
    encoding = json.detect_encoding(data)
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return "cp1252" if encoding == "utf-8" else encoding
    return encoding


def _text_of(path: Path) -> str:
    return path.read_bytes().decode(encoding_of(path))


def near_miss() -> str | None:
    """Where a token seems to be, when none was read, and what to do. It never quotes the token."""
    return next(_near_misses(), None)


def _near_misses() -> Iterator[str]:
    paths = []
    with suppress(OSError):
        paths = sorted(each for each in Path().iterdir() if _NEAR_FILE.fullmatch(each.name))
    for path in paths:
        with suppress(OSError, UnicodeError):
            yield from _near_misses_in(path)
    for name, value in os.environ.items():
        # Other programs have a TOKEN too, but Discord's has dots.
        if _NEAR_NAME.fullmatch(name) and "." in value:
            yield f"the environment has {name}: name it {TOKEN_NAME}"


def _near_misses_in(path: Path) -> Iterator[str]:
    # Windows PowerShell's >> appends UTF-16, whatever the file is.
    for number, line in enumerate(_text_of(path).replace("\0", "").splitlines(), start=1):
        named = _NAMED_TOKEN.match(line)
        if not named and not _LOOKS_LIKE_A_TOKEN.search(line.partition("#")[0]):
            continue
        if path != ENV_FILE:
            yield f"{str(path)!r} has a token, and only {ENV_FILE} is read: move it there"
        elif named and named[1].upper() != TOKEN_NAME:
            yield f"line {number} of {path} has {named[1]}: name it {TOKEN_NAME}"
        else:
            yield f"line {number} of {path} has a token: write it as {TOKEN_NAME}=..., on one line and once"


def write_token(token: str) -> None:
    """All or nothing, for the file's owner alone. Other lines, the encoding and a link to the file stay."""
    path = ENV_FILE.resolve()
    text = _with_token(_text_of(path) if path.exists() else "", token)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".env-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode(encoding_of(path)))
            file.flush()
            os.fsync(descriptor)
        if path.exists() and hasattr(os, "chown"):
            # Under sudo, the file must stay readable for whoever runs the bot.
            with suppress(PermissionError):
                os.chown(draft, path.stat().st_uid, -1)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _with_token(text: str, token: str) -> str:
    setting = f"{TOKEN_NAME}={token}"
    if _TOKEN_LINE.search(text):
        return _TOKEN_LINE.sub(lambda line: line[1] + setting, text)
    newline = "\r\n" if "\r\n" in text else "\n"
    return text + (newline if text and not text.endswith(("\n", "\r")) else "") + setting + newline
