"""Puzzles, such as one for each day."""
