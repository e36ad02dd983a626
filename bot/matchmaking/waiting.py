"""The private screens that say a member is waiting, which are told when a match is found."""

from contextlib import suppress

from cachetools import LRUCache

from bot.app import App
from bot.call import Call
from bot.delivery.address import Address
from bot.delivery.failures import DeliveryError
from bot.screens.matchmaking import seek as screens
from engine.matches.match import Match
from renderer.language import current_language, speaking

_shown: LRUCache[tuple[int, int], dict[int, tuple[Address, str]]] = LRUCache(1000)
"""By server and member, then by message: each private screen that says they wait, and its language."""


def remember(call: Call, address: Address) -> None:
    app = call.app
    earlier = _shown.get((call.guild_id, call.player.id), {})
    alive = {key: each for key, each in earlier.items() if app.courier.is_alive(each[0].token)}
    alive[address.message_id] = address, current_language()
    _shown[call.guild_id, call.player.id] = alive
    # They may have been paired while it was on its way.
    if match := app.seeks.standing(call.guild_id, call.player.id).match:
        end(app, match, call.player.id)


def forget_pressed(call: Call) -> None:
    """It is about to show something else."""
    _shown.get((call.guild_id, call.player.id), {}).pop(call.reply.pressed_id or 0, None)


def end(app: App, match: Match, user_id: int) -> None:
    if app.seeks.of_member(match.guild_id, user_id):
        return
    for each in _shown.pop((match.guild_id, user_id), {}).values():
        app.tasks.spawn(_say_found(app, match, user_id, *each), f"match {match.id}: ending a wait")


async def _say_found(app: App, match: Match, user_id: int, address: Address, language: str) -> None:
    """Only a courtesy, since the call is what counts."""
    if app.courier.is_alive(address.token):
        with speaking(language), suppress(DeliveryError):
            await app.courier.edit(address, screens.found(match, match.seat_of(user_id)))
