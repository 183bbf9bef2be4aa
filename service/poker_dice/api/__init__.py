"""The HTTP API: routes, models and problem details."""
