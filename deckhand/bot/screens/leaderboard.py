"""/leaderboard."""

from deckhand.bot.press import Action, Press
from deckhand.bot.screens.games import SCREENS
from deckhand.bot.screens.markup import small
from deckhand.bot.screens.screen import Button, Screen, flow, lines
from deckhand.bot.screens.telling import bold_name
from deckhand.engine.store.leaderboard import Page, Ranking, Standing
from deckhand.engine.store.schema import ALL_GAMES
from deckhand.language import _
from deckhand.renderer.podium import Place, podium


def leaderboard(ranking: Ranking, page: Page) -> Screen:
    titles = {ALL_GAMES: _("Both games")} | {game: screens.title for game, screens in SCREENS.items()}
    title = _("Gold: {game}").format(game=titles[ranking.game])
    text = lines(
        f"### {title}",
        lines(*map(_line, page.standings)) or _("Nobody has banked gold yet. Try /challenge or /solo."),
        small(_("Your place: {standing}").format(standing=_line(page.own)) if page.own else None),
    )

    def turn_to(number: int) -> Press | None:
        return Press(Action.LEADERBOARD, ranking.game, number) if 0 <= number <= page.last_number else None

    rows = (
        *flow(
            *(
                Button(n, None if g == ranking.game else Press(Action.LEADERBOARD, g))
                for g, n in titles.items()
            )
        ),
        *flow(
            Button("◀", turn_to(page.number - 1)),
            Button(f"{page.number + 1} / {page.last_number + 1}"),
            Button("▶", turn_to(page.number + 1)),
        ),
    )
    places = [Place((each.player.name, each.player.username), each.score) for each in page.standings[:3]]
    return Screen(text, rows, None if page.number else podium(title, places, "gold"))


def _line(standing: Standing) -> str:
    return _("`{place}.` {player}: {score} gold · {wins} won, {losses} lost").format(
        place=standing.place,
        player=bold_name(standing.player),
        score=standing.score,
        wins=standing.wins,
        losses=standing.losses,
    )
