"""Use cases: load, authorise, move, save, watch."""
