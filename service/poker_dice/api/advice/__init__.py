"""Which dice to reroll."""
