"""The model as Discord's JSON."""

import discord

from tests.loopback.model import BUTTON, EPHEMERAL, MENU, User

BOT = User("Deckhand", id=1_300_000_000_000_000_000)
LONG_AGO = "2025-01-01T00:00:00+00:00"
PERMISSIONS = str(discord.Permissions.all().value)
COMMAND, COMPONENT = 2, 3
STRING_OPTION, USER_OPTION = 3, 6


def user(who):
    return {
        "id": str(who.id),
        "username": who.name.lower(),
        "global_name": who.name,
        "discriminator": "0",
        "avatar": None,
        "bot": who == BOT,
    }


def member(who):
    return {"user": user(who), "roles": [], "joined_at": LONG_AGO, "flags": 0, "permissions": PERMISSIONS}


def application():
    return {
        "id": str(BOT.id),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(BOT),
        "verify_key": "",
    }


def channel(place):
    return {"id": str(place.id), "type": 0, "name": "cards", "position": 0, "permission_overwrites": []}


def guild(guild_id, channels):
    return {
        "id": str(guild_id),
        "name": "The Galleon",
        "preferred_locale": "en-US",
        "unavailable": False,
        "members": [member(BOT)],
        "channels": [channel(each) for each in channels],
    }


def message(shown):
    attachments = [
        {"id": str(shown.id), "filename": name, "size": size, "url": name, "proxy_url": name}
        for name, size in shown.files.items()
    ]
    return {
        "id": str(shown.id),
        "channel_id": str(shown.channel.id),
        "type": 0,
        "author": user(BOT),
        "content": shown.content,
        "components": shown.components,
        "attachments": attachments,
        "flags": shown.flags | (EPHEMERAL if shown.reader else 0),
        "timestamp": LONG_AGO,
        "edited_timestamp": None,
        "embeds": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }


def command_data(name, options):
    users = {str(value.id): user(value) for value in options.values() if isinstance(value, User)}
    given = [
        {"name": key, "type": USER_OPTION, "value": str(value.id)}
        if isinstance(value, User)
        else {"name": key, "type": STRING_OPTION, "value": value}
        for key, value in options.items()
    ]
    return {"id": str(BOT.id), "type": 1, "name": name, "options": given, "resolved": {"users": users}}


def control_data(control):
    if control.value is None:
        return {"component_type": BUTTON, "custom_id": control.custom_id}
    return {"component_type": MENU, "custom_id": control.custom_id, "values": [control.value]}


def interaction(made):
    return {
        "id": str(made.id),
        "application_id": str(BOT.id),
        "type": COMPONENT if made.pressed else COMMAND,
        "token": made.token,
        "version": 1,
        "data": made.data,
        "guild_id": str(made.channel.guild_id),
        "channel_id": str(made.channel.id),
        "channel": channel(made.channel),
        "member": member(made.user),
        "locale": "en-US",
        "guild_locale": "en-US",
        "app_permissions": PERMISSIONS,
        "attachment_size_limit": 10 * 1024 * 1024,
        **({"message": message(made.pressed)} if made.pressed else {}),
    }
