import pytest

pytest.register_assert_rewrite("tests.support.playing", "tests.support.servers")
