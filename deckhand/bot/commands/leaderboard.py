"""/leaderboard."""

from discord import app_commands

from deckhand.bot.call import Call, Commands, answered
from deckhand.bot.commands.options import GAME_CHOICES, game_named
from deckhand.bot.press import Action, Press
from deckhand.bot.screens import leaderboard as screens
from deckhand.engine.store.leaderboard import Ranking, page
from deckhand.engine.store.schema import ALL_GAMES
from deckhand.language import N_


@app_commands.command(description=N_("See who leads this server"))
@app_commands.describe(game=N_("One game only; by default both"))
@app_commands.choices(game=GAME_CHOICES)
@answered
async def leaderboard(call: Call, game: str = ALL_GAMES) -> None:
    await _show(call, Ranking(call.guild_id, game), 0, in_place=False)


async def _pressed(call: Call, press: Press) -> None:
    """With no subject, the button is on a final board, which must stay as it is."""
    game = ALL_GAMES if press.subject in ("", ALL_GAMES) else game_named(press.subject).name
    await _show(call, Ranking(call.guild_id, game), press.number, in_place=bool(press.subject))


async def _show(call: Call, ranking: Ranking, number: int, *, in_place: bool) -> None:
    found = await page(call.app.database, ranking, number, call.player.id)
    await call.reply.show(screens.leaderboard(ranking, found), in_place=in_place)


COMMANDS: Commands = (leaderboard,)
BUTTONS = {Action.LEADERBOARD: _pressed}
