"""A hot route has two handlers: its direct calls, and FastAPI's, which serves it behind a guard."""

import pytest

# For a test in tests/api of the body, headers or errors of a score, a game or a move.
BOTH_HANDLERS = pytest.mark.parametrize("http", ["hot", "ordinary"], indirect=True)
