"""What the crewmates and gangs are called."""

from engine.game import Seat
from renderer.language import N_, _

_CARDS = {
    "swab": N_("Swab"),
    "monkey": N_("Powder Monkey"),
    "lookout": N_("Lookout"),
    "cook": N_("Cook"),
    "cutthroat": N_("Cutthroat"),
    "bosun": N_("Bosun"),
    "shipwright": N_("Shipwright"),
    "gunner": N_("Gunner"),
    "duelist": N_("Duelist"),
    "bomber": N_("Bomber"),
    "quartermaster": N_("Quartermaster"),
    "mate": N_("First Mate"),
}
_GANGS = (N_("Red Raiders"), N_("Blue Buccaneers"))


def card_name(card: str) -> str:
    return _(_CARDS[card])


def gang_name(seat: Seat) -> str:
    return _(_GANGS[seat])
