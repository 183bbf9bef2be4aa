from functools import cache

import pytest

from frontend.fingerprints import is_stale
from tests.support.servers import ForkedServer
from tests.web.chromium import new_page, running_chromium
from tests.web.club import Club
from tests.web.visitor import Visitor


@pytest.fixture(scope="package", autouse=True)
def current_build():
    if is_stale():
        pytest.fail("frontend/ changed after its last build. Run `make frontend`.", pytrace=False)


@pytest.fixture(scope="session")
def server():
    """One that lets online games have a script."""
    with ForkedServer(test_games=True) as running:
        yield running


@pytest.fixture(scope="session")
def http(server):
    return server.http


# Not wider: while sync Playwright is open, no other test can run an event loop.
@pytest.fixture(scope="package")
def browser():
    with running_chromium() as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Makes visitors, each with a browser profile of their own unless `beside` another.

    The test fails if one of them meets a script error or a Content-Security-Policy violation.
    """
    visitors, contexts = [], []

    def make(*, beside=None, url=server.url, **options):
        page = beside.page.context.new_page() if beside else new_page(browser, **options)
        if not beside:
            contexts.append(page.context)
        visitors.append(Visitor(page, url))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.page.close()
    for context in contexts:
        context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []


@pytest.fixture
def club(serve, clock, visit):
    return Club(serve, clock, visit)


@pytest.fixture(scope="package")
def regular(browser, server):
    """Visitors by name, whose page stays open: loading it takes most of a short test's time."""
    return cache(lambda _name: Visitor(new_page(browser), server.url))


def with_nothing_saved(visitor):
    yield visitor
    errors = visitor.errors.copy()
    visitor.reset()
    assert errors == []


@pytest.fixture
def ann(regular):
    yield from with_nothing_saved(regular("Ann"))


@pytest.fixture
def bo(regular):
    yield from with_nothing_saved(regular("Bo"))
