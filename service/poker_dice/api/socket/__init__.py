"""A game over a WebSocket."""
