"""`python -m deckhand`."""

from deckhand.cli import main

if __name__ == "__main__":
    main(prog_name="deckhand")
