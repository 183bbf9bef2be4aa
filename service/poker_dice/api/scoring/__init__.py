"""Scoring and comparing any hands, with no game."""
