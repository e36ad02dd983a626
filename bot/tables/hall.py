"""One tournament's live messages."""

from collections.abc import Callable

from bot.delivery.registry import Registry
from bot.tables.card import Card
from bot.tables.controller import Controller
from bot.tables.spectator import Spectator
from engine.matches.match import Match
from engine.matches.service import Matches
from engine.tournaments.tournament import SOURCE, Tournament


class Hall:
    def __init__(self, tournament: Tournament, registry: Registry, language: Callable[[], str]) -> None:
        self.tournament = tournament
        self.card = Card(tournament, registry, language)
        self.called_at = 0.0
        self.controllers: dict[int, Controller] = {}
        """By user: that of their latest match, which outlives its table."""
        self.finished_screens: dict[int, Controller] = {}
        """By user: that of the match before, if it offers the latest."""
        self.spectators: dict[int, Spectator] = {}
        self._registry = registry

    def follow(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.card.follow(tournament)

    def spectator(self, user_id: int, match: Match) -> Spectator:
        self.spectators = {key: each for key, each in self.spectators.items() if not each.has_stopped}
        return self.spectators.setdefault(user_id, Spectator(match, self._registry, lambda: self.tournament))


class Halls:
    def __init__(self, matches: Matches, registry: Registry, language_of: Callable[[int], str]) -> None:
        self.by_tournament: dict[str, Hall] = {}
        self._registry = registry
        self._language_of = language_of
        matches.listeners.append(self._show_spectators)

    def of(self, tournament: Tournament) -> Hall:
        if tournament.id not in self.by_tournament:
            hall = Hall(tournament, self._registry, lambda: self._language_of(tournament.guild_id))
            self.by_tournament[tournament.id] = hall
        return self.by_tournament[tournament.id]

    def check_cards_in(self, channel_id: int) -> None:
        for hall in self.by_tournament.values():
            if hall.tournament.channel_id == channel_id:
                hall.card.check()

    def _show_spectators(self, match: Match) -> None:
        if match.origin.source == SOURCE and (hall := self.by_tournament.get(match.origin.key)):
            for spectator in hall.spectators.values():
                spectator.follow(match)
