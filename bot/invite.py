"""The links that add the bot to a server, and the app to a user."""

import discord

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    create_public_threads=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


def user_install_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, scopes=["applications.commands"]) + "&integration_type=1"
