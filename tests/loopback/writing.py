"""What a message may hold, what an edit leaves of it, and whom a new one calls."""

import re
import time
from collections import Counter

from tests.loopback import faults
from tests.loopback.faults import FaultError
from tests.loopback.model import (
    BUTTON,
    COMPONENTS_V2,
    MENUS,
    ROW,
    SILENT,
    TEXT,
    Attachment,
    Notification,
    file_name,
    media_of,
    snowflake,
    walk,
)
from tests.loopback.profile import KeptPicture

MOST_COMPONENTS, MOST_TEXT, MOST_CONTENT, LONGEST_CUSTOM_ID = 40, 4000, 2000, 100

_MENTION = re.compile(r"<@!?(\d+)>")


def write(message, data, uploads, kept_picture):
    """What `data` leaves out stays as it is. A write that is refused changes nothing."""
    flags = message.flags | (data.get("flags") or 0)
    content = data.get("content", message.content) or ""
    components = data.get("components", message.components) or []
    every_part = list(walk(components))
    _check_form(flags, content, data.get("embeds"), every_part)

    files = message.files
    if "attachments" in data:
        kept = {str(each["id"]) for each in data["attachments"] or ()}
        files = {name: file for name, file in files.items() if str(file.id) in kept}
    files = files | {name: Attachment(snowflake(), len(upload)) for name, upload in uploads.items()}
    if not (content or components or files or data.get("embeds")):
        raise FaultError(faults.EMPTY_MESSAGE)
    needed = [file_name(media) for part in every_part for media in media_of(part)]
    relies_on_keeping = needed and message.exists and not uploads and "attachments" not in data
    if relies_on_keeping and kept_picture is KeptPicture.REFUSED:
        raise FaultError(faults.INVALID_FORM)
    if relies_on_keeping and kept_picture is KeptPicture.DROPPED:
        files = {}
    elif not all(name in files and files[name].size for name in needed):
        raise FaultError(faults.INVALID_FORM)

    is_new = not message.exists
    message.flags, message.content, message.components, message.files = flags, content, components, files
    message.written_at = time.monotonic()
    message.channel.messages[message.id] = message
    if is_new and not message.reader:
        _notify(message, data.get("allowed_mentions"))


def _check_form(flags, content, embeds, every_part):
    if flags & COMPONENTS_V2:
        text = sum(len(part["content"]) for part in every_part if part["type"] == TEXT)
        is_valid = not content and not embeds and len(every_part) <= MOST_COMPONENTS and text <= MOST_TEXT
    else:
        is_valid = len(content) <= MOST_CONTENT and all(
            part["type"] in (ROW, BUTTON, *MENUS) for part in every_part
        )
    ids = Counter(part["custom_id"] for part in every_part if "custom_id" in part)
    if not is_valid or any(times > 1 or len(each) > LONGEST_CUSTOM_ID for each, times in ids.items()):
        raise FaultError(faults.INVALID_FORM)


def _notify(message, allowed):
    mentioned = set(_MENTION.findall(message.text))
    if allowed is not None and "users" not in (allowed.get("parse") or ()):
        mentioned &= set(map(str, allowed.get("users") or ()))
    for user_id in map(int, mentioned):
        if message.channel.parent:
            message.channel.members.add(user_id)
        if not message.flags & SILENT:
            message.channel.notifications.append(Notification(user_id, message.content, message))
