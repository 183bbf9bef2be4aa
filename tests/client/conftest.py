from tests.web.conftest import browser, node_modules

__all__ = ["browser", "node_modules"]
