"""The rules as data, and house rules."""
