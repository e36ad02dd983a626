"""The whole picture of a match of Deck Decks."""

from collections.abc import Iterator, Sequence

from deckhand.engine.deckdecks.rules import BECALMED_AFTER
from deckhand.engine.deckdecks.view import View
from deckhand.engine.game import SEATS, Seat, other
from deckhand.language import N_, _, ngettext
from deckhand.renderer.alt import alt_text
from deckhand.renderer.colours import CREAM, INK
from deckhand.renderer.deckdecks.colours import PLANK, TIMBER
from deckhand.renderer.deckdecks.description import describe
from deckhand.renderer.deckdecks.gangs import LIVERIES
from deckhand.renderer.deckdecks.hand import hand
from deckhand.renderer.deckdecks.lanes import ROPE, lanes
from deckhand.renderer.deckdecks.plate import plate
from deckhand.renderer.deckdecks.story import Story, story_of
from deckhand.renderer.deckdecks.words import gang_name
from deckhand.renderer.endings import Verdict, verdict_of
from deckhand.renderer.names import drawable_name
from deckhand.renderer.picture import Picture
from deckhand.renderer.scene import Scene
from deckhand.renderer.stamps import Layer, Sprite, Text, on, pill

# A controller gives up the top of the sky to make room for the hand.
_PUBLIC_ROWS, _CONTROLLER_ROWS = range(800), range(80, 1020)
_NEAR_PLATE = 753
_WARN_OF_CALM_WITHIN = 4
_ENDINGS = {"gold": N_("First to 50 gold."), "becalmed": N_("Becalmed: eight turns with nothing done.")}


def board(scene: Scene[View]) -> Picture:
    view = scene.view
    near = view.seat or 0
    rows = _PUBLIC_ROWS if view.seat is None else _CONTROLLER_ROWS
    names = [drawable_name(scene.names[seat]) or gang_name(seat) for seat in SEATS]
    verdict = verdict_of(scene.result or view.outcome, names, _ENDINGS)
    chosen = scene.chosen if view.legal and not verdict else None
    story = story_of(view.latest_turn)

    layers = [
        *_plate(scene, other(near), rows.start + 47, names, story, verdict),
        *_plate(scene, near, _NEAR_PLATE, names, story, verdict),
        *lanes(view, story, chosen, is_live=not verdict),
    ]
    if view.seat is not None:
        layers += hand(view.hand, view.seat, chosen)
    if verdict:
        layers += _banner(verdict)
        status = verdict.sentences
    else:
        status = _("Your move.") if view.to_move == view.seat else _whose_move(names[view.to_move])
        if warning := _calm_warning(view):
            layers.append(Layer(pill(warning, 30, 400), 500, rows.start + 100))
            status += f" {warning}"
    return Picture("deckdecks/ship", rows, tuple(layers), alt_text(describe(view, names, status, chosen)))


def _whose_move(name: str) -> str:
    return _("It is {name}'s move.").format(name=name)


def _plate(
    scene: Scene[View], seat: Seat, y: int, names: Sequence[str], story: Story, verdict: Verdict | None
) -> list[Layer]:
    view, livery = scene.view, LIVERIES[seat]
    lit = seat == (verdict.winner if verdict else view.to_move)
    if lit and verdict:
        emblem, status = "deckdecks/crown", _("Winner")
    elif lit:
        emblem, status = "deckdecks/wheel", _("Your move") if seat == view.seat else _("To move")
    else:
        emblem = f"deckdecks/captain-{livery.variant}" if seat == scene.computer else livery.emblem
        status = gang_name(seat)
    change = story.gold_change(seat)
    return plate(
        view.gangs[seat], livery, y, name=names[seat], status=status, emblem=emblem, lit=lit, change=change
    )


def _calm_warning(view: View) -> str | None:
    turns = view.last_eventful_turn + BECALMED_AFTER - view.turn + 1
    if turns > _WARN_OF_CALM_WITHIN:
        return None
    return ngettext("Becalmed in {turns} turn.", "Becalmed in {turns} turns.", turns).format(turns=turns)


def _banner(verdict: Verdict) -> Iterator[Layer]:
    variant = "grey" if verdict.winner is None else LIVERIES[verdict.winner].variant
    yield Layer(Sprite(f"deckdecks/banner-{variant}", 1000), 500, ROPE + 14, PLANK)
    headline = Layer(Text(verdict.headline, 52, INK, width=730), 500, ROPE - 13)
    reason = Layer(Text(verdict.reason, 30, TIMBER, width=730), 500, ROPE + 31)
    yield from on(CREAM, (headline, reason))
    if verdict.winner is not None:
        for x in (76, 924):
            yield Layer(Sprite("deckdecks/chest", 124), x, ROPE + 10)
