"""A small Discord on 127.0.0.1, for what simcord cannot do: races, kills and retries."""

from contextlib import asynccontextmanager

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.gateway import Gateway
from tests.loopback.model import TIME_SHIFT, Channel, Interaction
from tests.loopback.rest import Rest

TOKEN = "loopback.token-that-no-log-may-show"
FIRST_GUILD = 240_000_000_000
"""Many small numbers divide it, so that server `n` is on shard `n % count`."""


class Discord:
    def __init__(self):
        self.address = None
        self.channels = {}
        self.interactions = {}
        self.rest = Rest(TOKEN, self.channels, self.interactions)
        self.gateway = Gateway(TOKEN, self.channels)

    def new_channel(self, server=0):
        channel = Channel(guild_id=(FIRST_GUILD + server) << TIME_SHIFT)
        self.channels[channel.id] = channel
        return channel

    def command(self, user, channel, name, **options):
        return self._send(Interaction(user, channel, payloads.command_data(name, options)))

    def press(self, user, message, control):
        return self._send(Interaction(user, message.channel, payloads.control_data(control), message))

    def _send(self, interaction):
        self.interactions[interaction.id] = interaction
        event = payloads.interaction(interaction)
        self.gateway.dispatch(interaction.channel.guild_id, "INTERACTION_CREATE", event)
        return interaction


@asynccontextmanager
async def running_discord():
    discord = Discord()
    app = web.Application()
    app.add_routes([*discord.rest.routes(), web.get("/gateway/{client}", discord.gateway.serve)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
        discord.address = "{}:{}".format(*runner.addresses[0])
        yield discord
    finally:
        await runner.cleanup()
