"""The loopback Discord is as strict as the real one, or the other tests would prove little."""

import aiohttp
import pytest

from tests.loopback import faults
from tests.loopback.model import User
from tests.loopback.rest import REPLY, SECONDS_TO_ANSWER, TOKEN_SECONDS


@pytest.fixture
def interaction(host):
    return host.discord.command(User("Anne"), host.discord.new_channel(), "rules")


@pytest.fixture
async def error_of(host):
    async with aiohttp.ClientSession(f"http://{host.discord.address}/api/v10/") as session:

        async def call(method, path, body):
            async with session.request(method, path, json=body) as response:
                return (await response.json()).get("code")

        yield call


def answer(interaction):
    path = f"interactions/{interaction.id}/{interaction.token}/callback"
    return "POST", path, {"type": REPLY, "data": {"content": "Ahoy"}}


def edit(interaction):
    return "PATCH", f"webhooks/1/{interaction.token}/messages/@original", {"content": "Avast"}


async def test_a_late_answer_is_refused(interaction, error_of):
    interaction.made_at -= SECONDS_TO_ANSWER

    assert await error_of(*answer(interaction)) == faults.UNKNOWN_INTERACTION.code


async def test_a_second_answer_is_refused(interaction, error_of):
    assert await error_of(*answer(interaction)) is None
    assert await error_of(*answer(interaction)) == faults.ALREADY_ANSWERED.code


async def test_a_token_works_from_its_answer_until_it_expires(interaction, error_of):
    assert await error_of(*edit(interaction)) == faults.UNKNOWN_WEBHOOK.code
    await error_of(*answer(interaction))
    assert await error_of(*edit(interaction)) is None

    interaction.made_at -= TOKEN_SECONDS
    assert await error_of(*edit(interaction)) == faults.EXPIRED_TOKEN.code
