"""Simulated players of tournaments, who know only what their messages show."""

from functools import partial

from bot.press import Action
from tests.loopback.players import Sitting, newcomer, presses_on


def tournament_of(message):
    return next((press.subject for press in presses_on(message) if press.action is Action.TOURNAMENT), None)


def is_card(message):
    """That of a cancelled tournament has no buttons to know it by."""
    return bool(
        message.control("Manage") or (message.control("My result") and message.control("Leaderboard"))
    )


def cards_in(channel):
    """By tournament, the oldest first. Where a kill has left two, it is the one that was written last."""
    cards = sorted(filter(is_card, channel.newest_first()), key=lambda card: card.written_at)
    return dict(sorted({tournament_of(card): card for card in cards}.items()))


def _is_controller(message):
    return any(press.action in (Action.PANEL, Action.REPLAY) for press in presses_on(message))


class Field(Sitting):
    """An organiser, and the players of the tournaments in one channel."""

    def __init__(self, discord, game, format, size, server=0, seed=0):
        super().__init__(discord, game, [newcomer("Grace") for _ in range(size)], server, seed)
        self.format = format
        self.organiser = newcomer("Max")

    @property
    def card(self):
        """Of the oldest that is not over."""
        return next((card for card in cards_in(self.channel).values() if card.control("Manage")), None)

    @property
    def is_over(self):
        return bool(cards_in(self.channel)) and not self.card

    def post(self, **options):
        return self.command(self.organiser, "tournament", game=self.game, format=self.format, **options)

    def controller(self, user):
        controllers = filter(_is_controller, self.channel.newest_first(user))
        return max(controllers, key=lambda message: message.written_at, default=None)

    def call_to(self, user):
        called = (each.message for each in reversed(self.channel.notifications) if each.user_id == user.id)
        return next((message for message in called if message.exists), None)

    def has_joined(self, user, card):
        told = (each for each in self.channel.newest_first(user) if "You are in!" in each.text)
        return tournament_of(card) in map(tournament_of, told)

    def step_of(self, user):
        """What their controller offers now: a function that does it, or `None` while they wait."""
        controller = self.controller(user)
        if controller and controller.control("Begin"):
            return partial(self.click, user, controller, "Begin")
        choice = self.pick(user)
        return choice and partial(self.press, choice)

    def look_again(self, user):
        card = self.card
        return card and card.control("Play") and self.click(user, card, "Play")
