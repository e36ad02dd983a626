"""The ways into a match: the home, challenges, Find opponent, the lobby and the computer."""
