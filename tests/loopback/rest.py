"""The REST API, as far as the bot uses it, with Discord's rules for answers and tokens."""

import asyncio
import json
import re
import time
from collections import Counter
from typing import NamedTuple

from aiohttp import web

from tests.loopback import faults, payloads
from tests.loopback.faults import Call, Fault, FaultError, Route
from tests.loopback.model import EPHEMERAL, Channel, Interaction, Message, pictures, snowflake

SECONDS_TO_ANSWER = 3
TOKEN_SECONDS = 15 * 60
RETRY_AFTER_SECONDS = 0.3
REPLY, DEFERRED_REPLY, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7

_FILE_NAME = re.compile(rb'filename="([^"]*)"')


class Request(NamedTuple):
    """A call's body, and the things that its path names."""

    body: dict | list | None
    uploads: dict[str, bytes]
    interaction: Interaction | None
    channel: Channel | None
    message: Message | None


class Rest:
    def __init__(self, token, channels, interactions):
        self.plan = faults.never
        self.commands = []
        self.syncs = self.writes = 0
        self.failures = Counter()
        """Every error that was answered, planned or earned."""
        self.on_write = []
        """Told of each message that is written, and of its uploads."""
        self._token = token
        self._channels = channels
        self._interactions = interactions
        self._by_nonce = {}

    def routes(self):
        commands = "/applications/{application}/commands"
        webhook = "/webhooks/{application}/interaction-token-{interaction}"
        channel = "/channels/{channel}/messages"
        table = (
            ("GET", "/users/@me", Route.LOGIN, lambda _: payloads.user(payloads.BOT)),
            ("GET", "/oauth2/applications/@me", Route.LOGIN, lambda _: payloads.application()),
            ("GET", commands, Route.COMMANDS, lambda _: self.commands),
            ("PUT", commands, Route.COMMANDS, self._sync),
            ("POST", "/interactions/{interaction}/{token}/callback", Route.ANSWER, self._answer),
            ("POST", webhook, Route.TOKEN, self._follow_up),
            ("PATCH", webhook + "/messages/{message}", Route.TOKEN, self._edit),
            ("DELETE", webhook + "/messages/{message}", Route.TOKEN, self._delete),
            ("POST", channel, Route.CHANNEL, self._post),
            ("PATCH", channel + "/{message}", Route.CHANNEL, self._edit),
            ("DELETE", channel + "/{message}", Route.CHANNEL, self._delete),
        )
        return [web.route(method, "/api/v10" + path, self._handler(*how)) for method, path, *how in table]

    def _handler(self, route, apply):
        async def handle(http):
            try:
                request = Request(*await _read_body(http), *self._look_up(http.match_info))
            except ConnectionError:
                return web.Response(status=400)
            fault = self.plan(Call(route, http.method, request.message)) or Fault()
            if fault.delay:
                await asyncio.sleep(fault.delay)
            try:
                if fault.status and not fault.is_applied:
                    _make_true(fault, request)
                    raise FaultError(fault)
                self._check_access(route, http, request)
                result = apply(request)
                if fault.status:
                    raise FaultError(fault)
            except FaultError as error:
                self.failures[error.fault] += 1
                return _error(error.fault)
            return web.Response(status=204) if result is None else _json(result)

        return handle

    def _look_up(self, path):
        interaction = self._interactions.get(int(path.get("interaction", 0)))
        channel = interaction.channel if interaction else self._channels.get(int(path.get("channel", 0)))
        if path.get("message") == "@original":
            return interaction, channel, interaction and interaction.original
        return interaction, channel, channel and channel.messages.get(int(path.get("message", 0)))

    def _check_access(self, route, http, request):
        interaction, message = request.interaction, request.message
        if route is Route.ANSWER:
            if interaction and interaction.answered_after is not None:
                raise FaultError(faults.ALREADY_ANSWERED)
            if not interaction or interaction.is_revoked or interaction.age > SECONDS_TO_ANSWER:
                raise FaultError(faults.UNKNOWN_INTERACTION)
        elif route is Route.TOKEN:
            if not interaction or interaction.is_revoked or interaction.answered_after is None:
                raise FaultError(faults.UNKNOWN_WEBHOOK)
            if interaction.age > TOKEN_SECONDS:
                raise FaultError(faults.EXPIRED_TOKEN)
        elif http.headers.get("Authorization") != f"Bot {self._token}":
            raise FaultError(faults.UNAUTHORIZED)
        elif route is Route.CHANNEL and not request.channel:
            raise FaultError(faults.UNKNOWN_CHANNEL)
        elif message and message.reader:
            raise FaultError(faults.UNKNOWN_MESSAGE)

    def _sync(self, request):
        self.syncs += 1
        identity = {"application_id": str(payloads.BOT.id), "description": ""}
        self.commands = [{**identity, **command, "id": str(snowflake())} for command in request.body]
        return self.commands

    def _answer(self, request):
        interaction, kind, data = request.interaction, request.body["type"], request.body.get("data") or {}
        message = interaction.pressed if kind in (UPDATE, DEFERRED_UPDATE) else _new_reply(interaction, data)
        if kind == UPDATE and not message.exists:
            raise FaultError(faults.UNKNOWN_MESSAGE)
        if kind == DEFERRED_REPLY:
            message.channel.messages[message.id] = message
        elif kind != DEFERRED_UPDATE:
            self._write(message, data, request)
        interaction.answered_after, interaction.original = interaction.age, message
        interaction.was_deferred = kind in (DEFERRED_REPLY, DEFERRED_UPDATE)
        shown = {} if interaction.was_deferred else {"message": payloads.message(message)}
        return {
            "interaction": {"id": str(interaction.id), "response_message_id": str(message.id)},
            "resource": {"type": kind, **shown},
        }

    def _follow_up(self, request):
        message = _new_reply(request.interaction, request.body)
        self._write(message, request.body, request)
        return payloads.message(message)

    def _post(self, request):
        """A post that is sent again with the same nonce makes no second message."""
        nonce = request.body["nonce"] if request.body.get("enforce_nonce") else object()
        if nonce not in self._by_nonce:
            message = Message(request.channel, None)
            self._write(message, request.body, request)
            self._by_nonce[nonce] = message
        return payloads.message(_existing(self._by_nonce[nonce]))

    def _edit(self, request):
        self._write(_existing(request.message), request.body, request)
        return payloads.message(request.message)

    def _delete(self, request):
        _existing(request.message).delete()

    def _write(self, message, data, request):
        kept = {} if "attachments" in data else message.files
        files = kept | {name: len(upload) for name, upload in request.uploads.items()}
        components = data.get("components", message.components)
        needed = [item["media"]["url"].removeprefix("attachment://") for item in pictures(components)]
        if not all(files.get(name) for name in needed):
            raise FaultError(faults.INVALID_FORM)
        message.components, message.files = components, files
        message.content = data.get("content") or ""
        message.flags |= data.get("flags", 0)
        message.written_at = time.monotonic()
        message.channel.messages[message.id] = message
        if request.interaction and request.interaction.answer is None:
            request.interaction.answer = message.text
        self.writes += 1
        for listener in self.on_write:
            listener(message, request.uploads)


def _new_reply(interaction, data):
    return Message(interaction.channel, interaction.user if data.get("flags", 0) & EPHEMERAL else None)


def _existing(message):
    if not message or not message.exists:
        raise FaultError(faults.UNKNOWN_MESSAGE)
    return message


def _make_true(fault, request):
    """What Discord says is gone stays gone."""
    if fault == faults.UNKNOWN_MESSAGE:
        request.message.delete()
    elif fault in (faults.UNKNOWN_WEBHOOK, faults.UNKNOWN_INTERACTION):
        request.interaction.is_revoked = True


async def _read_body(http):
    """Split in one go: aiohttp's streaming reader would take more CPU than the bot that is measured."""
    raw = await http.read()
    _, _, boundary = http.headers.get("Content-Type", "").partition("boundary=")
    if not boundary:
        return json.loads(raw) if raw else None, {}
    body, uploads = None, {}
    for part in raw.split(f"--{boundary}".encode())[1:-1]:
        headers, _, content = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        if name := _FILE_NAME.search(headers):
            uploads[name[1].decode()] = content
        else:
            body = json.loads(content)
    return body, uploads


def _error(fault):
    body = {"code": fault.code, "message": "refused on loopback", "retry_after": RETRY_AFTER_SECONDS}
    return _json(body, fault.status)


def _json(data, status=200):
    # discord.py wants exactly this type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)
