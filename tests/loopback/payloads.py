"""The model as Discord's JSON."""

import discord

from tests.loopback.model import BUTTON, COMPONENTS_V2, EPHEMERAL, MENU, Install, User, file_name

BOT = User("Deckhand", id=1_300_000_000_000_000_000)
LONG_AGO = "2025-01-01T00:00:00+00:00"
PERMISSIONS = str(discord.Permissions.all().value)
BOT_MAY = discord.Permissions.all().value & ~discord.Permissions(administrator=True).value
APP_MAY_WITHOUT_BOT = discord.Permissions(attach_files=True, embed_links=True).value
MEMBER_OVERWRITE = 1
COMMAND, COMPONENT = 2, 3
OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6}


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


def _bits(permissions):
    return sum(discord.Permissions.VALID_FLAGS[name] for name in permissions)


def channel(place):
    common = {"id": str(place.id), "guild_id": str(place.guild_id), "type": place.kind, "name": place.name}
    if not place.parent:
        denial = {"id": str(BOT.id), "type": MEMBER_OVERWRITE, "allow": "0", "deny": str(_bits(place.denied))}
        return {**common, "position": 0, "permission_overwrites": [denial] if place.denied else []}
    return {
        **common,
        "parent_id": str(place.parent.id),
        "owner_id": str(BOT.id),
        "message_count": len(place.messages),
        "member_count": len(place.members),
        "thread_metadata": {
            "archived": place.is_archived,
            "locked": place.is_locked,
            "auto_archive_duration": 4320,
            "archive_timestamp": LONG_AGO,
        },
        **({"member": {"join_timestamp": LONG_AGO, "flags": 0}} if BOT.id in place.members else {}),
    }


def guild(guild_id, channels):
    threads = [each for each in channels if each.parent and not each.is_archived and each.is_seen_by(BOT)]
    return {
        "id": str(guild_id),
        "name": "The Galleon",
        "preferred_locale": "en-US",
        "unavailable": False,
        "roles": [{"id": str(guild_id), "name": "@everyone", "permissions": str(BOT_MAY)}],
        "members": [member(BOT)],
        "channels": [channel(each) for each in channels if not each.parent],
        "threads": [channel(each) for each in threads],
    }


def _address(shown, name):
    return f"https://cdn.invalid/attachments/{shown.channel.id}/{shown.files[name].id}/{name}"


def _read_back(part, shown):
    """A component, with each file that it names turned into an address and an id."""
    if "url" in part and "type" not in part and (name := file_name(part)) in shown.files:
        return {"url": _address(shown, name), "attachment_id": str(shown.files[name].id)}
    for key in ("components", "items"):
        if key in part:
            part = part | {key: [_read_back(each, shown) for each in part[key]]}
    for key in ("media", "file", "accessory"):
        if key in part:
            part = part | {key: _read_back(part[key], shown)}
    return part


def message(shown):
    attachments = [
        {
            "id": str(file.id),
            "filename": name,
            "size": file.size,
            "url": (url := _address(shown, name)),
            "proxy_url": url,
        }
        for name, file in shown.files.items()
        if not shown.flags & COMPONENTS_V2
    ]
    return {
        "id": str(shown.id),
        "channel_id": str(shown.channel.id),
        "type": 0,
        "author": user(BOT),
        "content": shown.content,
        "components": [_read_back(part, shown) for part in shown.components],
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


def _option_value(value):
    return str(value.id) if isinstance(value, User) else value


def command_data(name, options):
    users = {str(value.id): user(value) for value in options.values() if isinstance(value, User)}
    given = [
        {
            "name": key,
            "type": OPTION_TYPES[type(value)],
            "value": _option_value(value),
        }
        for key, value in options.items()
    ]
    return {"id": str(BOT.id), "type": 1, "name": name, "options": given, "resolved": {"users": users}}


def control_data(control):
    if control.value is None:
        return {"component_type": BUTTON, "custom_id": control.custom_id}
    return {"component_type": MENU, "custom_id": control.custom_id, "values": [control.value]}


def interaction(made, upload_limit):
    install = made.channel.server.install
    owners = {"1": str(made.user.id)} if install is Install.USER else {"0": str(made.channel.guild_id)}
    permissions = BOT_MAY if install is Install.BOT else APP_MAY_WITHOUT_BOT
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
        "context": 0,
        "authorizing_integration_owners": owners,
        "app_permissions": str(permissions & ~_bits(made.channel.lacking)),
        "attachment_size_limit": upload_limit,
        **({"message": message(made.pressed)} if made.pressed else {}),
    }
