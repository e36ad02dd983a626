"""What players have won: places, ratings, seasons and careers, as plain values."""
