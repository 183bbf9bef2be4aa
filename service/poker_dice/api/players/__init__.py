"""Guest accounts and their games."""
