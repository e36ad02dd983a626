"""All SQL. The same queries serve SQLite and PostgreSQL."""
