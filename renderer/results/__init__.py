"""Pictures of how players have done, whatever the game: podiums, ranks and charts."""
