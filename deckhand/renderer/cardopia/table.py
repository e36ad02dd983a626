"""The felt: the deck, this round's cards, and the last confrontation with what came of it."""

from collections.abc import Iterator

from deckhand.engine.cardopia.cards import WHITE
from deckhand.engine.cardopia.events import Confrontation
from deckhand.engine.cardopia.view import View
from deckhand.engine.game import SEATS, Seat, by_seat
from deckhand.language import _
from deckhand.renderer.cardopia.cards import BACK, face
from deckhand.renderer.cardopia.colours import FELT, MINT, NIGHT
from deckhand.renderer.cardopia.story import Consequence, consequences, preparation
from deckhand.renderer.colours import CREAM, GOLD, INK
from deckhand.renderer.stamps import Box, Group, Layer, Sprite, Text, altered, group, pill, spread

MIDDLE = 446
_NEAR_ROW, _FAR_ROW = MIDDLE + 88, MIDDLE - 88
_SCALE = 0.8
_SLOT = Sprite("cardopia/slot", 122)


def _rows(view: View) -> tuple[int, int]:
    return by_seat(view.seat or 0, _NEAR_ROW, _FAR_ROW)


def deck(view: View) -> Iterator[Layer]:
    """The pile thins as it is drawn from."""
    yield Layer(
        Text(_("Round {number}").format(number=view.turn), 33, CREAM, width=170), 116, MIDDLE - 92, FELT
    )
    if thickness := min((view.deck_size + 9) // 10, 5):
        pile = Group(tuple(Layer(BACK, -3 * card, -9 * card) for card in range(thickness)), scale=0.64)
        yield Layer(pile, 120, MIDDLE + 30, FELT)
    yield Layer(pill(str(view.deck_size), 42, 92, NIGHT, CREAM), 118, MIDDLE + 96, FELT)


def this_round(view: View, x: int) -> Iterator[Layer]:
    """Each player's place: waiting, or with a card that only its owner sees."""
    for seat, y in zip(SEATS, _rows(view), strict=True):
        player = view.players[seat]
        if player.has_laid:
            own = view.laid if seat == view.seat else None
            yield Layer(altered(face(own) if own else BACK, _SCALE), x, y, FELT)
            yield Layer(Sprite("cardopia/tick", 50), x + 56, y + 4)
        else:
            words = _("Your card") if seat == view.seat else _("Choosing")
            yield Layer(group(Layer(_SLOT), Layer(Text(words, 24, CREAM, width=106), 0, 50)), x, y, FELT)
        yield from _preparations(view, seat, 0, x, y)


def last_round(view: View, confrontation: Confrontation) -> Iterator[Layer]:
    rows = _rows(view)
    if confrontation.winner is not None:
        yield Layer(Sprite("cardopia/glory", 216), 500, rows[confrontation.winner], FELT)
    for seat, y in zip(SEATS, rows, strict=True):
        showing = confrontation.showings[seat]
        yield Layer(altered(face(showing.card), _SCALE, tilt=4 if y == _FAR_ROW else -4), 500, y, FELT)
        yield from _preparations(view, seat, 1, 500, y)
        results = list(consequences(showing))
        for result, line in zip(results, spread(len(results), 54, middle=y), strict=True):
            yield Layer(_chip(result), 786, line, FELT)


def first_round_hint() -> Iterator[Layer]:
    hint = Text(_("The higher card scores the difference."), 36, MINT, width=290, lines=4)
    yield Layer(hint, 780, MIDDLE, FELT)


def _chip(result: Consequence) -> Group:
    return group(
        Layer(Box(336, 50, 25, NIGHT)),
        Layer(result.icon, -138),
        Layer(Text(result.words, 35, CREAM, width=264, align="left"), -110, -1),
    )


def _preparations(view: View, seat: Seat, rounds_ago: int, x: int, y: int) -> Iterator[Layer]:
    """Tokens at the edge of a card, for the fusions and white cards that went before it."""
    fusions, white_cards = preparation(view.log, seat, rounds_ago)
    tokens = ((Sprite("cardopia/fuse", 56), fusions, 6), (altered(face(WHITE), 0.26), white_cards, 56))
    for token, count, drop in tokens:
        if count:
            yield Layer(token, x - 70, y + drop)
        if count > 1:
            yield Layer(Text(f"×{count}", 30, GOLD, outline=4), x - 70, y + drop - 32, INK)
