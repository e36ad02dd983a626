"""The controller's buttons: attacks, lanes, the hand, and End turn."""

from collections import Counter

from bot.screens.game import Controls
from bot.screens.screen import Button, Colour, Menu, Option, Row, fits_a_phone, flow
from engine.deckdecks.rules import LANES, Crew
from engine.deckdecks.view import View
from engine.game import other
from renderer.deckdecks.words import card_name
from renderer.language import _

ATTACK, PLUNDER, SWAP, PLAY = "⚔", "💰", "⇄", "↓"
MOST_CARD_BUTTONS = 6


def choices(view: View) -> set[str]:
    """The cards that can be played, and the lanes whose crewmates can move."""
    return {move.split()[1] for move in view.legal if move.startswith(("play", "move"))}


def rows(view: View, controls: Controls) -> tuple[Row, ...]:
    chosen, pickable = controls.chosen, choices(view)
    nothing_useful_left = not any(move.startswith(("play", "attack")) for move in view.legal)
    return (
        tuple(_attack_button(view, controls, lane) for lane in LANES),
        tuple(_lane_button(view, controls, pickable, lane) for lane in LANES),
        *_hand_rows(view, controls, pickable),
        *flow(
            Button(
                _("End turn"),
                None if chosen else controls.move("end"),
                Colour.GREEN if nothing_useful_left else Colour.GREY,
            ),
            Button(_("Cancel"), controls.choose() if chosen else None),
            controls.more,
        ),
    )


def _crews(view: View) -> tuple[Crew, Crew]:
    assert view.seat is not None
    return view.gangs[view.seat].crew, view.gangs[other(view.seat)].crew


def _attack_button(view: View, controls: Controls, lane: int) -> Button:
    _own, enemies = _crews(view)
    press = controls.move(f"attack {lane}") if controls.chosen in (None, str(lane)) else None
    return Button(f"{ATTACK if any(enemies) else PLUNDER}{lane}", press, Colour.RED)


def _lane_button(view: View, controls: Controls, pickable: set[str], lane: int) -> Button:
    chosen = controls.chosen
    if chosen is None:
        return Button(str(lane), controls.choose(str(lane)) if str(lane) in pickable else None)
    if press := controls.move(f"play {chosen} {lane}"):
        return Button(f"{PLAY}{lane}", press, Colour.BLUE)
    if press := controls.move(f"move {chosen} {lane}"):
        own, _enemies = _crews(view)
        step = f"←{lane}" if lane < int(chosen) else f"{lane}→"
        return Button(f"{SWAP}{lane}" if own[lane - 1] else step, press, Colour.BLUE)
    return Button(str(lane))


def _hand_rows(view: View, controls: Controls, pickable: set[str]) -> tuple[Row, ...]:
    chosen, copies = controls.chosen, Counter(view.hand)
    if not copies:
        return ((Button(_("No cards in hand")),),)
    playable = pickable & copies.keys() if chosen is None or chosen in copies else set()
    counted = [card_name(card) + (f" ×{count}" if count > 1 else "") for card, count in copies.items()]

    for labels in (counted, [card_name(card) for card in copies]):
        splits = [at for at in (3, 4, 2) if fits_a_phone(labels[:at]) and fits_a_phone(labels[at:])]
        if splits and len(labels) <= MOST_CARD_BUTTONS:
            buttons = tuple(
                Button(
                    label,
                    controls.choose(card) if card in playable else None,
                    Colour.GREEN if card == chosen else Colour.GREY,
                )
                for card, label in zip(copies, labels, strict=True)
            )
            return tuple(row for row in (buttons[: splits[0]], buttons[splits[0] :]) if row)

    options = tuple(
        Option(label, card, _figures(view, card), selected=card == chosen)
        for card, label in zip(copies, counted, strict=True)
    )
    return (Menu(_("Choose a card to play"), controls.choose() if playable else None, options),)


def _figures(view: View, card: str) -> str:
    return _("attack {attack}, defence {defence}, gold {gold}").format(**view.cards[card]._asdict())


def prompt(view: View, chosen: str | None) -> str:
    if chosen and chosen in view.cards:
        return _("**{card}** ({figures}): choose a lane.").format(
            card=card_name(chosen), figures=_figures(view, chosen)
        )
    own, enemies = _crews(view)
    if chosen:
        return _("**{card}** in lane {lane}: choose where to move.").format(
            card=_name_in(own, chosen), lane=chosen
        )
    verbs = {move.split()[0] for move in view.legal}
    options = {
        "play": _("play a card"),
        "attack": _("⚔ attack") if any(enemies) else _("💰 plunder"),
        "move": _("press a lane's number to move"),
    }
    if not (offered := [text for verb, text in options.items() if verb in verbs]):
        return _("**Your turn:** nothing is left to do but end it.")
    return _("**Your turn:** {options}, or end it.").format(options=", ".join(offered))


def describe_move(view: View, move: str) -> str:
    own, enemies = _crews(view)
    match move.split():
        case ["play", card, lane]:
            return _("play {card} in lane {lane}").format(card=card_name(card), lane=lane)
        case ["move", lane, to_lane]:
            text = _("move {card} from lane {lane} to lane {to_lane}")
            return text.format(card=_name_in(own, lane), lane=lane, to_lane=to_lane)
        case ["attack", lane]:
            text = (
                _("attack with {card} in lane {lane}")
                if any(enemies)
                else _("plunder with {card} in lane {lane}")
            )
            return text.format(card=_name_in(own, lane), lane=lane)
        case _:
            return _("end your turn")


def _name_in(crew: Crew, lane: str) -> str:
    crewmate = crew[int(lane) - 1]
    assert crewmate
    return card_name(crewmate.card)
