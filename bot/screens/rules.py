"""/rules: the basics on one screen, and the rest a press away."""

from bot.press import IN_PLACE, Action, Press
from bot.screens.game import RulesPage
from bot.screens.games import SCREENS
from bot.screens.markup import small
from bot.screens.paging import tab
from bot.screens.screen import Button, Screen, flow, lines
from renderer.boards import rules_card
from renderer.language import _


def rules_button(game: str) -> Button:
    return Button(_("Rules"), Press(Action.RULES, game))


def rules(game: str, number: int) -> Screen:
    pages = (*SCREENS[game].rules(), _matches_and_gold())
    number = min(number, len(pages) - 1)
    legend = _("🏠 marks a house rule: something that the original game leaves open.") if number else None
    buttons = (
        tab(page.label, Press(Action.RULES, game, index, IN_PLACE), is_open=index == number)
        for index, page in enumerate(pages)
    )
    return Screen(
        lines(f"### {SCREENS[game].title}", pages[number].text, small(legend)),
        flow(*buttons),
        picture=None if number else rules_card(game),
    )


def _matches_and_gold() -> RulesPage:
    text = lines(
        _("All of these are house rules. 🏠"),
        _(
            "- When your time runs out, a move is made for you. Twice in a "
            "row forfeits, and so does resigning."
        ),
        _("- Resigning or running out of time before your first move voids the match."),
        _("- You bank your score, up to 50, and the winner banks 25 more."),
        _("- Whoever forfeits banks nothing, and the winner's 25 is cut to at most the winner's score."),
        _("- Against the computer there is no clock, and you bank half."),
        _(
            "- Only the first 5 matches of a day (UTC) between the same two "
            "players bank gold or change ratings."
        ),
    )
    return RulesPage(_("Gold"), text)
