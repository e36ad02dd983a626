"""`deckhand doctor`: checks that change nothing, each with its remedy."""

import os
from contextlib import aclosing

import click
import discord

from bot import commands
from bot.invite import invite_link, user_install_link
from bot.registration import differing_names, has_user_install
from deckhand.login import plain_login_errors, point_at_discord
from deckhand.settings import Settings, SetupError
from engine.refusal import StorageError
from engine.store.database import Database
from engine.store.revisions import damage_in, newest_revision, stored_revision

SERVERS_ONLY = (
    "note  User Install is off, so the commands work only in servers. For direct messages and group chats, "
    "tick Installation > Installation Contexts > User Install in the Developer Portal, and restart the bot"
)


async def doctor(settings: Settings) -> bool:
    """True if all is well."""
    all_well = True
    for check in (_check_database, _check_discord):
        try:
            await check(settings)
        except SetupError as error:
            click.echo(f"FAIL  {error}")
            all_well = False
    return all_well


async def _check_database(settings: Settings) -> None:
    try:
        async with aclosing(Database(settings.database)) as database:
            revision = await stored_revision(database)
            damage = revision and await damage_in(database)
    except StorageError as error:
        raise SetupError(f"database: {error}. Check DECKHAND_DATABASE, or restore a backup") from None
    if damage:
        raise SetupError(f"database: {database.name} is damaged ({damage}). Restore a backup")
    if database.path:
        nearest = next(path for path in (database.path, *database.path.parents) if path.exists())
        if not os.access(nearest, os.W_OK) or (nearest != database.path and not nearest.is_dir()):
            raise SetupError(f"database: cannot write to {nearest}. Mend it, or set DECKHAND_DATABASE")
    if revision is None:
        state = "will be created at the first start"
    else:
        state = (
            "is sound"
            if revision == newest_revision()
            else "will be backed up and migrated at the next start"
        )
    click.echo(f"ok    database: {database.name} {state}")


async def _check_discord(settings: Settings) -> None:
    token = settings.require_token()
    point_at_discord(settings)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with plain_login_errors():
            await client.login(token)
            assert client.application_id
            click.echo(f"ok    token: logged in as {client.user}")
            click.echo(f"      invite it with {invite_link(client.application_id)}")
            if has_user_install(client):
                click.echo(f"      or play anywhere with {user_install_link(client.application_id)}")
            else:
                click.echo(SERVERS_ONLY)
            differing = await differing_names(commands.tree(client))
    if differing:
        raise SetupError(
            f"commands: Discord's list differs in {', '.join(sorted(differing))}. "
            "Start or restart `deckhand serve`, which registers them"
        )
    click.echo("ok    commands: all are registered")
