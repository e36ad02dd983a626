"""Deckhand, the program: the command line, settings, `serve`, the operator's tools and the demo."""

from deckhand import old_names

old_names.install()
