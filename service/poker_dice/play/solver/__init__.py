"""Cached lookup tables for each ruleset, and the advice, bots and reviews that use them."""
