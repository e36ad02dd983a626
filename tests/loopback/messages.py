"""The calls that answer an interaction, and that post, edit and delete messages."""

from tests.loopback import faults, forms, installs, payloads, writing
from tests.loopback.faults import Fault, FaultError, Route
from tests.loopback.limits import Limit
from tests.loopback.model import EPHEMERAL, Message
from tests.loopback.threads import require, require_sending

REPLY, DEFERRED_REPLY, DEFERRED_UPDATE, UPDATE, SUGGESTIONS, DIALOG = 4, 5, 6, 7, 8, 9
LONGEST_NONCE = 25
OLD_SECONDS = 60 * 60
OLD_EDITS = Limit(3, 60)
"""In one channel. Discord documents the refusal, but not how soon it comes."""


class Messages:
    def __init__(self, rest, threads):
        self._rest = rest
        self._threads = threads
        self._by_nonce = {}

    def answer(self, call):
        interaction, kind, data = call.interaction, call.body["type"], call.body.get("data") or {}
        if kind == DIALOG:
            forms.check_dialog(data)
        if kind in (SUGGESTIONS, DIALOG):
            interaction.answered_after = interaction.age
            interaction.show(data.get("title", ""))
            return {"interaction": {"id": str(interaction.id)}, "resource": {"type": kind}}
        message = interaction.pressed if kind in (UPDATE, DEFERRED_UPDATE) else _new_reply(interaction, data)
        if message is None:
            raise FaultError(faults.INVALID_FORM)
        if kind == DEFERRED_REPLY:
            message.channel.messages[message.id] = message
        elif kind == DEFERRED_UPDATE:
            message.awaited_by.append(interaction)
        else:
            self._write(_existing(message) if kind == UPDATE else message, data, call)
        interaction.answered_after, interaction.original = interaction.age, message
        interaction.was_deferred = kind in (DEFERRED_REPLY, DEFERRED_UPDATE)
        shown = {} if interaction.was_deferred else {"message": payloads.message(message)}
        facts = {"response_message_id": str(message.id), "response_message_ephemeral": bool(message.reader)}
        return {"interaction": {"id": str(interaction.id), **facts}, "resource": {"type": kind, **shown}}

    def follow_up(self, call):
        """After a deferred reply, the first one takes the loading message's place, and keeps its readers."""
        interaction, first = call.interaction, call.interaction.original
        if not installs.may_follow_up(interaction):
            raise FaultError(faults.TOO_MANY_FOLLOW_UPS)
        is_loading = first and first.exists and not first.written_at
        message = first if is_loading else _new_reply(interaction, call.body)
        self._write(message, call.body, call)
        interaction.follow_ups += 1
        return payloads.message(message)

    def post(self, call):
        """A post that is soon sent again with the same nonce makes no second message."""
        require_sending(call.channel)
        nonce = str(call.body.get("nonce") or "")
        if len(nonce) > LONGEST_NONCE:
            raise FaultError(faults.INVALID_FORM)
        earlier = self._by_nonce.get(nonce) if nonce and call.body.get("enforce_nonce") else None
        if earlier and earlier.age < self._rest.profile.nonce_seconds:
            return payloads.message(_existing(earlier))
        message = Message(call.channel, None)
        self._write(message, call.body, call)
        self._by_nonce[nonce] = message
        return payloads.message(message)

    def get_message(self, call):
        if call.route is Route.CHANNEL:
            require(call.channel, "read_message_history")
        return payloads.message(_existing(call.message))

    def edit(self, call):
        is_old = call.route is Route.CHANNEL and _existing(call.message).age > OLD_SECONDS
        if is_old and (wait := self._rest.limits.wait_for(("old", call.channel.id), OLD_EDITS)):
            raise FaultError(Fault(429, faults.TOO_OLD_TO_EDIT.code, retry_after=wait))
        self._write(_existing(call.message), call.body, call)
        return payloads.message(call.message)

    def delete(self, call):
        _existing(call.message).delete()

    def _write(self, message, data, call):
        channel = message.channel
        if call.uploads and call.route is Route.CHANNEL:
            require(channel, "attach_files")
        if channel.is_locked and not message.reader:
            raise FaultError(faults.LOCKED_THREAD)
        if channel.is_archived and not message.reader and message.exists:
            raise FaultError(faults.ARCHIVED_THREAD)
        writing.write(message, data, call.uploads, self._rest.profile.kept_picture)
        if channel.is_archived and not message.reader:
            self._threads.change(channel, archived=False)
        message.sent_at = call.sent_at
        _note_what_is_shown(message, call)
        self._rest.wrote(message, call.uploads)


def _note_what_is_shown(message, call):
    """A deferred press on a private message is shown by any edit begun since, whichever token it uses."""
    if call.interaction:
        call.interaction.show(message.text)
    for interaction in message.awaited_by:
        if message.reader and interaction.made_at + interaction.answered_after < call.sent_at:
            interaction.show(message.text)
    message.awaited_by = [each for each in message.awaited_by if each.answer is None]


def _new_reply(interaction, data):
    is_ephemeral = (data.get("flags") or 0) & EPHEMERAL or installs.forces_ephemeral(interaction.channel)
    return Message(interaction.channel, interaction.user if is_ephemeral else None, interaction.installer)


def _existing(message):
    if not message or not message.exists:
        raise FaultError(faults.UNKNOWN_MESSAGE)
    return message
