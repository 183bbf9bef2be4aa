"""Luck apart from skill, in a game's history."""
