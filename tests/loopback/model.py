"""What Discord keeps: users, channels, messages and interactions."""

import itertools
import time
from dataclasses import dataclass, field
from typing import NamedTuple

EPOCH_MILLISECONDS = 1_420_070_400_000
TIME_SHIFT = 22
EPHEMERAL = 1 << 6
BUTTON, MENU, TEXT, GALLERY = 2, 3, 10, 12

_serials = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - EPOCH_MILLISECONDS) << TIME_SHIFT | next(_serials) % (1 << TIME_SHIFT)


@dataclass(frozen=True)
class User:
    name: str
    id: int = field(default_factory=snowflake)


@dataclass(eq=False)
class Channel:
    guild_id: int
    id: int = field(default_factory=snowflake)
    messages: dict[int, "Message"] = field(default_factory=dict)

    def newest_first(self, reader=None):
        """The public messages, or those that only `reader` can see."""
        return (message for message in reversed(self.messages.values()) if message.reader == reader)


class Control(NamedTuple):
    """A button that is enabled, or one option of a menu."""

    label: str
    custom_id: str
    value: str | None = None


@dataclass(eq=False)
class Message:
    channel: Channel
    reader: User | None
    """The only user who sees it, if it is ephemeral."""
    id: int = field(default_factory=snowflake)
    content: str = ""
    components: list[dict] = field(default_factory=list)
    files: dict[str, int] = field(default_factory=dict)
    """The size of each attachment, by name."""
    flags: int = 0
    written_at: float = 0.0

    @property
    def exists(self):
        return self.id in self.channel.messages

    def delete(self):
        self.channel.messages.pop(self.id, None)

    @property
    def text(self):
        return self.content + "\n".join(part["content"] for part in parts(self.components, TEXT))

    @property
    def alt_text(self):
        return "\n".join(item["description"] for item in pictures(self.components))

    @property
    def controls(self):
        found = []
        for part in parts(self.components, BUTTON, MENU):
            if part.get("disabled") or "custom_id" not in part:
                continue
            if part["type"] == BUTTON:
                found.append(Control(part["label"], part["custom_id"]))
            else:
                found += (
                    Control(each["label"], part["custom_id"], each["value"]) for each in part["options"]
                )
        return found

    def control(self, label):
        return next((control for control in self.controls if control.label == label), None)


def parts(components, *kinds):
    for component in components:
        if component["type"] in kinds:
            yield component
        yield from parts(component.get("components", ()), *kinds)


def pictures(components):
    return [item for gallery in parts(components, GALLERY) for item in gallery["items"]]


@dataclass(eq=False)
class Interaction:
    user: User
    channel: Channel
    data: dict
    pressed: Message | None = None
    id: int = field(default_factory=snowflake)
    made_at: float = field(default_factory=time.monotonic)
    answered_after: float | None = None
    was_deferred: bool = False
    original: Message | None = None
    """The message that its token edits."""
    answer: str | None = None
    """The first text that was shown in reply."""
    is_revoked: bool = False

    @property
    def token(self):
        return f"interaction-token-{self.id}"

    @property
    def age(self):
        return time.monotonic() - self.made_at
