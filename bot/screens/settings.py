"""/settings."""

from enum import StrEnum

from babel import Locale

from bot.press import Action, Press
from bot.screens.challenge import PACE_NAMES
from bot.screens.games import SCREENS
from bot.screens.markup import channel_mention, mention
from bot.screens.screen import Button, Colour, Menu, Option, Picker, Question, Screen, flow, lines
from engine.choices import ServerSettings
from renderer.language import LANGUAGES, _

AUTOMATIC = "auto"
MOST_BARRED_SHOWN = 30
LARGEST_CORRECTION = 1_000_000


class Step(StrEnum):
    HOME = "home"
    CHANNELS = "channels"
    LANGUAGE = "language"
    PACE = "pace"
    THREADS = "threads"
    MEMBER = "member"
    BAR = "bar"
    UNBAR = "unbar"
    ASK_GOLD = "askgold"
    GOLD = "gold"
    ASK_RESET = "askreset"
    RESET = "reset"


def _press(step: Step, *details: object) -> Press:
    return Press(Action.SETTINGS, step, detail=",".join(map(str, details)))


def settings(current: ServerSettings, news: str | None = None) -> Screen:
    channels = ", ".join(map(channel_mention, current.channels)) or _("any channel")
    barred = ", ".join(map(mention, current.barred[-MOST_BARRED_SHOWN:])) or _("nobody")
    threads = (
        _("Every match gets its own thread, which Discord archives once it is idle.")
        if current.own_threads
        else _("Matches are played in the channel itself.")
    )
    text = lines(
        _("### Server settings"),
        _("Matches may start in: {channels}").format(channels=channels),
        threads,
        _("Barred: {players}").format(players=barred),
        news and f"✅ {news}",
    )
    languages = {AUTOMATIC: _("automatic")} | {code: _language_name(code) for code in LANGUAGES}
    language_options = tuple(
        Option(
            _("Public language: {language}").format(language=name),
            code,
            selected=code == (current.language or AUTOMATIC),
        )
        for code, name in languages.items()
    )
    pace_options = tuple(
        Option(_("Default pace: {pace}").format(pace=_(name)), pace, selected=pace is current.pace)
        for pace, name in PACE_NAMES.items()
    )
    rows = (
        Menu(
            _("Limit matches to channels"),
            _press(Step.CHANNELS),
            Picker.CHANNELS,
            current.channels,
        ),
        Menu(_("Language"), _press(Step.LANGUAGE), language_options),
        Menu(_("Pace"), _press(Step.PACE), pace_options),
        Menu(_("Bar a player, or correct their gold"), _press(Step.MEMBER), Picker.MEMBER),
        *flow(
            Button(
                _("Turn threads off") if current.own_threads else _("Turn threads on"),
                _press(Step.THREADS, "off" if current.own_threads else "on"),
            ),
            Button(_("Reset leaderboard"), _press(Step.ASK_RESET), Colour.RED),
        ),
    )
    return Screen(text, rows)


def _language_name(code: str) -> str:
    return Locale.parse(code, sep="-").display_name or code


def member(user_id: int, gold: dict[str, int], *, is_barred: bool, news: str | None = None) -> Screen:
    text = lines(
        f"### {mention(user_id)}",
        _("Barred from starting or joining matches.") if is_barred else _("Free to play."),
        *(f"{SCREENS[game].title}: " + _("{gold} gold").format(gold=held) for game, held in gold.items()),
        news and f"✅ {news}",
    )
    corrections = (
        Button(
            _("Correct {game} gold").format(game=SCREENS[game].title), _press(Step.ASK_GOLD, user_id, game)
        )
        for game in gold
    )
    bar = (
        Button(_("Lift the bar"), _press(Step.UNBAR, user_id))
        if is_barred
        else Button(_("Bar"), _press(Step.BAR, user_id), Colour.RED)
    )
    return Screen(text, (*flow(*corrections), *flow(Button(_("Back"), _press(Step.HOME), Colour.BLUE), bar)))


def ask_gold(user_id: int, game: str) -> Question:
    title = _("Correct {game} gold").format(game=SCREENS[game].title)
    return Question(title, _("Gold to add, or to take with a minus"), "-25", _press(Step.GOLD, user_id, game))


def ask_reset() -> Screen:
    text = _(
        "**Reset the leaderboard?** Everyone's gold, ratings, wins and losses in this server start again, "
        "and that cannot be undone. Histories and past seasons' winners are kept."
    )
    return Screen(
        text,
        flow(
            Button(_("Yes, reset it"), _press(Step.RESET), Colour.RED),
            Button(_("Keep it"), _press(Step.HOME), Colour.BLUE),
        ),
    )
