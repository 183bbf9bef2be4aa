"""Exact odds, reroll advice and the bot's choices."""
