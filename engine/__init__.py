"""Rules, matches and storage. Knows nothing of Discord or Pillow."""
