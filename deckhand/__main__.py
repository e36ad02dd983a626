"""`python -m deckhand`."""

from deckhand.bot.cli import main

if __name__ == "__main__":
    main(prog_name="deckhand")
