"""Alembic migrations, applied at start. A released one is never edited."""
