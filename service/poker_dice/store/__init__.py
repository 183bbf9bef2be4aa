"""Where games and players are kept: memory, SQLite or PostgreSQL."""
