"""What each turn of a game cost, and what the cards gave. All but `service.py` is pure."""
