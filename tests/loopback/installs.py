"""Where the app can be used, and the places where it has nothing but interactions' tokens.

    discord.bot_chat(anne)               her direct messages with the bot
    discord.chat(anne, jack)             their direct messages, or a group chat of three or more
    discord.server(5, Install.USER)      then `new_channel(5)`: a server where only users have the app
    discord.server(6, Install.COMMANDS)  one that has the commands without the bot
    server.allows_external_apps = False  in the first kind, every answer turns ephemeral
    discord.new_thread(parent, Kind.PRIVATE_THREAD, [anne]), discord.deny(channel, "view_channel")

Seat players in any of them with `Pair(discord, game, channel=...)` or `Loner(..., channel=...)`.

    channel.refused_calls                each call that the bot made there with its own token
    discord.expire_tokens(channel)       every token given out there so far is now too old
    interaction.follow_ups               the sixth is refused where only a user has the app
    discord.rest.has_user_install        the Developer Portal's switch, which starts on

`discord.command` raises `NotOfferedError` for a command that is registered for other places only.
"""

from tests.loopback.model import Context, Install

GUILD_INSTALL, USER_INSTALL = 0, 1
MOST_FOLLOW_UPS = 5


class NotOfferedError(Exception):
    pass


def install_type(channel):
    return USER_INSTALL if channel.server.install is Install.USER else GUILD_INSTALL


def is_offered(command, channel):
    contexts, installs = command.get("contexts") or list(Context), command["integration_types"]
    return channel.context in contexts and install_type(channel) in installs


def owners(interaction):
    """Whose install allows it. For a press that is whoever first brought the message, not the presser."""
    kind = install_type(interaction.channel)
    return {
        str(kind): str(interaction.installer.id if kind == USER_INSTALL else interaction.channel.guild_id)
    }


def may_follow_up(interaction):
    return install_type(interaction.channel) == GUILD_INSTALL or interaction.follow_ups < MOST_FOLLOW_UPS


def forces_ephemeral(channel):
    return install_type(channel) == USER_INSTALL and not channel.server.allows_external_apps
