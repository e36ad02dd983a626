"""Buttons for turning pages, and for picking one of a few views."""

from bot.press import Press
from bot.screens.screen import Button, Colour, Row


def pager(press: Press, number: int, last_number: int) -> tuple[Row, ...]:
    """Nothing for a single page."""
    if not last_number:
        return ()
    back = Button("◀", press._replace(number=number - 1) if number else None)
    forward = Button("▶", press._replace(number=number + 1) if number < last_number else None)
    return ((back, Button(f"{number + 1} / {last_number + 1}"), forward),)


def tab(label: str, press: Press | None, *, is_open: bool) -> Button:
    return Button(label, press, Colour.BLUE if is_open else Colour.GREY)
