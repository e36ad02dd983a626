"""Paths as people type them where no shell expands them: in quotes, in `.env`, or on Windows."""

import os
import re
from pathlib import Path

_SHORTHAND = re.compile(r"(~[^/\\]*|\$\w+|\$\{\w+\}|%\w+%)(?=[/\\]|$)")


def expanded(typed: str) -> str:
    """With a leading `~`, `~user`, `$NAME` or `%NAME%` filled in. Raises `ValueError` with the cause."""
    if not typed.strip():
        raise ValueError("the path is empty")
    if re.search(r"[\x00-\x1f]", typed):
        raise ValueError("the path has a control character; in .env, write a backslash without double quotes")
    try:
        os.fsencode(typed)
    except UnicodeError:
        raise ValueError("this system's locale cannot spell the path; set PYTHONUTF8=1") from None
    found = _SHORTHAND.match(typed)
    if not found or (found[0] != "~" and Path(found[0]).exists()):
        return typed
    return _meaning(found[0]) + typed[found.end() :]


def _meaning(shorthand: str) -> str:
    if not shorthand.startswith("~"):
        if value := os.environ.get(shorthand.strip("${}%")):
            return value
        raise ValueError(f"{shorthand} is not set; write the whole path")
    home = os.path.expanduser(shorthand)  # noqa: PTH111
    if home == shorthand or (shorthand != "~" and not os.path.isdir(home)):  # noqa: PTH112
        raise ValueError(f"there is no home folder for {shorthand}; write the whole path")
    return home


def ends_as_a_folder(typed: str) -> bool:
    """`Path` forgets the last slash."""
    return typed.endswith(("/", os.sep))
