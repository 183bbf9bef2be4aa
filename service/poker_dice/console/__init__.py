"""The terminal client. It speaks HTTP only."""
