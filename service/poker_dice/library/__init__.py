"""Scoring, comparing and advice as Python functions, with no server."""
