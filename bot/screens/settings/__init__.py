"""/settings."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from babel import Locale

from bot.press import Action, Press
from bot.screens.games import SCREENS
from bot.screens.markup import channel_mention, mention, role_mention, warning
from bot.screens.matchmaking.challenge import PACE_NAMES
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
    ASK_ZONE = "askzone"
    ZONE = "zone"
    THREADS = "threads"
    MEMBER = "member"
    BAR = "bar"
    UNBAR = "unbar"
    ASK_GOLD = "askgold"
    GOLD = "gold"
    ASK_RESET = "askreset"
    RESET = "reset"
    MATCHES = "matches"
    PLAYERS = "players"
    LOBBY = "lobby"
    POST_LOBBY = "postlobby"
    REMOVE_LOBBY = "removelobby"
    LOBBY_ROLE = "lobbyrole"
    SEASONS = "seasons"
    ANNOUNCEMENTS = "announcements"
    CHAMPION_ROLE = "championrole"


def _press(step: Step, *details: object) -> Press:
    return Press(Action.SETTINGS, step, detail=",".join(map(str, details)))


def settings(current: ServerSettings, news: str | None = None) -> Screen:
    """What is set, and the way to each page."""
    text = lines(
        _("### Server settings"),
        _places(current),
        _lobby_place(current),
        announcements_place(current),
        _zone(current),
        _barred(current),
        _done(news),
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
    pages = {
        Step.MATCHES: _("Matches"),
        Step.LOBBY: _("Lobby"),
        Step.PLAYERS: _("Players"),
        Step.SEASONS: _("Seasons"),
    }
    buttons = [Button(label, _press(step), Colour.BLUE) for step, label in pages.items()]
    language = Menu(_("Language"), _press(Step.LANGUAGE), language_options)
    return Screen(text, (*flow(*buttons[:2]), *flow(*buttons[2:], _zone_button()), language))


def page(title: str, text: str, menus: tuple[Menu, ...], button: Button | None, news: str | None) -> Screen:
    back = Button(_("Back"), _press(Step.HOME), Colour.BLUE)
    return Screen(lines(f"### {title}", text, _done(news)), (*menus, *flow(back, button)))


def _done(news: str | None) -> str | None:
    return news and f"✅ {news}"


def _places(current: ServerSettings) -> str:
    channels = ", ".join(map(channel_mention, current.channels)) or _("any channel")
    threads = (
        _("Every match gets its own thread, which Discord archives once it is idle.")
        if current.own_threads
        else _("Matches are played in the channel itself.")
    )
    return lines(_("Matches may start in: {channels}").format(channels=channels), threads)


def _barred(current: ServerSettings) -> str:
    barred = ", ".join(map(mention, current.barred[-MOST_BARRED_SHOWN:])) or _("nobody")
    return _("Barred: {players}").format(players=barred)


def _lobby_place(current: ServerSettings) -> str:
    if not current.lobby_channel:
        return _("There is no lobby.")
    return _("The lobby is in {channel}.").format(channel=channel_mention(current.lobby_channel))


def announcements_place(current: ServerSettings) -> str:
    if not (channel := current.announcement_channel):
        return _("Seasons' podiums are not announced.")
    return _("Each season's podium is posted in {channel}.").format(channel=channel_mention(channel))


def matches(current: ServerSettings, news: str | None = None, *, has_threads: bool = True) -> Screen:
    pace_options = tuple(
        Option(_("Default pace: {pace}").format(pace=_(name)), pace, selected=pace is current.pace)
        for pace, name in PACE_NAMES.items()
    )
    menus = (
        Menu(_("Limit matches to channels"), _press(Step.CHANNELS), Picker.CHANNELS, current.channels),
        Menu(_("Pace"), _press(Step.PACE), pace_options),
    )
    threads = Button(
        _("Turn threads off") if current.own_threads else _("Turn threads on"),
        _press(Step.THREADS, "off" if current.own_threads else "on"),
    )
    text = lines(_places(current), warning(lobby_is_off_limits(current, current.lobby_channel)))
    return page(_("Matches"), text, menus, threads if has_threads else None, news)


def players(current: ServerSettings, news: str | None = None) -> Screen:
    menu = Menu(_("Bar a player, or correct their gold"), _press(Step.MEMBER), Picker.MEMBER)
    reset = Button(_("Reset leaderboard"), _press(Step.ASK_RESET), Colour.RED)
    return page(_("Players"), _barred(current), (menu,), reset, news)


def lobby(
    current: ServerSettings, faults: Sequence[str], news: str | None = None, *, has_threads: bool = True
) -> Screen:
    role = current.lobby_role
    calls = _("I call {role} there when someone has waited a minute, at most once in 15 minutes.")
    text = lines(
        _("One permanent message that shows who is waiting and what is being played."),
        _("Its matches go into threads.") if has_threads else None,
        _lobby_place(current),
        calls.format(role=role_mention(role)) if role else _("No role is called when someone is waiting."),
        *map(warning, faults),
    )
    menus = (
        Menu(_("Post the lobby in a channel"), _press(Step.POST_LOBBY), Picker.TEXT_CHANNEL),
        Menu(_("Role to call"), _press(Step.LOBBY_ROLE), Picker.ROLE, (role,) if role else ()),
    )
    remove = Button(
        _("Remove the lobby"), _press(Step.REMOVE_LOBBY) if current.lobby_channel else None, Colour.RED
    )
    return page(_("Lobby"), text, menus, remove, news)


def lobby_is_off_limits(current: ServerSettings, channel_id: int | None) -> str | None:
    if not channel_id or not current.channels or channel_id in current.channels:
        return None
    text = _("A lobby in {channel} is of no use until matches may start there.")
    return text.format(channel=channel_mention(channel_id))


def role_cannot_be_called() -> str:
    return _(
        "Discord will not let me mention that role, so nobody is notified. "
        "In the role's settings, allow anyone to mention it."
    )


def _zone(current: ServerSettings) -> str:
    return _("Time zone: {zone}").format(zone=_zone_name(current.time_zone or _("not set")))


def _zone_name(zone: str) -> str:
    return zone.replace("_", " ")


def _zone_button() -> Button:
    return Button(_("Time zone"), _press(Step.ASK_ZONE))


def _time_in(zone: str, now: float) -> str:
    return datetime.fromtimestamp(now, ZoneInfo(zone)).strftime("%H:%M")


def ask_zone() -> Question:
    return Question(
        _("Time zone"), _("Your country, or a big city in your zone"), "Madrid", _press(Step.ZONE), 60
    )


def zone_saved(zone: str, now: float) -> str:
    return _("Saved. It is {time} there now.").format(time=_time_in(zone, now))


def which_zone(zones: Sequence[str], now: float) -> Screen:
    options = tuple(Option(f"{_time_in(zone, now)} · {_zone_name(zone)}", zone) for zone in zones)
    menus = (Menu(_("Time zone"), _press(Step.ZONE), options),) if zones else ()
    unknown = _("I do not know that place. Try your country, its capital, or a name such as New York or UTC.")
    text = _("Which of these? Each shows the time there now.") if zones else unknown
    return page(_("Time zone"), text, menus, Button(_("Type another"), _press(Step.ASK_ZONE)), None)


def _language_name(code: str) -> str:
    return Locale.parse(code, sep="-").display_name or code


def member(user_id: int, gold: dict[str, int], *, is_barred: bool, news: str | None = None) -> Screen:
    text = lines(
        f"### {mention(user_id)}",
        _("Barred from starting or joining matches.") if is_barred else _("Free to play."),
        *(f"{SCREENS[game].title}: " + _("{gold} gold").format(gold=held) for game, held in gold.items()),
        _done(news),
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
    return Screen(
        text, (*flow(*corrections), *flow(Button(_("Back"), _press(Step.PLAYERS), Colour.BLUE), bar))
    )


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
            Button(_("Keep it"), _press(Step.PLAYERS), Colour.BLUE),
        ),
    )
