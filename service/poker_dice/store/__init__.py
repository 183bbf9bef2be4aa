"""Where games are kept: memory, SQLite or PostgreSQL."""
