"""Pictures of Cardopia: a dim table, with the Stranger across it."""
