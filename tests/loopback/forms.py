"""The limits that Discord documents for components, dialogs, mentions and commands."""

import re

from tests.loopback import faults
from tests.loopback.faults import FaultError
from tests.loopback.model import BUTTON, COMPONENTS_V2, GALLERY, MENU, MENUS, ROW, TEXT, walk

TEXT_INPUT, LABEL, SLASH_COMMAND = 4, 18, 1
MOST_COMPONENTS, MOST_TEXT, MOST_CONTENT, MOST_IN_A_ROW, MOST_ROWS, MOST_OPTIONS = 40, 4000, 2000, 5, 5, 25
MOST_MENTIONS = 100

_LONGEST = {
    BUTTON: {"label": 80},
    TEXT_INPUT: {"placeholder": 100},
    LABEL: {"label": 45, "description": 100},
    **{kind: {"placeholder": 150} for kind in MENUS},
}
_TYPED_NAME = re.compile(r"[-_\w]{1,32}")


def check_message(flags, content, embeds, components):
    parts = list(walk(components))
    if flags & COMPONENTS_V2:
        texts = [part["content"] for part in parts if part["type"] == TEXT]
        _require(not content and not embeds and len(parts) <= MOST_COMPONENTS)
        _require(all(texts) and sum(map(len, texts)) <= MOST_TEXT)
    else:
        _require(len(content) <= MOST_CONTENT and len(components) <= MOST_ROWS)
        _require(all(part["type"] in (ROW, BUTTON, *MENUS) for part in parts))
    _require(_are_unique([part["custom_id"] for part in parts if "custom_id" in part]))
    for part in parts:
        _check_part(part)


def check_dialog(data):
    _require(data["title"] and 1 <= len(data["components"]) <= MOST_ROWS)
    _check_lengths(data, title=45, custom_id=100)
    for field in data["components"]:
        for part in (field, *filter(None, [field.get("component")])):
            _check_part(part)


def check_mentions(allowed):
    for kind in ("users", "roles"):
        ids = allowed.get(kind) or []
        _require(len(ids) <= MOST_MENTIONS and _are_unique(ids))
        _require(not (ids and kind in (allowed.get("parse") or ())))


def check_command(command):
    if command.get("type", SLASH_COMMAND) != SLASH_COMMAND:
        _require(all(1 <= len(name) <= 32 for name in _in_every_language(command, "name")))
        return
    options = command.get("options") or []
    is_required = [bool(option.get("required")) for option in options]
    _require(len(options) <= MOST_OPTIONS and is_required == sorted(is_required, reverse=True))
    for part in (command, *options):
        names, choices = _in_every_language(part, "name"), part.get("choices") or []
        _require(all(_TYPED_NAME.fullmatch(name) and name == name.lower() for name in names))
        texts = [text for choice in choices for text in _in_every_language(choice, "name")]
        _require(all(1 <= len(text) <= 100 for text in texts + _in_every_language(part, "description")))
        _require(len(choices) <= MOST_OPTIONS)


def _check_part(part):
    kind = part["type"]
    _check_lengths(part, custom_id=100, **_LONGEST.get(kind, {}))
    if kind == ROW:
        kinds = [each["type"] for each in part["components"]]
        _require(1 <= len(kinds) <= (MOST_IN_A_ROW if set(kinds) == {BUTTON} else 1))
    elif kind == GALLERY:
        for item in part["items"]:
            _check_lengths(item, description=1024)
    elif kind == MENU:
        options = part["options"]
        _require(1 <= len(options) <= MOST_OPTIONS and _are_unique([each["value"] for each in options]))
        _require(sum(bool(each.get("default")) for each in options) <= part.get("max_values", 1))
        for option in options:
            _require(option["label"] and option["value"])
            _check_lengths(option, label=100, value=100, description=100)
    elif kind in MENUS:
        _require(len(part.get("default_values") or ()) <= part.get("max_values", 1) <= MOST_OPTIONS)


def _in_every_language(part, field):
    return [part[field], *(part.get(f"{field}_localizations") or {}).values()] if field in part else []


def _check_lengths(part, **longest):
    _require(all(len(part.get(field) or "") <= most for field, most in longest.items()))


def _are_unique(items):
    return len(set(items)) == len(items)


def _require(is_valid):
    if not is_valid:
        raise FaultError(faults.INVALID_FORM)
