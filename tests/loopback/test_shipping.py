"""A panel's start file, and a container's health check."""

import shutil

from tests.loopback import stored
from tests.loopback.players import Loner
from tests.loopback.process import CHECKOUT
from tests.loopback.server import TOKEN
from tests.loopback.waiting import until


async def test_a_panel_needs_no_home_and_the_health_check_follows_the_bot(
    host, tmp_path, monkeypatch, unused_tcp_port
):
    panel = tmp_path / "panel"
    panel.mkdir()
    shutil.copy(CHECKOUT / "app.py", panel)
    (panel / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    monkeypatch.setenv("HOME", "/dev/null")
    host.module = "panel.app"
    bot = await host.start(token=None, database="", metrics_port=unused_tcp_port).connected()
    loner = await Loner(host.discord, "deckdecks", "easy").begin()
    await loner.end_turn()
    database = str(panel / "data/deckhand/deckhand.sqlite3")
    await stored.match_once(database, loner.match_id, lambda match: match.position.turn == 3)

    async def check_gives(code, words):
        its_code, said = await host.run(metrics_port=unused_tcp_port)
        return its_code == code and words in said

    host.module = "deckhand.health_check"
    await until(lambda: check_gives(0, '"gateway": true'))
    await host.discord.gateway.go_down()
    await until(lambda: check_gives(1, '"gateway": false'))
    assert await bot.stop() == 0
    assert await check_gives(1, "no answer")
