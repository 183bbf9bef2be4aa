"""Creating, joining, reading and rematching games."""
